fn main() {
    ledger_codegen::Build::new()
        .catalog("content/arena.ledger")
        .plays("content")
        .tunable(std::env::var("PROFILE").is_ok_and(|profile| profile == "debug"))
        .run();
}
