//! The rules as a native library. The game is in `game/`, and nothing here needs changing.

mod rules {
    ledger_runtime::include_catalog!("game");
    ledger_bind::include_bindings!();
}

ledger_bind::export_c!(rules::Catalog);
