local M = {}

local health = vim.health

local function check_command(cmd)
  if type(cmd) ~= 'table' then
    return health.info('`cmd` is a function, so it was not checked')
  elseif vim.fn.executable(cmd[1]) == 0 then
    return health.error(('`%s` is not executable'):format(cmd[1]), 'See :help kindred-setup')
  end
  local probe = vim.list_slice(cmd, 1, math.max(vim.fn.index(cmd, 'server'), 1))
  local result = vim.system(vim.list_extend(probe, { '--version' }), { text = true }):wait(30000)
  if result.code == 0 then
    health.ok(('%s (%s)'):format(vim.trim(result.stdout), vim.fn.exepath(cmd[1])))
  else
    health.error(('`%s` failed: %s'):format(table.concat(probe, ' '), vim.trim(result.stderr)))
  end
end

function M.check()
  health.start('Kindred')
  if vim.fn.has('nvim-0.11') == 0 then
    return health.error('Neovim 0.11 or later is needed')
  end
  check_command(vim.lsp.config.kindred.cmd)
  local clients = vim.lsp.get_clients({ name = 'kindred' })
  for _, client in ipairs(clients) do
    health.ok('Running in ' .. (client.root_dir or 'no folder, on open files alone'))
  end
  if #clients == 0 then
    health.warn('No server is running', "Call vim.lsp.enable('kindred') and open a Java file")
  end
  local status = require('kindred').status()
  if status and status.problem then
    health.error(status.problem)
  end
  if vim.fn.has('linux') == 1 and vim.fn.executable('inotifywait') == 0 then
    health.info('With inotify-tools installed, Neovim watches a large project at less cost')
  end
  health.info('Log: ' .. vim.lsp.log.get_filename())
end

return M
