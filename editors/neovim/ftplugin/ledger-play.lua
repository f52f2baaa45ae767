vim.cmd.runtime("ftplugin/ledger-catalog.lua")
