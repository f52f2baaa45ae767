-- A designer's session in a real Neovim, against the real server. `editors/check` runs it.

local function eventually(what, test)
  assert(vim.wait(30000, test, 20), "gave up waiting for " .. what)
end

local function line(buffer, number)
  return vim.api.nvim_buf_get_lines(buffer, number - 1, number, true)[1]
end

local function session()
  local folder = vim.fn.tempname() .. "/règles 魔"
  vim.fn.mkdir(folder, "p")
  local function open(name, lines)
    vim.fn.writefile(lines, folder .. "/" .. name)
    vim.cmd.edit(vim.fn.fnameescape(folder .. "/" .. name))
    return vim.api.nvim_get_current_buf()
  end

  local journal = open("books.ledger", { "2024/03/01 Baker", "    Expenses:Food  4.20" })
  assert(vim.bo[journal].filetype == "ledger", "a journal keeps its type")

  local catalog = open("game.ledger", { "# Magic.", "pool 魔力 max 50", "archetype Mage", "      full 魔力 Mnaa" })
  assert(vim.bo[catalog].filetype == "ledger-catalog" and vim.bo[catalog].commentstring == "# %s", "a catalog's type and options")
  assert(vim.fn.synIDattr(vim.fn.synID(2, 1, 1), "name") == "ledgerRulesDeclaration", "colours")
  eventually("an error", function()
    return #vim.diagnostic.get(catalog) == 1
  end)
  local mistake = vim.diagnostic.get(catalog)[1]
  assert(line(catalog, 4):sub(mistake.col + 1, mistake.end_col) == "Mnaa", "the error's place")

  vim.api.nvim_buf_set_lines(catalog, 3, 4, true, { "      full   魔力" })
  eventually("the error to go", function()
    return #vim.diagnostic.get(catalog) == 0
  end)
  vim.lsp.buf.format({ timeout_ms = 30000 })
  assert(line(catalog, 3) == "" and line(catalog, 5) == "  full 魔力", "formatting")

  local play = open("game.play", { "catalog game.ledger", 'play "Full"', "  make é Mage", "  expect é.魔力 = 50" })
  assert(vim.bo[play].filetype == "ledger-play", "a play's type")
  eventually("the server", function()
    return #vim.lsp.get_clients({ bufnr = play }) == 1
  end)
  vim.fn.search("魔力")
  vim.lsp.buf.rename("Mana")
  eventually("the rename", function()
    return line(play, 4) == "  expect é.Mana = 50" and line(catalog, 2) == "pool Mana max 50"
  end)
  -- Neovim holds edits back for a moment, but sends a buffer's own before a request about it.
  vim.lsp.buf_request_sync(catalog, "textDocument/documentSymbol", {
    textDocument = vim.lsp.util.make_text_document_params(catalog),
  }, 30000)
  vim.lsp.buf.definition()
  eventually("the jump", function()
    return vim.api.nvim_get_current_buf() == catalog and vim.fn.line(".") == 2
  end)
end

local passed, failure = xpcall(session, debug.traceback)
io.write("\n", passed and "Neovim: the session passed" or failure, "\n")
vim.cmd(passed and "quitall!" or "cquit")
