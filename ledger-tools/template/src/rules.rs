ledger_runtime::include_catalog!("game");
