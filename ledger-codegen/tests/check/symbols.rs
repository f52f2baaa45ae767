//! The index of definitions and references.

use ledger_codegen::driver::Compiler;
use ledger_codegen::source::FileId;
use ledger_codegen::symbols::Kind;

use super::in_memory;

const CATALOG: &str = "\
# What spells cost.
pool Mana max 9
archetype Mage
  full Mana
effect Burn
  takes Heat
  keep Dose = Heat
  every 1s
    let lost = Dose + Unknown
    lose Mana lost
ability Spark
  apply Burn with Heat = 1
";

const PLAY: &str = "\
catalog game.ledger
row R Mana
play R \"t\"
  make m Mage
  expect m.Mana = m.Burn.Dose
";

#[test]
fn names_are_found_across_files_even_with_errors() {
    let files = in_memory(&[("game.ledger", CATALOG), ("game.play", PLAY)]);
    let mut compiler = Compiler::new(&files);
    assert!(compiler.plays("game.play").is_none());
    let (symbols, sources) = (compiler.symbols(), compiler.sources());
    let (play, catalog) = (FileId(0), FileId(1));
    let offset = |file, text: &str| sources.text(file).find(text).unwrap() as u32;
    for (file, text, kind, places) in [
        (play, "Mana =", Kind::Pool, "p2 p5 c2 c4 c10"),
        (play, "Dose", Kind::Kept, "p5 c7 c9"),
        (play, "m.Burn", Kind::Entity, "p4 p5 p5"),
        (play, "R \"", Kind::Row, "p2 p3"),
        (catalog, "Heat", Kind::Parameter, "c6 c7 c12"),
        (catalog, "lost", Kind::Local, "c9 c10"),
    ] {
        let (_, definition) = symbols.at(file, offset(file, text)).unwrap();
        let found = symbols.occurrences(definition.span).into_iter();
        let found = found.map(|span| {
            format!("{}{}", if span.file == play { 'p' } else { 'c' }, sources.position(span).0)
        });
        assert_eq!((definition.kind, found.collect::<Vec<_>>().join(" ").as_str()), (kind, places));
    }
    assert_eq!(symbols.at(play, offset(play, "Mana")).unwrap().1.doc, "What spells cost.");
    assert!(symbols.at(catalog, offset(catalog, "Unknown")).is_none());

    let visible = |file, text| -> Vec<_> {
        symbols.visible_at(file, offset(file, text)).map(|each| each.name.as_str()).collect()
    };
    assert_eq!(visible(catalog, "lose"), ["Mana", "Mage", "Burn", "Heat", "Dose", "lost", "Spark"]);
    assert_eq!(visible(play, "expect"), ["R", "m", "Mana", "Mage", "Burn", "Spark"]);
}
