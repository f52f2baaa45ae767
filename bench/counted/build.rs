//! Compiles the catalogs that only these counts use.

fn main() {
    ledger_codegen::Build::new()
        .catalog("../content/chain.ledger")
        .catalog("../content/features.ledger")
        .catalog("../content/growth.ledger")
        .catalog("../content/space.ledger")
        .run();
}
