//! One test for each play in `content/`.

ledger_runtime::include_plays!();
