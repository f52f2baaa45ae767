//! `ledger lsp`, over the protocol.

mod editor;

use editor::Editor;
use serde_json::{Value, json};

const GAME: &str = "\
include \"parts é/a b.ledger\"
stat 𠀀力 = 2
# Spent on *spells*.
pool 魔力 max 50

archetype Mage
  full 魔力
  grants Spark

effect Ward
  takes Depth
  keep Left = 3
";
const PART: &str =
    "ability Spark\r\n  cost 魔力 5\r\n  let gift = 1\r\n  gain 魔力 𠀀力 * 0 * gift\r\n";
const PLAY: &str = "\
catalog game.ledger
row R1 Spark

play R1 \"A Spark 😀 costs 5\"
  make 𠀀 Mage
  act 𠀀 Spark
  expect 𠀀.魔力 = 45 from R1: 50 - Spark.cost * count \"act 𠀀 Spark\"
";
const PART_NAME: &str = "parts é/a b.ledger";

fn editor(open: &str) -> Editor {
    let mut editor = Editor::new(&[("game.ledger", GAME), (PART_NAME, PART), ("game.play", PLAY)]);
    editor.open(open);
    editor
}

fn labels(items: &Value, key: &str) -> Vec<String> {
    items.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}

#[test]
fn diagnostics_follow_unsaved_text_into_the_files_that_read_it() {
    let mut editor = editor(PART_NAME);
    assert_eq!(editor.marked(PART_NAME), [""; 0], "a part is checked within its catalog");
    editor.change(PART_NAME, &PART.replace("* gift", "* gfit"));
    assert_eq!(editor.marked(PART_NAME), ["gfit"]);
    editor.change(PART_NAME, &PART.replace("魔力 5", "魔力 6"));
    assert_eq!((editor.marked(PART_NAME).len(), editor.marked("game.play").len()), (0, 1));
    editor.change(PART_NAME, PART);
    assert_eq!(editor.marked("game.play"), [""; 0]);
}

