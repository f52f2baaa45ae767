fn main() {
    // The example is for trying numbers, so its release build is tunable too.
    ledger_codegen::Build::new().catalog("content/arena.ledger").plays("content").tunable(true).run();
}
