--- `:Kindred`, and the commands behind lenses and code actions.
local kindred = require('kindred')
local show = require('kindred.show')

local M = {}

local presenters = {
  ['kindred.existing'] = show.jump,
  ['kindred.compare'] = show.diff,
  ['kindred.explain'] = show.text,
  ['kindred.dismiss'] = function() end,
  ['kindred.cancel'] = function() end,
  ['kindred.tune'] = function()
    kindred.notify('tuning in the background. :Kindred cancel stops it.')
  end,
}

local function at_cursor(client)
  local params = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return { { uri = params.textDocument.uri, position = params.position } }
end

local function nothing()
  return {}
end

local arguments = {
  similar = at_cursor,
  explain = at_cursor,
  existing = at_cursor,
  compare = at_cursor,
  dismiss = at_cursor,
  findings = nothing,
  topics = nothing,
  tune = nothing,
  cancel = nothing,
  search = function(_, words)
    local text = #words > 0 and table.concat(words, ' ') or vim.fn.input('Search code for: ')
    return text ~= '' and { { text = text } } or nil
  end,
}

function M.run(command, bufnr)
  local client = kindred.client(bufnr)
  local params = { command = command.command, arguments = command.arguments }
  client:request('workspace/executeCommand', params, function(err, listings)
    if err then
      return kindred.notify(err.message, vim.log.levels.WARN)
    end
    local present = presenters[command.command] or show.quickfix
    present(listings, client.offset_encoding)
  end, bufnr)
end

function M.complete(prefix)
  local names = vim.tbl_filter(function(name)
    return vim.startswith(name, prefix)
  end, vim.tbl_keys(arguments))
  table.sort(names)
  return names
end

function M.dispatch(words)
  local name, client = table.remove(words, 1), kindred.client(0)
  if not arguments[name] then
    return kindred.notify('use one of ' .. table.concat(M.complete(''), ', ') .. '.', vim.log.levels.ERROR)
  elseif not client then
    return kindred.notify('no server is running. Open a Java file, or see :checkhealth kindred.', vim.log.levels.ERROR)
  end
  local given = arguments[name](client, words)
  if given then
    M.run({ command = 'kindred.' .. name, arguments = given }, 0)
  end
end

return M
