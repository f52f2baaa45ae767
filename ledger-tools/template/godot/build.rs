fn main() {
    let catalog = "content/game.ledger";
    ledger_codegen::Build::new()
        .catalog(catalog)
        .plays("content")
        .mirror("generated")
        .tunable(std::env::var("PROFILE").is_ok_and(|profile| profile == "debug"))
        .run();
    ledger_bind::Bindings::new(catalog).gdscript("godot/ledger").run();
}
