//! Each play of the cookbook, as a test.

ledger_runtime::include_plays!();
