//! Compiles the game's rules, and its plays as tests.

fn main() {
    ledger_codegen::Build::new().catalog("content/slackwater.ledger").plays("content").run();
}
