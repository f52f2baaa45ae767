//! Prints the battle's sizes and table as JSON, for the engines in other languages.

use workloads::battle::{AbilityRow, ArchetypeRow, EffectRow, SLOTS, TEAM, TICKS_A_TURN, Table};

fn main() {
    let table = Table::new();
    println!(r#"{{"team": {TEAM}, "slots": {SLOTS}, "ticks_a_turn": {TICKS_A_TURN},"#);
    println!(r#""effects": {},"#, list(&table.effects, effect));
    println!(r#""abilities": {},"#, list(&table.abilities, ability));
    println!(r#""archetypes": {}}}"#, list(&table.archetypes, archetype));
}

fn list<T>(rows: &[T], fields: fn(&T) -> String) -> String {
    let objects: Vec<_> = rows.iter().map(|row| format!("  {{{}}}", fields(row))).collect();
    format!("[\n{}\n]", objects.join(",\n"))
}

fn effect(&EffectRow { kind, element, flat, share, seconds, link }: &EffectRow) -> String {
    format!(r#""kind": "{kind:?}", "element": {element}, "flat": {flat}, "share": {share}, "#)
        + &format!(r#""seconds": {seconds}, "link": {link}"#)
}

fn ability(&AbilityRow { kind, element, flat, cost, cooldown, link }: &AbilityRow) -> String {
    let aim = kind.aim();
    format!(r#""kind": "{kind:?}", "aim": "{aim:?}", "element": {element}, "flat": {flat}, "#)
        + &format!(r#""cost": {cost}, "cooldown": {cooldown}, "link": {link}"#)
}

fn archetype(ArchetypeRow { bases, effects, abilities }: &ArchetypeRow) -> String {
    format!(r#""bases": {bases:?}, "effects": {effects:?}, "abilities": {abilities:?}"#)
}
