//! The rules as a Godot extension. The game is in `godot/`, and nothing here needs changing.

mod rules {
    ledger_runtime::include_catalog!("game");
    ledger_bind::include_bindings!();
}

ledger_godot::export!(rules::Catalog);
