//! A catalog as a library for C and C#.

/// The rules, compiled from `content/tour.ledger`.
pub mod rules {
    ledger_runtime::include_catalog!("tour");
    ledger_bind::include_bindings!();
}

ledger_bind::export_c!(rules::Catalog);
