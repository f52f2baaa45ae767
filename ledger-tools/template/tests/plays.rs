ledger_runtime::include_plays!();
