vim.api.nvim_create_user_command('Kindred', function(call)
  require('kindred.commands').dispatch(call.fargs)
end, {
  nargs = '+',
  desc = 'Find similar and re-implemented Java',
  complete = function(prefix, line)
    return line:match('Kindred%s+%S*$') and require('kindred.commands').complete(prefix) or {}
  end,
})

vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup('kindred', {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'kindred' then
      require('kindred.lenses').show(client, event.buf)
    end
  end,
})
