//! `rows` and tables: what cells are read as, and where their mistakes are reported.

use std::collections::HashMap;
use std::path::PathBuf;

use ledger_codegen::driver::Compiler;

const COMMON: &str = "stat Power\npool Health max 9\ndamage Health\n";

/// The text that the rows gave, and each diagnostic as `file:line:column: message`.
fn read(catalog: &str, sheet: impl AsRef<[u8]>) -> (String, Vec<String>) {
    let files: HashMap<PathBuf, Vec<u8>> = HashMap::from([
        ("game.ledger".into(), format!("{catalog}\n{COMMON}").into()),
        ("s.csv".into(), sheet.as_ref().into()),
    ]);
    let mut compiler = Compiler::new(&files);
    compiler.catalog("game.ledger");
    let (diagnostics, sources) = (compiler.take_diagnostics(), compiler.sources());
    let read = compiler.symbols().read_by(sources.files().next().unwrap()).iter();
    let given = read.filter(|file| sources.expansion(**file).is_some());
    let placed = diagnostics.iter().map(|found| {
        assert!(found.render(sources, false).contains(&found.message));
        let (line, column) = sources.position(found.span);
        format!("{}:{line}:{column}: {}", sources.path(found.span.file).display(), found.message)
    });
    (given.map(|file| sources.text(*file)).collect(), placed.collect())
}

#[track_caller]
fn gives(catalog: &str, sheet: impl AsRef<[u8]>, expected: &str) {
    assert_eq!(read(catalog, sheet), (expected.to_owned(), Vec::new()));
}

#[track_caller]
fn reports(catalog: &str, sheet: impl AsRef<[u8]>, place: &str, words: &str) {
    let found = read(catalog, sheet).1;
    assert!(
        matches!(&found[..], [one] if one.starts_with(place) && one.contains(words)),
        "{found:#?}"
    );
}

const CONSTANTS: &str = "rows \"s.csv\"\n  const {Id} = {Value}";