#[test]
fn a_change_on_the_disk_is_seen() {
    let mut editor = editor("game.ledger");
    editor.write(PART_NAME, "ability Sparkle\n");
    editor.tell("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    editor.await_diagnostics(&editor.uri("game.ledger"), 0);
    assert_eq!(editor.marked("game.ledger"), ["Spark"]);
}

#[test]
fn a_file_keeps_its_diagnostics_however_its_uri_is_spelt() {
    // The two spellings sort each way round, as `c:` and `c%3A` do.
    for (name, plain, spelt) in [("c.ledger", "/c.", "/%63."), ("c+.ledger", "+", "+")] {
        let whole = format!("include \"{name}\"\n");
        let mut editor = Editor::new(&[("game.ledger", &whole), (name, "stat A = B\n")]);
        editor.open("game.ledger");
        assert_eq!(editor.marked(name), ["B"]);
        let uri = editor.uri(name).replace(plain, spelt);
        editor.open_as(name, uri.clone());
        assert_eq!(editor.marked(name), ["B"], "{uri} is open");
        editor.tell("textDocument/didClose", json!({ "textDocument": { "uri": uri } }));
        editor.await_diagnostics(&editor.uri("game.ledger"), 0);
        assert_eq!(editor.marked(name), ["B"], "{uri} is closed");
    }
}

#[test]
fn a_uri_may_hold_characters_that_should_have_been_escaped() {
    let (whole, part) = ("[mod] {1}/ガ^.ledger", "[mod] {1}/part.ledger");
    let mut editor =
        Editor::new(&[(whole, "include \"part.ledger\"\nstat A = B\n"), (part, "stat B = C\n")]);
    editor.open(whole);
    assert_eq!(editor.marked(part), ["C"]);
    let place = editor.ask("textDocument/definition", editor.after(whole, "stat A")).unwrap();
    assert_eq!(place["uri"], editor.uri(whole));
}

#[test]
fn a_part_of_files_that_include_each_other_is_not_checked_alone() {
    let mut editor = Editor::new(&[
        ("a.ledger", "stat A = B\n"),
        ("b.ledger", "include \"c.ledger\"\nstat B\n"),
        ("c.ledger", "include \"b.ledger\"\ninclude \"a.ledger\"\n"),
    ]);
    editor.open("a.ledger");
    assert_eq!(editor.marked("a.ledger"), [""; 0]);
}

#[test]
fn an_editor_gets_only_what_it_says_it_can_take() {
    const NAME: &str = "game.ledger";
    let files =
        [(NAME, "# A *cap*.\nconst Cap = 1\nevent E\nevent E\neffect Ward\n  keep Left = Cap")];
    let answers = |mut editor: Editor| {
        editor.open(NAME);
        let mut ask = |method| {
            editor.ask(&format!("textDocument/{method}"), editor.after(NAME, "= Cap")).unwrap()
        };
        let (hover, outline, items) = (ask("hover"), ask("documentSymbol"), ask("completion"));
        let cap = items.as_array().unwrap().iter().find(|item| item["label"] == "Cap").unwrap();
        json!({ "hover": hover["contents"], "outline": outline, "cap": cap["kind"],
                "error": editor.diagnostics(NAME)[0], "rename": editor.offered["renameProvider"] })
    };

    let plain = answers(Editor::with_capabilities(&files, json!({})));
    assert_eq!(
        plain["hover"],
        json!({ "kind": "plaintext", "value": "const Cap = 1\n\nA *cap*." })
    );
    assert_eq!(labels(&plain["outline"], "name"), ["Cap", "E", "E", "Ward", "Left"]);
    assert_eq!(plain["outline"][4]["containerName"], "Ward");
    assert_eq!(plain["outline"][4]["location"]["range"]["start"]["line"], 5);
    let kinds = plain["outline"].as_array().unwrap().iter().map(|symbol| &symbol["kind"]);
    assert!(kinds.chain([&plain["cap"]]).all(|kind| kind.as_u64().unwrap() <= 18), "{plain}");
    assert!(plain["error"]["message"].as_str().unwrap().contains("\ngame.ledger:3: first"));
    assert_eq!(plain["error"].get("relatedInformation"), None);
    assert_eq!(plain["rename"], true);

    let rich = answers(Editor::new(&files));
    assert_eq!((&rich["outline"][3]["kind"], &rich["cap"]), (&json!(23), &json!(21)));
    assert_eq!(rich["error"]["relatedInformation"][0]["location"]["range"]["start"]["line"], 2);
    assert_eq!(rich["rename"], json!({ "prepareProvider": true }));
}

#[test]
fn a_buffer_that_is_no_file_is_checked() {
    let mut editor = Editor::new(&[]);
    editor.open("untitled:One");
    editor.change("untitled:One", "stat A = B");
    assert_eq!(editor.marked("untitled:One"), ["B"]);
}

#[test]
fn hover_definition_and_references_cross_files() {
    let mut editor = editor("game.play");
    let at = editor.after("game.play", "𠀀.魔");
    let hover = editor.ask("textDocument/hover", at.clone()).unwrap();
    let expected = "```ledger-catalog\npool 魔力 max 50\n```\n\nSpent on \\*spells\\*.";
    assert_eq!(hover["contents"]["value"], expected);

    let place = editor.ask("textDocument/definition", at.clone()).unwrap();
    assert_eq!(place["uri"], editor.uri("game.ledger"));
    assert_eq!(place["range"]["start"], json!({ "line": 3, "character": 5 }));
    let file =
        editor.ask("textDocument/definition", editor.after("game.play", "catalog ga")).unwrap();
    assert_eq!(file["uri"], editor.uri("game.ledger"));

    let places = editor.ask("textDocument/references", at).unwrap();
    let covered = |place: &Value| editor.covered(place["uri"].as_str().unwrap(), &place["range"]);
    assert_eq!(places.as_array().unwrap().iter().map(covered).collect::<Vec<_>>(), ["魔力"; 5]);
}

fn rename(editor: &mut Editor, file: &str, needle: &str, name: &str) -> Result<Value, String> {
    let mut at = editor.after(file, needle);
    at["newName"] = name.into();
    editor.ask("textDocument/rename", at).map_err(|error| error.message)
}

#[test]
fn rename_reaches_closed_files_and_counted_steps_but_not_titles() {
    let mut editor = editor("game.ledger");
    let changes = &rename(&mut editor, "game.ledger", "grants Sp", "Éclair").unwrap()["changes"];
    for (name, text) in [("game.ledger", GAME), (PART_NAME, PART), ("game.play", PLAY)] {
        let expected = text.replace("Spark", "Éclair").replace("A Éclair", "A Spark");
        assert_eq!(editor.edited(name, &changes[editor.uri(name)]), expected);
    }
}

#[test]
fn a_rename_that_would_do_harm_is_refused() {
    let mut editor = editor(PART_NAME);
    let mut refusal = |name| rename(&mut editor, PART_NAME, "ability Sp", name).unwrap_err();
    assert_eq!(refusal("when"), "`when` cannot be a name");
    assert_eq!(refusal("a b"), "`a b` cannot be a name");
    assert!(refusal("Ward").starts_with("that would cause an error: "));

    editor.change(PART_NAME, &format!("{PART}  let a = 1\n  let b = 2\n  gain 魔力 a * 0 * b\n"));
    let hidden = rename(&mut editor, PART_NAME, "let b", "a").unwrap_err();
    assert_eq!(hidden, "`a` is already in use where this name is");

    editor.change(PART_NAME, &format!("{PART}  reset Spark of (\n"));
    let unread = rename(&mut editor, PART_NAME, "ability Sp", "Flash").unwrap_err();
    assert!(unread.starts_with("mend this first: a b.ledger:5: "), "{unread}");
}

#[test]
fn a_hover_quotes_the_whole_of_a_line_that_goes_on() {
    let mut editor = editor("game.play");
    editor.change("game.play", &format!("{PLAY}  let sum = (1 +\n    2)\n  expect sum = 3\n"));
    let hover = editor.ask("textDocument/hover", editor.after("game.play", "expect su")).unwrap();
    assert_eq!(hover["contents"]["value"], "```ledger-catalog\nlet sum = (1 +\n    2)\n```");
}

#[test]
fn a_hover_has_the_label_and_the_text() {
    let mut editor = editor("game.ledger");
    editor.change("game.ledger", "ability Zap\nextend ability Zap\n  label \"*Jolt*\"\n");
    let hover = editor.ask("textDocument/hover", editor.after("game.ledger", "ability Z")).unwrap();
    let expected = "```ledger-catalog\nability Zap\n```\n\nability.Zap.label: \\*Jolt\\*";
    assert_eq!(hover["contents"]["value"], expected);
}

#[test]
fn completion_offers_what_fits() {
    let mut editor = editor("game.ledger");
    editor.open("game.play");
    for (name, typed, offered, withheld) in [
        ("game.ledger", "abi", "ability", "cost"),
        ("game.ledger", "stat Luck\n  la", "label", "cost"),
        ("game.ledger", "  ", "𠀀力", "cost"),
        ("game.ledger", "  again ", "refresh", "Ward"),
        ("game.ledger", "  before Cost ", "魔力", "𠀀力"),
        ("game.ledger", "  before Damage by ", "enemy", "Mage"),
        ("game.ledger", "  on end\n    deal 1 + Le", "Left", "Mage"),
        ("game.ledger", "  on end\n    deal 1 ", "to", "Left"),
        ("game.ledger", "  on end\n    deal source.", "𠀀力", "holder"),
        ("game.ledger", "  on end\n    deal source.Ward.", "Left", "max"),
        ("game.ledger", "  on end\n    apply Ward with ", "Depth", "Left"),
        ("game.ledger", "ability Bolt\n  cost 魔", "魔力", "Spark"),
        ("game.ledger", "extend effect ", "Ward", "Mage"),
        ("game.ledger", "  on end\n    deal source.owner.", "𠀀力", "low"),
        ("game.ledger", "pile Bag\nthing Key\n  use\n    move thing into ", "Bag", "Key"),
        ("game.ledger", "pile Bag\nability Sort\n  for each key in ", "Bag", "Mage"),
        ("game.ledger", "thing Key\nability Cut\n  make ", "Key", "Ward"),
        ("game.ledger", "  on end\n    deal (1 + # and\n      Le", "Left", "deal"),
        ("game.ledger", "  on end\n    deal (enemies within 5).", "count", "team"),
        ("game.ledger", "  on end\n    deal source.魔力.", "refill", "x"),
        ("game.ledger", "  ", "suppresses", "range"),
        ("game.play", "  advance ", "until", "expect"),
        ("game.play", "  advance until ", "now", "holder"),
        ("game.play", "  try ", "trade", "deal"),
        ("game.play", "  repeat 2\n    make ", "Mage", "Spark"),
        ("game.play", "  expect 𠀀 is ", "placed", "now"),
        ("game.play", "play ", "R1", "Mage"),
        ("game.play", "  expect ", "𠀀", "expect"),
        ("game.play", "  expect 1 + ", "𠀀", "魔力"),
        ("game.play", "  act ", "𠀀", "Spark"),
        ("game.play", "  act 𠀀 ", "Spark", "Mage"),
        ("game.play", "  expect ", "preview", "holder"),
        ("game.play", "  expect refused ", "CannotAfford", "Spark"),
    ] {
        let whole = if name == "game.play" { PLAY } else { GAME };
        editor.change(name, &format!("{whole}{typed}"));
        let items = editor.ask("textDocument/completion", editor.after(name, "")).unwrap();
        let labels = labels(&items, "label");
        let has = |label: &str| labels.iter().any(|each| each == label);
        assert!(has(offered) && !has(withheld), "{typed:?}: {labels:?}");
        editor.change(name, whole);
    }
    let in_comment = editor.ask("textDocument/completion", editor.after("game.ledger", "# Spent "));
    assert_eq!(in_comment.unwrap(), json!([]));
}

#[test]
fn a_sheet_is_a_source_like_any_other() {
    let game = "stat Power\nrows \"s.csv\"\n  archetype {Id}\n    base Power {Max HP}\narchetype King like Bat\n";
    let sheet = "Id,Max HP,Note\nrat,1,\"two\nlines\"\nbat,2\n";
    let mut editor = Editor::new(&[("game.ledger", game), ("s.csv", sheet)]);
    editor.open("game.ledger");
    let at_bat = editor.after("game.ledger", "like B");
    let found = editor.ask("textDocument/definition", at_bat.clone()).unwrap();
    assert_eq!(
        (&found["uri"], &found["range"]["start"]["line"]),
        (&json!(editor.uri("s.csv")), &json!(3))
    );
    let hover = editor.ask("textDocument/hover", at_bat.clone()).unwrap().to_string();
    assert!(hover.contains("s.csv:3") && hover.contains("base Power 2"), "{hover}");

    let renaming = |mut at: Value| {
        at["newName"] = json!("Might");
        at
    };
    let refusal = editor.ask("textDocument/rename", renaming(at_bat)).unwrap_err();
    assert!(refusal.message.contains("change it in the sheet"));
    let edits =
        editor.ask("textDocument/rename", renaming(editor.after("game.ledger", "base P"))).unwrap();
    let renamed = editor.edited("game.ledger", &edits["changes"][editor.uri("game.ledger")]);
    assert_eq!(renamed, game.replace("Power", "Might"));

    for (typed, offered) in
        [("    base Power {Ma", "Max HP"), ("    base ", "Power"), ("  arch", "archetype")]
    {
        editor.change(
            "game.ledger",
            &format!("stat Power\nrows \"s.csv\"\n  archetype {{Id}}\n{typed}"),
        );
        let items = editor.ask("textDocument/completion", editor.after("game.ledger", "")).unwrap();
        assert!(labels(&items, "label").iter().any(|label| label == offered), "{typed}: {items}");
    }

    editor.write("s.csv", &sheet.replace("bat,2", "bat,2 +"));
    editor.change("game.ledger", game);
    editor.ask("textDocument/hover", editor.after("game.ledger", "stat P")).unwrap();
    assert_eq!(editor.marked("s.csv"), ["bat,2 +\n"]);
}

#[test]
fn the_outline_lists_declarations_and_plays() {
    let mut editor = editor("game.ledger");
    let mut outline =
        |name| editor.ask("textDocument/documentSymbol", editor.after(name, "")).unwrap();
    let (catalog, plays) = (outline("game.ledger"), outline("game.play"));
    assert_eq!(labels(&catalog, "name"), ["𠀀力", "魔力", "Mage", "Ward"]);
    assert_eq!(labels(&catalog[3]["children"], "name"), ["Depth", "Left"]);
    assert_eq!(labels(&plays, "name"), ["R1", "A Spark 😀 costs 5"]);
}

#[test]
fn formatting_keeps_line_ends_and_leaves_errors_alone() {
    let mut editor = editor(PART_NAME);
    let format = |editor: &mut Editor, text: &str| {
        editor.change(PART_NAME, text);
        editor.ask("textDocument/formatting", editor.after(PART_NAME, "")).unwrap()
    };
    for untidy in [PART.replace("  cost ", "\tcost   "), PART.trim_end().to_owned()] {
        let edits = format(&mut editor, &untidy);
        assert_eq!(editor.edited(PART_NAME, &edits), PART);
    }
    assert_eq!(format(&mut editor, "stat  A = ("), Value::Null);
}

#[test]
fn every_request_is_answered_while_files_are_half_typed() {
    for (name, text) in [("game.ledger", GAME), (PART_NAME, PART), ("game.play", PLAY)] {
        let mut editor = editor(name);
        for (cut, _) in text.char_indices() {
            editor.change(name, &text[..cut]);
            for method in
                ["completion", "hover", "definition", "references", "documentSymbol", "formatting"]
            {
                editor.ask(&format!("textDocument/{method}"), editor.after(name, "")).unwrap();
            }
        }
    }
}

#[test]
fn wrong_messages_are_refused_and_the_session_goes_on() {
    let mut editor = editor("game.ledger");
    assert_eq!(editor.ask("textDocument/unheardOf", json!({})).unwrap_err().code, -32601);
    assert_eq!(
        editor.ask("textDocument/hover", json!({ "position": 3 })).unwrap_err().code,
        -32602
    );
    editor.tell("textDocument/didChange", json!([1]));
    editor.tell("$/unheardOf", Value::Null);
    let mut far = editor.after("game.ledger", "");
    far["position"] = json!({ "line": u32::MAX, "character": u32::MAX });
    assert_eq!(editor.ask("textDocument/hover", far.clone()).unwrap(), Value::Null);
    far["textDocument"]["uri"] = editor.uri("missing.ledger").into();
    assert_eq!(editor.ask("textDocument/definition", far).unwrap(), Value::Null);
    assert_eq!(editor.ask("shutdown", Value::Null).unwrap(), Value::Null);
    assert_eq!(editor.exit(), Some(0));
    assert_eq!(Editor::new(&[]).exit(), Some(1));
}
