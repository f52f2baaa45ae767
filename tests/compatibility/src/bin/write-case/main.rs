//! Writes the catalog of each seed, and a program that makes random calls on it.
//!
//! Usage: `write-case FOLDER SEED...`

mod grammar;
mod program;

use std::path::Path;
use std::{env, fs, io};

use grammar::{Flags, Grammar};
use ledger_compatibility::{Random, is_corrected};

fn main() -> io::Result<()> {
    let mut arguments = env::args().skip(1);
    let folder = arguments.next().expect("a folder");
    let grammar = Grammar::read();
    for seed in arguments {
        let name = format!("seed_{seed}");
        let catalog = catalog(&grammar, seed.parse().expect("a seed"));
        write(&Path::new(&folder).join(format!("{name}.rs")), &program::of(&name, &catalog))?;
        write(&Path::new(&folder).join(format!("{name}.ledger")), &catalog)?;
    }
    Ok(())
}

/// An even seed and the next are two editions of one game, which load each other's saves. They
/// differ in some features, in some declarations and in their order.
fn catalog(grammar: &Grammar, seed: u64) -> String {
    let (mut game, mut edition) = (Random::new(seed / 2), Random::new(!seed));
    let percent = [15, 25, 40, 55, 85][(seed / 2 % 5) as usize];
    let mut has = |feature: &&str| match feature.strip_prefix("corrected_") {
        Some(correction) => is_corrected(correction),
        None => {
            let is_usual = grammar.0["usual"].iter().any(|it| it.template == *feature);
            let percent = if is_usual { 85 } else { percent };
            let [shared, own] = [&mut game, &mut edition].map(|it| it.below(100) < percent);
            if edition.one_in(4) { own } else { shared }
        }
    };
    let features: Flags = grammar.features().into_iter().filter(&mut has).collect();
    let mut declarations = Vec::new();
    for declaration in &grammar.0["catalog"] {
        let (shared, own) = (game.bits(), edition.bits());
        if declaration.fits(&features) {
            let random = Random::new(if edition.one_in(3) { own } else { shared });
            declarations.push(grammar.expand(declaration, &features, random));
        }
    }
    if seed % 2 == 1 {
        declarations.reverse();
    }
    declarations.join("\n")
}

/// Cargo would build a file again that was written again.
fn write(file: &Path, text: &str) -> io::Result<()> {
    if fs::read_to_string(file).is_ok_and(|old| old == text) {
        Ok(())
    } else {
        fs::write(file, text)
    }
}
