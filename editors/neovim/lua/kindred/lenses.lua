--- Neovim shows no lenses unless asked. 0.12 then keeps them current; 0.11 has to be told when.
local M = {}

local codelens = vim.lsp.codelens

function M.show(client, bufnr)
  if codelens.enable then
    return codelens.enable(true, { bufnr = bufnr })
  end
  codelens.refresh({ bufnr = bufnr })
  vim.api.nvim_create_autocmd({ 'TextChanged', 'InsertLeave' }, {
    group = vim.api.nvim_create_augroup('kindred.lenses.' .. bufnr, {}),
    buffer = bufnr,
    callback = function()
      if not client:is_stopped() then
        codelens.refresh({ bufnr = bufnr })
      end
    end,
  })
end

function M.on_refresh(err, result, context)
  if codelens.enable then
    return vim.lsp.handlers[context.method](err, result, context)
  end
  local client = vim.lsp.get_client_by_id(context.client_id)
  for bufnr in pairs(client and client.attached_buffers or {}) do
    codelens.refresh({ bufnr = bufnr })
  end
  return vim.NIL
end

return M
