//! Compiles the catalogs that the proofs run on.

fn main() {
    let mut build = ledger_codegen::Build::new();
    for name in ["realm", "prices", "brawl"] {
        build = build.catalog(format!("content/{name}.ledger"));
    }
    build.run();
}
