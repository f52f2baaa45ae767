//! Compiles the battle's catalog, and writes its C# beside the rival's.

use workloads::{battle, generated};

fn main() {
    let catalog = generated::save("battle", &battle::catalog());
    ledger_codegen::Build::new().catalog(&catalog).run();
    ledger_bind::Bindings::new(&catalog).csharp("../rivals/csharp/Rules").run();
}
