-- What a user would do in the repository that neovim.ts writes.

---@param what string
---@param holds fun(): boolean
local function expect(what, holds)
  assert(vim.wait(30000, holds), 'not seen: ' .. what)
  io.write('ok: ', what, '\n')
end

---@param path string
---@param pattern string
local function visit(path, pattern)
  vim.cmd.edit(path)
  expect('the server attaches to ' .. path, function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
  assert(vim.fn.search(pattern, 'cw') > 0)
end

visit('roles/web/tasks/main.yml', 'restart')
local tasks = vim.api.nvim_get_current_buf()
local column = vim.api.nvim_win_get_cursor(0)[2]
expect('a diagnostic, at the cursor', function()
  local first = vim.diagnostic.get(tasks)[1]
  return first ~= nil and first.code == 'ansible/missing-handler' and first.col == column
end)

vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, 'Fix') end })
expect('its fix, which clears it unsaved', function()
  return vim.endswith(vim.fn.getline(1), 'notify: Restart nginx }') and #vim.diagnostic.get(tasks) == 0
end)

vim.fn.search('Restart', 'cw')
vim.lsp.buf.definition()
expect('the definition of the handler', function()
  return vim.endswith(vim.api.nvim_buf_get_name(0), 'handlers/main.yml') and vim.fn.line('.') == 2
end)

visit('hosts', 'port')
visit('roles/web/templates/a.j2', 'port')
vim.lsp.buf.hover()
expect("the variable's value", function()
  local window = vim.b.lsp_floating_preview
  return window ~= nil and table.concat(vim.fn.getbufline(vim.fn.winbufnr(window), 1, '$')):find('`8080` on `web1`') ~= nil
end)

vim.fn.writefile({ 'port: [' }, 'roles/web/handlers/more.yml')
expect('a change on disk, in a file that is not open', function()
  return #vim.diagnostic.get(vim.fn.bufadd('roles/web/handlers/more.yml')) > 0
end)
