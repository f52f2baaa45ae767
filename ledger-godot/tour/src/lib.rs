//! The catalog of the bindings' tests, as an extension for the project in `godot`.

mod rules {
    ledger_runtime::include_catalog!("tour");
    ledger_bind::include_bindings!();
}

ledger_godot::export!(rules::Catalog);
