---@type vim.lsp.Config
return {
  cmd = { "ledger", "lsp" },
  filetypes = { "ledger-catalog", "ledger-play" },
  root_markers = { ".git", "Cargo.toml" },
}
