//! Writes the catalog of each seed, and a program that makes random calls on it.
//!
//! Usage: `write-case FOLDER SEED...`

mod grammar;
mod program;

use std::path::Path;
use std::{env, fs, io};

use grammar::Grammar;

fn main() -> io::Result<()> {
    let mut arguments = env::args().skip(1);
    let folder = arguments.next().expect("a folder");
    let grammar = Grammar::read();
    for seed in arguments {
        let name = format!("seed_{seed}");
        let catalog = grammar.catalog(seed.parse().expect("a seed"));
        write(&Path::new(&folder).join(format!("{name}.rs")), &program::of(&name, &catalog))?;
        write(&Path::new(&folder).join(format!("{name}.ledger")), &catalog)?;
    }
    Ok(())
}

/// Cargo would build a file again that was written again.
fn write(file: &Path, text: &str) -> io::Result<()> {
    if fs::read_to_string(file).is_ok_and(|old| old == text) {
        Ok(())
    } else {
        fs::write(file, text)
    }
}
