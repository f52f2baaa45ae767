//! The battle's rules as a library for C#.

mod rules {
    ledger_runtime::include_catalog!("battle");
    ledger_bind::include_bindings!();
}

ledger_bind::export_c!(rules::Catalog);
