//! Compiles the game's rules, and its plays as tests.

fn main() {
    ledger_codegen::Build::new()
        .catalog("content/delve.ledger")
        .plays("content")
        .catalog("tests/game/older.ledger")
        .run();
}
