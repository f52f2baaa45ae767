//! Compiles the catalogs that the proofs run on, and writes those that are too long or too alike to commit.

use std::path::PathBuf;
use std::{env, fs, io};

const CATALOGS: [&str; 12] = [
    "expedition",
    "realm",
    "guild",
    "field",
    "prices",
    "brawl",
    "first_edition",
    "second_edition",
    "market",
    "mustered",
    "runaway",
    "worded",
];

const SPACES: [(&str, &str); 5] = [
    ("plane", "2"),
    ("volume", "3"),
    ("squares", "2 squares"),
    ("taxicab", "2 taxicab"),
    ("hexes", "2 hexes"),
];

/// Each sets itself off again, by another path through the runtime. `@` is its number.
const ENDLESS: [&str; 10] = [
    "effect Hurt@\n  after Damage to holder chains\n    deal 1 + Power * @ by holder",
    "effect Drained@\n  before Drain Health to holder chains\n    deal max(1, amount - @) by holder",
    "effect Started@\n  separate\n  Power + @\n  on start\n    apply Started@",
    "effect Ended@\n  on end\n    apply Ended@ for @s + 1s\n    remove Ended@",
    "effect Dying@\n  before Death of holder chains\n    let next = make Subject\n    apply Dying@ to next\n    deal 1_000_000_000 to next",
    "effect Turncoat@\n  on start\n    set holder.team = 3 - holder.team\n  on end\n    set holder.team = 3 - holder.team",
    "effect Banner@\n  aura Turncoat@ to allies",
    "effect Pinged@\n  after Ping by anyone chains\n    for each other in team\n      Relay(other, @)",
    "ability Trigger@\n  if actor.Power > @\n    act Trigger@\n  else\n    trigger Trigger@",
    "ability Strike@\n  target one\n  on hit\n    trigger Strike@ at target",
];

fn main() -> io::Result<()> {
    let mut build =
        ledger_codegen::Build::new().derives(true).row_structs(true).serde(cfg!(feature = "serde"));
    build = build.catalog(write("deep", &deep_catalog(2_000))?);
    for (name, space) in SPACES {
        let text = format!(
            "space {space}\npool Health max 1\ndamage Health\narchetype Knight\n  full Health\n"
        );
        build = build.catalog(write(name, &text)?);
    }
    for name in CATALOGS {
        build = build.catalog(format!("content/{name}.ledger"));
    }
    build.run();
    Ok(())
}

fn write(name: &str, text: &str) -> io::Result<PathBuf> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    let path = folder.join(format!("{name}.ledger"));
    // Writing it again would make Cargo run this script again.
    if fs::read_to_string(&path).ok().as_deref() != Some(text) {
        fs::write(&path, text)?;
    }
    Ok(path)
}

fn deep_catalog(definitions: usize) -> String {
    let mut text = String::from(
        "stat Power\npool Health max 1_000_000_000\ndamage Health\nevent Ping\n\
         routine Relay(entity who, size)\n  raise Ping of who amount size\n\
         archetype Subject\n  full Health\n  grants Trigger0 Strike0\n",
    );
    for number in 0..definitions / ENDLESS.len() {
        for definition in ENDLESS {
            text += &definition.replace('@', &number.to_string());
            text.push('\n');
        }
    }
    text
}
