vim.lsp.enable("ledger_rules")
