//! How the mirror of a `rows` block changes with its sheet.

use ledger_codegen::driver::Compiler;
use ledger_codegen::emit;

use super::{in_memory, rendered_errors};

const CATALOG: &str = r#"
stat Level
stat Power
pool Health max 100
damage Health
tags Fire Frost
archetype Beast
draw Meeting
rows "beasts.csv"
  const {Name}Rank = {Rank}
  archetype {Name} like Beast
    base Power Level * {Power}
    base Level {Level}
  ability {Name}Bite
    target one
    deal {Damage or 1} to target when target is Beast
  effect {Name}Hide
    before Damage to holder having {Element}
      reduce 2
  extend draw Meeting
    entry Meet{Name} weight {Weight}
      make {Name}
"#;

const HEADER: &str = "Name,Rank,Power,Level,Damage,Element,Weight\n";
const ROWS: &str = "Wolf,1,2,3,4,Fire,5\nBear,1,2,3,4,Fire,5\n";

fn mirror(catalog: &str, rows: &str) -> String {
    let files = in_memory(&[("game.ledger", catalog), ("beasts.csv", &[HEADER, rows].concat())]);
    let mut compiler = Compiler::new(&files);
    let catalog = compiler.catalog("game.ledger");
    let catalog = catalog.unwrap_or_else(|| panic!("{}", rendered_errors(&mut compiler)));
    emit::mirror(&catalog, compiler.sources())
}

/// The lines that differ between two texts of one length.
fn rewritten<'t>(old: &str, new: &'t str) -> Vec<&'t str> {
    assert_eq!(old.lines().count(), new.lines().count(), "{new}");
    old.lines().zip(new.lines()).filter(|(old, new)| old != new).map(|it| it.1).collect()
}

#[test]
fn a_changed_cell_rewrites_one_line_which_has_its_name() {
    let old = mirror(CATALOG, ROWS);
    for (wolf, name, value) in [
        ("Wolf,7,2,3,4,Fire,5", "WOLF_RANK", "(7)"),
        ("Wolf,1,-7,3,4,Fire,5", "Archetype::Wolf", "power: num(-7)"),
        ("Wolf,1,2,7.5,4,Fire,5", "Archetype::Wolf", "decimal(7.5)"),
        ("Wolf,1,2,,4,Fire,5", "Archetype::Wolf", "bases"),
        ("Wolf,1,2,3,BearRank,Fire,5", "Ability::WolfBite", "BEAR_RANK"),
        ("Wolf,1,2,3,,Fire,5", "Ability::WolfBite", "damage: num(1)"),
        ("Wolf,1,2,3,4,Frost,5", "Effect::WolfHide", "Tag::Frost"),
        ("Wolf,1,2,3,4,Fire,70%", "MeetWolf", "percent(70)"),
    ] {
        let new = mirror(CATALOG, &ROWS.replace("Wolf,1,2,3,4,Fire,5", wolf));
        let lines = rewritten(&old, &new);
        let is_its_own = matches!(lines[..], [it] if it.contains(name) && it.contains(value));
        assert!(is_its_own, "{wolf}: {lines:#?}");
    }
}

#[test]
fn a_new_row_adds_only_its_own_lines() {
    let old = mirror(CATALOG, ROWS);
    for name in ["Boar", "Вепрь", "猪"] {
        let new = mirror(CATALOG, &format!("{name},9,8,7,6,Frost,4\n{ROWS}"));
        let is_own = |line: &&str| line.to_lowercase().contains(&name.to_lowercase());
        let (own, others): (Vec<_>, Vec<_>) = new.lines().partition(is_own);
        assert_eq!(others, old.lines().collect::<Vec<_>>());
        // A constant, four tables and four variants, and no struct.
        assert_eq!(own.len(), 9, "{own:#?}");
    }
}

#[test]
fn a_row_of_another_shape_adds_a_function_and_renames_none() {
    let (old, new) =
        (mirror(CATALOG, ROWS), mirror(CATALOG, &format!("Boar,1,2,3,Level,Fire,5\n{ROWS}")));
    let mut lines = new.lines();
    assert!(old.lines().all(|line| lines.any(|it| it == line)), "{new}");
    assert_eq!([&old, &new].map(|it| it.matches("pub fn ").count()), [4, 5]);
}

#[test]
fn a_changed_number_of_the_blocks_code_rewrites_no_row() {
    let (old, new) =
        (mirror(CATALOG, ROWS), mirror(&CATALOG.replace("reduce 2", "reduce 3"), ROWS));
    let lines: Vec<_> = rewritten(&old, &new).into_iter().map(str::trim).collect();
    assert_eq!(lines, ["world.step()?; // reduce 3", "damage.reduce(world.num(3));"]);
}

#[test]
fn declarations_that_differ_in_a_number_keep_their_names_in_any_order() {
    let catalog = "pool Health max 9\ndamage Health\nrows \"beasts.csv\"\n  ability {Name}\n    deal 5\n  ability {Element}\n    deal 50\n";
    let [old, new] = ["", "Tap\n"].map(|row| mirror(catalog, &format!("{row},,,,,Smash\nPoke\n")));
    let others: Vec<_> = new.lines().filter(|line| !line.contains("Tap")).collect();
    assert_eq!(others, old.lines().collect::<Vec<_>>());
}
