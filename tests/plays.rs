//! Each play of the cookbook and of the edges, as a test.

ledger_runtime::include_plays!();
