//! Slackwater's rules, as an extension for the project in `../godot`.

mod rules {
    ledger_runtime::include_catalog!("slackwater");
    ledger_bind::include_bindings!();
}

ledger_godot::export!(rules::Catalog);
