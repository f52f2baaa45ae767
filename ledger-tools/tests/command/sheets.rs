//! Sheets as spreadsheets save them.
//!
//! LibreOffice 7.4 wrote the files in `workbooks/` from one document, in an English and a German locale.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use ledger_codegen::driver::{Compiler, Disk};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::Folder;

fn with_sheet(name: &str, catalog: &str) -> Folder {
    let folder = Folder::empty();
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/command/workbooks").join(name);
    fs::copy(saved, folder.path(name)).unwrap();
    folder.write("game.ledger", &catalog.replace("FILE", name));
    folder
}

/// The constants, then the tags, then the texts.
fn declared(folder: &Folder) -> Vec<String> {
    let mut compiler = Compiler::new(&Disk);
    let catalog = compiler.catalog(folder.path("game.ledger"));
    assert_eq!(compiler.take_diagnostics(), []);
    let catalog = catalog.unwrap();
    let constants = catalog.consts.iter().map(|it| format!("{} = {}", it.head.name, it.value));
    let tags = catalog.tags.iter().map(|it| it.head.name.clone());
    constants.chain(tags).chain(catalog.events.iter().map(|it| it.doc.clone())).collect()
}

#[test]
fn each_format_and_locale_gives_the_same_catalog() {
    let catalog = "rows \"FILE\"
  const {Name}Health = {Health}
  const {Name}Dodge = {Dodge}
  const {Name}Speed = {Speed}
  tags {Tags}
  # {Note}
  event {Name}
";
    let expected = [
        "HöhlenbärHealth = 1500",
        "HöhlenbärDodge = 0.125",
        "HöhlenbärSpeed = 1.234",
        "CaveBatHealth = 15",
        "CaveBatSpeed = 0.3",
        "Big",
        "Furry",
        "Say \"hi\";\nthen run.",
        "",
    ];
    for locale in ["english", "german"] {
        for format in ["csv", "xlsx", "ods"] {
            let name = format!("{locale}.{format}");
            assert_eq!(declared(&with_sheet(&name, catalog)), expected, "{name}");
        }
    }
}

#[test]
fn a_workbook_has_named_sheets_dates_conditions_and_errors() {
    let catalog =
        "rows \"FILE\" sheet \"odd\" decimal comma\n  const {Id} = if {Flies} then {Day} else 0\n";
    for name in ["german.xlsx", "german.ods"] {
        let folder = with_sheet(name, catalog);
        assert_eq!(declared(&folder), ["X = 43832"], "{name}");
        folder.edit("game.ledger", "{Day}", "{Broken}");
        let ran = folder.ledger(&["check", "game.ledger"]).exits(1);
        ran.says("cell Odd!D2 (column `Broken`)").says("#DIV/0!").says(&format!("{name}:2:4"));
        folder.edit("game.ledger", "\"odd\"", "\"Even\"");
        folder.ledger(&["check", "game.ledger"]).exits(1).says("its sheets are `Beasts`, `Odd`");
    }
}

#[test]
fn a_workbook_that_is_damaged_or_huge_is_refused() {
    let folder = Folder::empty();
    folder.write("game.ledger", "rows \"s.ods\"\n  event {Id}\n");
    let refuses = |bytes: &[u8], words| {
        fs::write(folder.path("s.ods"), bytes).unwrap();
        folder.ledger(&["check", "game.ledger"]).exits(1).says("game.ledger:1:6").says(words);
    };
    let packed = |content: &str| {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("content.xml", SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
        archive.finish().unwrap().into_inner()
    };
    refuses(b"Id\nrat\n", "no workbook");
    let repeated = "<table:table><table:table-row table:number-rows-repeated='90000'>\
        <table:table-cell table:number-columns-repeated='900' office:value='1'/></table:table-row></table:table>";
    refuses(&packed(repeated), "2,000,000 cells");
    // The directory at an archive's end states each part's size, 24 bytes into its entry.
    let mut bomb = packed("small");
    let entry = bomb.windows(4).rposition(|four| four == b"PK\x01\x02").unwrap();
    bomb[entry + 24..][..4].copy_from_slice(&4_000_000_000_u32.to_le_bytes());
    refuses(&bomb, "when it is unpacked");
}
