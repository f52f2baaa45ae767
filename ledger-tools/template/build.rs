fn main() {
    ledger_codegen::Build::new()
        .catalog("content/game.ledger")
        .plays("content")
        .mirror("generated")
        .derives(true)
        .run();
}
