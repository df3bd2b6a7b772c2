-- Uses crdcheck through Neovim's own LSP client, and prints what it saw as JSON.
local PATIENCE = 60000
local seen = {}

local function wait(what, condition)
  assert(vim.wait(PATIENCE, condition, 20), 'timed out waiting for ' .. what)
end

local function marked(buffer)
  wait('a diagnostic', function() return #vim.diagnostic.get(buffer) == 1 end)
  local d = vim.diagnostic.get(buffer)[1]
  return vim.api.nvim_buf_get_text(buffer, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
end

vim.cmd.edit('widget.yaml')
local widget = vim.api.nvim_get_current_buf()
seen.marked = marked(widget)
local client = vim.lsp.get_clients({ name = 'crdcheck' })[1]
seen.encoding = client.offset_encoding

local function ask(method, word)
  assert(vim.fn.search(word, 'cw') > 0)
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return client:request_sync('textDocument/' .. method, params, PATIENCE, 0).result
end

vim.fn.search('taem')
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find('team') ~= nil end })
wait('the fix', function() return #vim.diagnostic.get(widget) == 0 end)
vim.cmd('silent write')

seen.hover = ask('hover', 'team').contents.value
seen.completions = vim.tbl_map(function(item) return item.label end, ask('completion', 'small').items)

vim.fn.search('size', 'cw')
vim.lsp.buf.definition()
wait('the jump', function() return vim.api.nvim_get_current_buf() ~= widget end)
seen.definition = { vim.fn.expand('%:t'), vim.fn.expand('<cword>') }

wait('cost hints', function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0 end)
seen.hints = vim.tbl_map(function(hint) return hint.inlay_hint.label end, vim.lsp.inlay_hint.get({ bufnr = 0 }))

vim.cmd('silent %s/small/tiny/')
seen.markedAfterEditOfCrd = marked(widget)
vim.cmd('bdelete!')
wait('the saved CRD to count again', function() return #vim.diagnostic.get(widget) == 0 end)

vim.fn.delete('crds/crd.yaml')
seen.markedAfterChangeOnDisk = marked(widget)

io.stdout:write(vim.json.encode(seen))
