//! `ledger texts`.

use crate::support::Folder;

const CATALOG: &str = r#"
const Odds = 25%

# A fuzzy ball of \
ability Zap
  label "Jolt"
  # Shown on the hotbar.
  text "Deals {Harm}, \"{Odds%}\" of the time.\n{{sic}}"
  show Harm = 3

stat Luck
  label "Fortune"
  text ""

effect Unnamed
"#;

const ENTRIES: &str = r#"
#. A fuz-zy ball of \ 
msgctxt "ability.Zap.label"
msgid "Jolt"
msgstr ""

#. A fuz-zy ball of \ 
#. Shown on the hotbar.
msgctxt "ability.Zap.text"
msgid "Deals {Harm}, \"{Odds%}\" of the time.\n{{sic}}"
msgstr ""

msgctxt "stat.Luck.label"
msgid "Fortune"
msgstr ""
"#;

/// With `game.ledger`, and all of it translated in `de.po`.
fn translated() -> Folder {
    let folder = Folder::empty();
    folder.write("game.ledger", CATALOG);
    folder.write("de.po", &folder.ledger(&["texts"]).exits(0).out);
    for (end, said) in
        [("Jolt", "Ruck"), ("{{sic}}", "{Odds%}: {Harm}, ja {Harm}"), ("Fortune", "Glück")]
    {
        folder.edit(
            "de.po",
            &format!("{end}\"\nmsgstr \"\""),
            &format!("{end}\"\nmsgstr \"{said}\""),
        );
    }
    folder
}

#[test]
fn the_template_has_each_written_text_under_its_key_and_comments() {
    let folder = translated();
    folder.ledger(&["texts", "game.ledger", "--out", "game.pot"]).exits(0).says("written game.pot");
    let template = folder.read("game.pot");
    assert!(template.contains("charset=UTF-8") && template.ends_with(ENTRIES), "{template}");
    assert_eq!(folder.ledger(&["texts"]).out, template);
}

#[test]
fn a_long_text_stays_whole_and_one_that_gettext_cannot_hold_is_an_error() {
    let (folder, long) = (Folder::empty(), r"é\\".repeat(90));
    folder.write("game.ledger", &format!("ability Zap\n  text \"{long}\""));
    folder.ledger(&["texts"]).exits(0).says(&format!("msgid \"{long}\"\n"));
    folder.edit("game.ledger", "é", "\u{4}");
    folder.ledger(&["texts"]).exits(1).says("U+0004");
}

#[test]
fn nothing_is_written_over_a_translation_or_from_a_broken_catalog() {
    let folder = translated();
    folder.ledger(&["texts", "--out", "de.po"]).exits(2).says("ends in .pot");
    assert!(folder.read("de.po").contains("Glück"));
    folder.edit("game.ledger", "{Harm}", "{Ham}");
    folder.ledger(&["texts", "--out", "game.pot"]).exits(1).says("did you mean `Harm`?");
    assert!(!folder.path("game.pot").exists());
}

#[test]
fn a_check_names_what_is_missing_stale_or_filled_otherwise() {
    let check = ["texts", "--check", "de.po"];
    translated().ledger(&check).exits(0).ends_with("de.po: 3 texts, no problems");
    for (file, old, new, expected) in [
        ("game.ledger", "Unnamed", "Named\n  label \"N\"", "missing: effect.Named.label"),
        ("de.po", "Ruck", "", "missing: ability.Zap.label"),
        (
            "game.ledger",
            "Jolt",
            "Bolt",
            r#"stale: ability.Zap.label: it translates "Jolt", which is now "Bolt""#,
        ),
        ("game.ledger", "label \"Fortune\"", "", "stale: stat.Luck.label: the catalog has no such"),
        (
            "de.po",
            "msgctxt \"stat",
            "#, fuzzy\nmsgctxt \"stat",
            "stale: stat.Luck.label: it is marked",
        ),
        ("de.po", "{Odds%}:", "{Odds}:", "it has {Harm}, {Odds}, but the text has {Harm}, {Odds%}"),
        ("de.po", "Ruck", "Ruck}", "placeholders: ability.Zap.label: it has a lone brace"),
    ] {
        let folder = translated();
        folder.edit(file, old, new);
        folder.ledger(&check).exits(1).says(expected).says("texts, 1 problem");
        let found = folder.ledger(&[&check[..], &["--format", "json"]].concat()).objects();
        assert_eq!((found.len(), found[0]["type"].as_str()), (1, Some("translation")));
    }
}

#[test]
fn a_translation_that_cannot_be_read_is_trouble() {
    let folder = translated();
    folder.ledger(&["texts", "--check", "fr.po"]).exits(2).says("cannot read fr.po");
    std::fs::write(folder.path("fr.po"), b"msgid \"a\"\nmsgstr \"\xe9\"\n").unwrap();
    folder.ledger(&["texts", "--check", "fr.po"]).exits(2).says("fr.po:2:").says("UTF-8");
}

#[test]
fn the_deck_builder_is_wholly_translated() {
    let content = crate::support::checkout().join("examples/slackwater/content");
    let mut command = Folder::empty().command(&["texts", "slackwater.ledger", "--check", "de.po"]);
    crate::support::run(command.current_dir(content)).exits(0).says("no problems");
}
