//! Compiles the proofs' catalogs and some random ones as tunable. `realm` and the random ones are
//! compiled once more with most of their numbers changed.

#[path = "../compatibility/src/bin/write-case/grammar.rs"]
mod grammar;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const PROOFS: &str = "../proofs/content";

/// Each has traders, gives no warning, and has no rules that run away and take minutes.
const SEEDS: [u64; 3] = [15, 164, 167];

/// Lines that start so have numbers that shape the code.
const SHAPING: [&str; 4] = ["rate", "target", "item", "coins"];

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    for (name, copy) in [("realm", "patched"), ("realm_economy", "realm_economy")] {
        let text = fs::read_to_string(format!("{PROOFS}/{name}.ledger"))?;
        write(&folder.join(format!("{copy}.ledger")), &patched(&text))?;
    }
    let mut build = ledger_codegen::Build::new().tunable(true);
    for name in ["realm", "guild", "field", "mustered"] {
        build = build.catalog(format!("{PROOFS}/{name}.ledger"));
    }
    let grammar = grammar::Grammar::read();
    for (index, seed) in SEEDS.into_iter().enumerate() {
        let text = grammar.catalog(seed);
        for (name, text) in [("patched", patched(&text)), ("random", text)] {
            let path = folder.join(format!("{name}_{index}.ledger"));
            write(&path, &text)?;
            build = build.catalog(path);
        }
    }
    build.catalog(folder.join("patched.ledger")).catalog("content/duel.ledger").run();
    Ok(())
}

/// Writing a file again would make Cargo run this script again.
fn write(path: &Path, text: &str) -> io::Result<()> {
    if fs::read_to_string(path).is_ok_and(|old| old == text) {
        Ok(())
    } else {
        fs::write(path, text)
    }
}

/// Takes about a quarter off each whole number above 1, which keeps them in order.
fn patched(text: &str) -> String {
    let word = |word: &str| {
        let (digits, rest) = word.split_at(word.find(|it: char| !it.is_ascii_digit())?);
        let number: u64 = digits.parse().ok().filter(|_| !rest.starts_with(['.', '_', 'm']))?;
        Some(format!("{}{rest}", number - (number + 2) / 4))
    };
    let line = |line: &str| match line.split_whitespace().next() {
        Some(first) if SHAPING.contains(&first) => line.to_owned(),
        _ => {
            let words = || line.split_inclusive([' ', '(', '\n']);
            let pairs = [""].into_iter().chain(words()).zip(words());
            // An offer's `level` shapes the code too.
            let patch = |(before, it)| word(it).filter(|_| before != "level ").unwrap_or(it.into());
            pairs.map(patch).collect()
        }
    };
    text.split_inclusive('\n').map(line).collect()
}
