-- Neovim gives `*.ledger` to the accounting tool. A journal, whose entries start with dates, keeps that.

---@param buffer integer?
---@return string
local function catalog_or_journal(_, buffer)
  local lines = buffer and vim.api.nvim_buf_get_lines(buffer, 0, 500, false) or {}
  for _, line in ipairs(lines) do
    if line:match("^%d+[-/.]%d+[-/.]%d+") then
      return "ledger"
    end
  end
  return "ledger-catalog"
end

vim.filetype.add({ extension = { ledger = catalog_or_journal, play = "ledger-play" } })
