//! Compiles the battle's catalog, and writes its GDScript beside the rival's.

use workloads::{battle, generated};

fn main() {
    let catalog = generated::save("battle", &battle::catalog());
    ledger_codegen::Build::new().catalog(&catalog).run();
    ledger_bind::Bindings::new(&catalog).gdscript("../../bench/rivals/gdscript/ledger").run();
}
