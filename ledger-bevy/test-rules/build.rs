fn main() {
    ledger_codegen::Build::new()
        .catalog("knights.ledger")
        .catalog("garden.ledger")
        .catalog("rink.ledger")
        .tunable(true)
        .run();
}
