fn main() {
    ledger_codegen::Build::new()
        .catalog("content/arena.ledger")
        .plays("content")
        .tunable(cfg!(feature = "tunable"))
        .run();
}