#[test]
fn a_sheet_reads_alike_however_it_is_saved() {
    let utf16 = |text: &str| -> Vec<u8> {
        [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    };
    for sheet in [
        "Id,Value\nrat,1.5\nbat,2\n".into(),
        "\u{feff}Id,Value\r\nrat,1.5\r\nbat,2".into(),
        "Id,Value\rrat,1.5\rbat,2\r".into(),
        "sep=;\nId;Value\nrat;1,5\nbat;2\n".into(),
        "Beasts\n\n# Id,Value\nx, VALUE\u{a0},id\n,1.5,rat\n,,\n\n#,9,old\nnote,,\n,2,bat\n".into(),
        "\"Id\", \"Value\",Notes\nrat,  \"1.5\" ,\"a, \"\"b\"\"\nc\"\nbat,2,6\" tall\n".into(),
        utf16("Id\tValue\r\nrat\t1.5\r\nbat\t2\r\n"),
    ] {
        let sheet: Vec<u8> = sheet;
        gives(CONSTANTS, sheet, "const Rat = 1.5\nconst Bat = 2\n");
    }
}

#[test]
fn numbers_are_read_in_the_form_of_their_sheet() {
    for (cell, with_point, with_comma) in [
        ("1,5", None, Some("1.5")),
        ("1.5", Some("1.5"), Some("1.5")),
        ("1,500", Some("1500"), Some("1.500")),
        ("1.500", Some("1.500"), None),
        ("0.500", Some("0.500"), Some("0.500")),
        ("0,500", None, Some("0.500")),
        ("1,234,567.5", Some("1234567.5"), None),
        ("12\u{202f}500", Some("12500"), Some("12500")),
        ("15 %", Some("15%"), Some("15%")),
        ("-2 s", Some("(-2s)"), Some("(-2s)")),
        ("3 ticks", Some("(3 ticks)"), Some("(3 ticks)")),
        ("1E+06", Some("1000000"), Some("1000000")),
        ("2,5e-3", None, Some("0.0025")),
        ("1E+400", None, None),
        ("min(1,500)", Some("min(1,500)"), Some("min(1,500)")),
    ] {
        for (separator, expected) in [(',', with_point), (';', with_comma)] {
            let sheet = format!("Id{separator}Value\nx{separator}\"{cell}\"");
            match expected {
                Some(value) => gives(CONSTANTS, sheet, &format!("const X = {value}\n")),
                None => reports(CONSTANTS, sheet, "s.csv:2:2", "cell B2 (column `Value`)"),
            }
        }
    }
}

#[test]
fn a_cell_is_never_more_than_its_value() {
    let block = "rows \"s.csv\"\n  ability {Id}\n    deal {Value} * 2 to actor";
    gives(block, "Id,Value\nx,\"1 +\n2\"", "ability X\n  deal (1 + 2) * 2 to actor\n");
    for cell in ["5 by actor", "1) + (2", "1 # 2", "{Id}", "1\nkill actor", "\"\"1\"\""] {
        reports(block, format!("Id,Value\nx,\"{cell}\""), "s.csv:2:2", "is not a value");
    }
    gives(
        "rows \"s.csv\"\n  # {Note}\n  effect {Id}\n    label \"<{Note}>\"",
        "Id,Note\nx,\"a\"\"\\\nstat {B}\"",
        "# a\"\\\n# stat {B}\neffect X\n  label \"<a\\\"\\\\\\nstat {{B}}>\"\n",
    );
}

#[test]
fn names_are_joined_unless_they_are_declared_as_they_are() {
    gives(
        "tags IS_HOT\nrows \"s.csv\"\n  tags {Tags}\n  effect {Id}Buff\n    tags {Tags} {More}",
        "Id,Tags,More\nKARATE_CHOP,IS_HOT|IS_COLD,\nmiller’s öl-2,\"is cold;\nNew\",IS_HOT\nbare,,",
        "tags IsCold\neffect KarateChopBuff\n  tags IS_HOT IsCold\n\
         tags New\neffect MillersÖl2Buff\n  tags IsCold New IS_HOT\neffect BareBuff\n",
    );
    reports(CONSTANTS, "Id,Value\n2nd,1", "s.csv:2:1", "starts with a digit");
    reports(CONSTANTS, "Id,Value\n???,1", "s.csv:2:1", "no letters");
    reports(CONSTANTS, "Id,Value\nrat,1\n\nRAT,2", "s.csv:4:1", "`Rat` is already declared");
}

#[test]
fn a_value_that_does_not_compile_is_a_declared_name() {
    let block = "choice Size = None, VeryBig, No, PowerHealth\n\
        rows \"s.csv\"\n  archetype {Id}\n    base Power {Value}";
    for (cell, value) in
        [("none", "None"), ("very big", "VeryBig"), ("VERY-BIG", "VeryBig"), ("no", "No")]
    {
        gives(
            block,
            format!("Id,Value\nx,{cell}"),
            &format!("archetype X\n  base Power {value}\n"),
        );
    }
    let block =
        "const MaxHit = 1\nconst Max = 2\nconst Hit = 3\nrows \"s.csv\"\n  const {Id} = {Value}";
    gives(block, "Id,Value\nx,Max-Hit", "const X = (Max-Hit)\n");
    let block = "rows \"s.csv\"\n  ability {Id}\n    requires {Value}";
    gives(
        block,
        "Id,Value\nx,Yes\ny,FALSE",
        "ability X\n  requires true\nability Y\n  requires false\n",
    );
}

#[test]
fn an_empty_cell_takes_its_line_and_what_that_owns() {
    let block = "rows \"s.csv\"
  effect {Id}
    lasts {Time or 1.5}s
    every 1s
      if Power > {A}
        deal {B} to holder
      else if Power > 0
        heal {C}";
    for (row, expected) in [
        (
            "1,2,3",
            "  every 1s\n    if Power > 1\n      deal 2 to holder\n    else if Power > 0\n      heal 3\n",
        ),
        (",2,3", ""),
        ("1,,3", "  every 1s\n    if Power > 1\n    else if Power > 0\n      heal 3\n"),
        ("1,2,", "  every 1s\n    if Power > 1\n      deal 2 to holder\n"),
        ("1,,", ""),
    ] {
        gives(
            block,
            format!("Id,Time,A,B,C\nx,,{row}"),
            &format!("effect X\n  lasts 1.5s\n{expected}"),
        );
    }
    reports(CONSTANTS, "Id,Value\nrat,", "s.csv:2:2", "gives no declaration");
}

#[test]
fn lists_keep_their_own_joints() {
    gives(
        "tags A B C\nchoice Hue\nrows \"s.csv\" where {Use} has \"x\" and {Use} != \"x\"
  extend choice Hue
    {Hues}, Grey
  effect {Id}
    after Damage to holder having {One} or {Two}
      heal 1 as same {One}",
        "Id,Use,Hues,One,Two\ne,X;y,red|blue,,\"a, b\"\nf,x,green,c,",
        "extend choice Hue\n  Red, Blue, Grey\n\
         effect E\n  after Damage to holder having A or B\n    heal 1 as same\n",
    );
}

#[test]
fn a_bad_column_is_one_error_and_so_is_a_bad_block() {
    let rows: String = (0..500).map(|row| format!("n{row},soon{row}\n")).collect();
    reports(CONSTANTS, format!("Id,Value\n{rows}"), "s.csv:2:2", "the first of 500 errors");
    let sheet = "Id,Value\na,1\nb,\nc,3\nd,4";
    for (line, place, words) in [
        ("ability {Id}\n    deal {Value} + Powre", "game.ledger:3:20", "Powre"),
        ("ability {Id}\n    deal {Value} too target", "game.ledger:3:", "too"),
        ("ability {Id}\n    deal {Valeu}", "game.ledger:3:10", "no column `Valeu`"),
        ("ability {Id}\n    deal {Value or 1 +}", "game.ledger:3:10", "not a value"),
        ("ability {Id}\n    let n = {Value}\n    deal n", "s.csv:3:1", "`n`"),
        ("ability {Id}\n    text \"{No such}\"", "game.ledger:3:10", "braces"),
        ("const Same = 1\n  event {Id}", "game.ledger:2:9", "already declared"),
        ("rate {Value}", "game.ledger:2:3", "cannot stand under `rows`"),
    ] {
        reports(&format!("rows \"s.csv\"\n  {line}"), sheet, place, words);
    }
    reports("const X = {Value}", sheet, "game.ledger:1:11", "braces");
}

#[test]
fn a_sheet_that_cannot_be_trusted_is_refused_at_its_row() {
    reports(CONSTANTS, b"Id,Value\n\nr\xe4t,1", "s.csv:3:1", "not Unicode");
    reports(CONSTANTS, "Id,Value\n\"a\nb\",1\nc,\"2\nd,3", "s.csv:3:2", "never closed");
    reports(CONSTANTS, "Id,Value,Note\na,1,\"x\nb,2,\"y\"", "s.csv:2:3", "never closed");
    reports(CONSTANTS, "Id,Value\na,1,5", "s.csv:2:3", "beyond the header");
    reports(CONSTANTS, "Id,Value,value\na,1,5", "s.csv:1:3", "twice");
    reports(
        CONSTANTS,
        format!("Id,Value{}a,1", "\n".repeat(100_000)),
        "s.csv:100001:1",
        "100,000 rows",
    );
    reports(CONSTANTS, format!("Id,Value{}x", ",".repeat(999)), "s.csv:1:1001", "1,000 columns");
}

#[test]
fn fractions_under_a_percent_sign_get_a_warning() {
    let block = "rows \"s.csv\"\n  const {Id} = {Value}%";
    reports(block, "Id,Value\na,0.15\nb,1", "game.ledger:2:16", "0.15 for 15%");
    gives(block, "Id,Value\na,0.15\nb,1 %", "const A = 0.15%\nconst B = 1%\n");
    reports(block, "Id,Value\na,2s", "s.csv:2:2", "bare or with `%`");
}

#[test]
fn tables_refuse_gaps_strangers_and_repeats() {
    let chart = "choice Hue = Red, Blue\ntable T(Hue, Hue) = \"s.csv\"";
    reports(chart, ",red,blue\nred,1\nRED,2", "s.csv:3:1", "twice");
    reports(chart, ",red,blue\ngreen,1", "s.csv:2:1", "no member of `Hue`");
    reports(chart, ",red,bleu\nred,1", "s.csv:1:3", "no member of `Hue`");
    reports(chart, ",red,blue\nred,1,2s", "s.csv:2:3", "cannot mix");
    reports(chart, "a,b\n1,2", "game.ledger:2:", "no header");
    reports("table T = column \"Xp\" of \"s.csv\"", "Xp\n1\n\n3", "s.csv:3:1", "empty");
    reports("table T = column \"Xp\" of \"s.csv\"", "Xp\n", "s.csv:1:1", "no values");
}

#[test]
fn a_legacy_encoding_is_reported_at_its_cell() {
    reports(CONSTANTS, b"Id,Value,Note\na,1,\"x\ny\"\nb,2,caf\xe9\n", "s.csv:3:3", "UTF-8");
}
