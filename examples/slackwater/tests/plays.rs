//! Each play of `content/`, as a test.

ledger_runtime::include_plays!();
