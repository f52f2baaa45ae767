//! Catalogs that are too long to keep as files.

use std::path::PathBuf;
use std::{env, fs};

/// Saves a catalog for the build script that calls this, and leaves an unchanged one alone.
pub fn save(name: &str, text: &str) -> PathBuf {
    let folder =
        PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR for build scripts"));
    let path = folder.join(name).with_extension("ledger");
    if fs::read_to_string(&path).ok().as_deref() != Some(text) {
        fs::write(&path, text)
            .unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
    }
    path
}

/// The `cast` workload's catalog, followed by `count` other definitions: 60% effects, 30% abilities
/// and 10% archetypes. They hear the same happenings and modify the same stat as the workload's own.
pub fn crowded(count: usize) -> String {
    let mut text = include_str!("../../content/cast.ledger").to_owned();
    text += "\nstat Power\nstat Armor min 0\ntags Buff Debuff Fire Frost\n";
    text.extend((0..count / 10).map(ten_definitions));
    text
}

/// A catalog of `count` items, and a `Trader` that starts with none of them.
pub fn items(count: usize) -> String {
    let mut text = "pool Health max 100\n\narchetype Trader\n  full Health\n\n".to_owned();
    text.extend((0..count).map(|item| format!("item Good{item}\n")));
    text
}

/// A catalog of `count` piles, and a `Trader` that has nothing in them.
pub fn piles(count: usize) -> String {
    let mut text = items(0);
    text.extend((0..count).map(|pile| format!("pile Shelf{pile}\n")));
    text
}

/// A catalog with the draws `Short` and `Long`, of 10 and 1,000 constant weights.
pub fn draws() -> String {
    let mut text = "archetype Looter\n".to_owned();
    for (name, count) in [("Short", 10), ("Long", 1_000)] {
        text += &format!("\ndraw {name}\n");
        text.extend(
            (0..count).map(|entry| format!("  entry Prize{entry} weight {}\n", 1 + entry % 7)),
        );
    }
    text
}

/// The numbers differ from one set to the next, so that the optimiser cannot merge their rules.
fn ten_definitions(n: usize) -> String {
    let element = ["Fire", "Frost"][n % 2];
    let (flat, percent, seconds) = (3 + n, 5 + n % 41, 4 + n % 9);
    format!(
        "
effect Burn{n}
  tags Debuff {element}
  lasts {seconds}s
  stacks 3
  keep Dose = {flat} + source.Power * {percent}%
  every 1s
    deal Dose * stacks to holder

effect Vigor{n}
  tags Buff
  lasts {seconds}s
  Power increased {percent}%
  Armor + {flat}

effect Guard{n}
  tags Buff
  lasts {seconds}s
  before Damage to holder having {element} at Flat
    reduce {flat}

effect Spark{n}
  after Damage by holder having Spell when chance({percent}%)
    apply Burn{n} to target

effect Bargain{n}
  lasts {seconds}s
  ends on Activate by holder having {element}
  before Cost Mana by holder having {element} at Flat
    reduce {flat}

effect Lore{n}
  Discount + {percent}%
  after Activate by holder having {element}
    gain Mana {flat}

ability Blast{n}
  tags Spell {element}
  target one enemy
  cost Mana {percent}
  deal {flat} + Power to target

ability Rouse{n}
  target one ally
  cost Mana {percent}
  cooldown {seconds}s
  apply Vigor{n} to target
  apply Guard{n} to target

ability Haggle{n}
  cooldown {seconds}s
  heal {flat}
  apply Bargain{n}

archetype Adept{n}
  base MaxHealth {flat}00
  base MaxMana 100
  base Power {percent}
  full Health Mana
  has Spark{n} Lore{n}
  grants Blast{n} Rouse{n} Haggle{n}
"
    )
}
