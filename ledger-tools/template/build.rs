fn main() {
    ledger_codegen::Build::new()
        .catalog("content/game.ledger")
        .plays("content")
        .mirror("generated")
        .derives(true)
        .tunable(std::env::var("PROFILE").is_ok_and(|profile| profile == "debug"))
        .run();
}
