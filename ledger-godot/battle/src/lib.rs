//! The battle of the benchmarks, as an extension for the project in `bench/rivals/gdscript`.

mod rules {
    ledger_runtime::include_catalog!("battle");
    ledger_bind::include_bindings!();
}

ledger_godot::export!(rules::Catalog);
