//! Compiles the catalogs that only these counts use.

fn main() {
    ledger_codegen::Build::new()
        .catalog("../content/features.ledger")
        .catalog("../content/growth.ledger")
        .run();
}
