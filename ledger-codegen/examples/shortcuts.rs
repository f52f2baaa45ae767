//! Fails unless each shortcut is taken by one of the catalogs given, and declined by another.

use std::collections::BTreeMap;
use std::process::ExitCode;

fn main() -> ExitCode {
    let mut counts = BTreeMap::<_, [usize; 2]>::new();
    for path in std::env::args_os().skip(1) {
        for (name, is_taken) in ledger_codegen::shortcuts(path.as_ref()) {
            counts.entry(name).or_default()[usize::from(is_taken)] += 1;
        }
    }
    for (name, [declined, taken]) in &counts {
        println!("{name}: taken by {taken}, declined by {declined}");
    }
    let is_covered = !counts.is_empty() && counts.values().flatten().all(|&count| count > 0);
    if is_covered { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
