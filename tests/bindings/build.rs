//! Compiles the catalog, and writes its bindings beside the programs that use them.

fn main() {
    ledger_codegen::Build::new().catalog("content/tour.ledger").tunable(true).run();
    ledger_bind::Bindings::new("content/tour.ledger")
        .csharp("csharp/Bindings")
        .header("c/rules.h")
        .run();
}
