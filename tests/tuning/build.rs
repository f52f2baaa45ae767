//! Compiles the proofs' catalogs as tunable, and `realm` once more with most of its numbers changed.

use std::path::PathBuf;
use std::{env, fs, io};

const PROOFS: &str = "../proofs/content";

/// Lines that start so have numbers that shape the code.
const SHAPING: [&str; 4] = ["rate", "target", "item", "coins"];

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    for (name, copy) in [("realm", "patched"), ("realm_economy", "realm_economy")] {
        let text = fs::read_to_string(format!("{PROOFS}/{name}.ledger"))?;
        let (path, text) = (folder.join(format!("{copy}.ledger")), patched(&text));
        // Writing it again would make Cargo run this script again.
        if fs::read_to_string(&path).ok() != Some(text.clone()) {
            fs::write(&path, text)?;
        }
    }
    let mut build = ledger_codegen::Build::new().tunable(true);
    for name in ["realm", "guild", "field", "mustered"] {
        build = build.catalog(format!("{PROOFS}/{name}.ledger"));
    }
    build.catalog(folder.join("patched.ledger")).catalog("content/duel.ledger").run();
    Ok(())
}

/// Takes a quarter off each whole number, which keeps them in order.
fn patched(text: &str) -> String {
    let word = |word: &str| {
        let (digits, rest) = word.split_at(word.find(|it: char| !it.is_ascii_digit())?);
        let number: u64 = digits.parse().ok().filter(|_| !rest.starts_with(['.', '_', 'm']))?;
        Some(format!("{}{rest}", number - number / 4))
    };
    let line = |line: &str| match line.split_whitespace().next() {
        Some(first) if SHAPING.contains(&first) => line.to_owned(),
        _ => {
            line.split_inclusive([' ', '(', '\n']).map(|it| word(it).unwrap_or(it.into())).collect()
        }
    };
    // So do all numbers of traders, who come last.
    let (rules, traders) = text.split_at(text.find("\nspecies ").unwrap_or(text.len()));
    rules.split_inclusive('\n').map(line).collect::<String>() + traders
}
