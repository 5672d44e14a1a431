-- Drives `mote lsp` through Neovim's own client, which counts the columns and applies the edits.
local api = vim.api
vim.o.hidden = true
vim.fn.writefile({
  '{ "params": { "heat": { "default": 1, "description": "From *embers*" } }, "emitters": {',
  '"flame": { "vars": { "mass": 2 }, "size": "heat * mass", "on_death": [{ "emit": "ash" }] },',
  '"ash": { "color": "#ff0000", "lifetime": 2,',
  '"material": { "layers": { "burn": "builtin:noise" }, "alpha": "burn.r" } } } }',
}, 'base.json')
local child_text = { '{ "extends": "base.json", "set": { "heat": 3 },',
  '"emitters": { "ash": { "lifetime": 4 } } }' }
vim.fn.writefile(child_text, 'child.json')
vim.fn.writefile({ '{ "emitters": { "g": { "extends": "base.json", "set": { "heat": 2 } } } }' }, 'shut.json')
vim.fn.writefile({ '{ "name": "Goblin", "speed": 3, "hp": 10 }' }, 'goblin.json')

-- Later versions also offer UTF-8, and the columns below are counted in UTF-16.
local capabilities = vim.lsp.protocol.make_client_capabilities()
capabilities.general = { positionEncodings = { 'utf-16' } }

local status
local id = (vim.lsp.start or vim.lsp.start_client)({ cmd = { 'mote', 'lsp' }, root_dir = vim.fn.getcwd(),
  capabilities = capabilities,
  init_options = { profile = 'low' }, flags = { debounce_text_changes = 0 },
  handlers = { ['window/showMessage'] = function() end }, on_exit = function(code) status = code end },
  { attach = false })
local client = vim.lsp.get_client_by_id(id)
local function wait(what, done) assert(vim.wait(30000, done, 5), 'no ' .. what) end
wait('start', function() return client.initialized end)

local function open(name)
  vim.cmd('silent edit ' .. name)
  vim.lsp.buf_attach_client(0, id)
  return api.nvim_get_current_buf()
end
local function text(b) return table.concat(api.nvim_buf_get_lines(b, 0, -1, true), '\n') end
local function set(b, line) api.nvim_buf_set_lines(b, 0, -1, true, vim.split(line, '\n')) end
local function has(whole, part)
  whole = type(whole) == 'string' and whole or vim.inspect(whole)
  assert(whole:find(part, 1, true), debug.traceback(part .. ' is not in ' .. whole))
end
-- The position just after the first `part`.
local function after(b, part)
  for row, line in ipairs(api.nvim_buf_get_lines(b, 0, -1, true)) do
    local _, last = line:find(part, 1, true)
    if last then return { line = row - 1, character = select(2, vim.str_utfindex(line, last)) } end
  end
  error('no ' .. part)
end
local function ask(b, method, part, params)
  params = params or {}
  params.textDocument = { uri = vim.uri_from_bufnr(b) }
  params.position = part and after(b, part)
  params.range = part and { start = params.position, ['end'] = params.position }
  local answer = assert(client.request_sync('textDocument/' .. method, params, 30000, b))
  return answer.result or answer.err
end
local function diagnostic(b, code)
  for _, each in ipairs(vim.diagnostic.get(b)) do
    if (each.code or each.user_data.lsp.code) == code then return each end
  end
end
local function await(b, code)
  wait(code, function() return diagnostic(b, code) ~= nil end)
  return diagnostic(b, code)
end
local function apply(edit) vim.lsp.util.apply_workspace_edit(edit, 'utf-16') end

local goblin, base, child, new = open('goblin.json'), open('base.json'), open('child.json'), open('new.json')

-- Diagnostics, in the right columns, and their fixes
set(new, '{ "name": "😀é", "lifetme": 1 "release_rate": 5 }')
assert(await(new, 'unknown-key').col == text(new):find('"lifetme') - 1)
for _ = 1, 2 do apply(ask(new, 'codeAction', 'life', { context = { diagnostics = {} } })[1].edit) end
has(text(new), '"😀é", "lifetime": 1, "release_rate"')
set(new, [[{ "release_rate": 5, "blend": 'aditive' }]])
for _, action in ipairs(ask(new, 'codeAction', 'adit', { context = { diagnostics = {} } })) do
  if action.title:find('additive') then apply(action.edit) end
end
has(text(new), '"blend": "additive" }')
set(new, '{ "release_rate": 5, "size": 0,5 }')
has(ask(new, 'codeAction', '0,', { context = { diagnostics = {} } })[1].title, 'cannot hold a comma')
set(new, '{"release_rate":5,"spread":20}')
await(new, 'no-effect')
vim.lsp.util.apply_text_edits(ask(new, 'formatting'), new, 'utf-16')
has(text(new), '"release_rate": 5,')

-- Fixing on save does not wait for the lints. The image is a white dot on opaque black.
local image = assert(io.open('dot.png', 'wb'))
local png = '89504e470d0a1a0a0000000d494844520000000400000004080400000003f856f500000013494441' ..
  '5478da6360f80f850cff41009501810060d113edd43e4f540000000049454e44ae426082'
image:write((png:gsub('..', function(hex) return string.char(tonumber(hex, 16)) end)))
image:close()
set(new, '{ "release_rate": 5, "texture": "dot.png" }')
apply(ask(new, 'codeAction', '{', { context = { only = { 'source.fixAll' } } })[1].edit)
has(text(new), '"alpha": "brightness"')
set(new, '{ "release_rate": 5, "spread": 20 }')
await(new, 'no-effect')

-- The project file: on disk, and then unsaved
vim.fn.writefile({ '{ "ignore": ["no-effect"], "profiles": { "low": { "budget": { "particles": 1 } } } }' }, '.mote.json')
await(new, 'over-budget')
assert(not diagnostic(new, 'no-effect'))
local project = open('.mote.json')
set(project, '{ "ignor": [] }')
await(project, 'unknown-key')
await(new, 'no-effect')

-- Completion in a file that is still broken
for typed, label in pairs({ ['"shape": { "type": "sphere", "rad'] = 'radius', ['"blend": "'] = 'additive',
  ['"extends": "'] = 'base.json', ['"texture": "'] = 'builtin:glow', ['"size": "2 * po'] = 'power',
  ['"on_death": [{ "emit": "'] = 'spark', ['"extends": "base.json", "set": { '] = 'heat' }) do
  set(new, '{ "params": { "power": { "default": 1 } }, "emitters": { "spark": { "release_rate": 1 }, "b": { ' .. typed)
  local labels = vim.tbl_map(function(item) return (item.label:gsub('"', '')) end,
    ask(new, 'completion', '"b": { ' .. typed))
  assert(vim.tbl_contains(labels, label), label .. ' is not offered')
end
-- The line after Ctrl+X Ctrl+O, for which Neovim narrows the offers by rules of its own.
local function completed(line)
  set(new, '{ "release_rate": 5,\n' .. line .. ' \n}')
  api.nvim_set_current_buf(new)
  api.nvim_win_set_cursor(0, { 2, #line })
  local result
  vim.fn.mode = function() return 'i' end
  vim.fn.complete = function(column, items) result = line:sub(1, column - 1) .. (items[1] or { word = '' }).word end
  vim.lsp.omnifunc(1, '')
  wait('menu', function() return result ~= nil end)
  vim.fn.mode, vim.fn.complete = nil, nil
  return result
end
if vim.fn.has('nvim-0.8') == 0 then -- later versions reach the menu another way
  has(completed('"name": "😀", "ble'), '"😀", "blend": ""')
  has(completed('"texture": "builtin:glo'), '"texture": "builtin:glow')
end
set(new, '{ "release_rate": 5 // 😀\n  "size": 1\n  "ble\n}')
vim.lsp.util.apply_text_edits(ask(new, 'completion', '"ble')[1].additionalTextEdits, new, 'utf-16')
has(text(new), '"size": 1,\n')
assert(not ask(new, 'completion', '"ble')[1].additionalTextEdits)
set(new, '{ "release_rate": "clamp(1, " }')
has(ask(new, 'signatureHelp', 'clamp(1,'), 'clamp(x')

-- Hover, swatches, definitions and the outline
has(ask(child, 'hover', '"lifet').contents.value, 'It overrides `2` from `base.json:3`')
has(ask(child, 'hover', '"lifet').contents.value, '(s)')
has(ask(child, 'hover', '"as').contents.value, '`color`: `"#ff0000"` from `base.json:3`')
has(ask(base, 'hover', '"size": "he').contents.value, 'From \\*embers\\*')
assert(vim.deep_equal(ask(base, 'documentColor')[1].color, { red = 1, green = 0, blue = 0, alpha = 1 }))
has(ask(base, 'colorPresentation', '"color": ', { color = { red = 0, green = 0, blue = 1, alpha = 1 } }), '#0000ff')
assert(ask(child, 'definition', '"base.').uri == vim.uri_from_bufnr(base))
assert(vim.deep_equal(ask(child, 'definition', '"hea').range.start, after(base, '"params": { ')))
assert(ask(base, 'definition', '"emit": "a').range.start.line == 2)
assert(#ask(base, 'references', '"hea', { context = { includeDeclaration = true } }) == 4)
assert(#ask(base, 'documentHighlight', '"mas') == 2)
assert(ask(base, 'documentSymbol')[3].name == 'ash')

set(new, '{ "release_rate": 5, "vars": ["a"] }') -- its entries have no names
has(ask(new, 'hover', '"var').contents.value, '`vars`')

-- Rename, also in a file that is not open
assert(ask(base, 'prepareRename', '"hea').placeholder == 'heat')
has(ask(base, 'rename', '"mas', { newName = 'heat' }).message, 'already means')
for part, name in pairs({ ['"hea'] = 'glow', ['"mas'] = 'bulk', ['"bur'] = 'char', ['"emit": "a'] = 'soot' }) do
  apply(ask(base, 'rename', part, { newName = name }))
end
for _, part in ipairs({ '"glow * bulk"', '"char.r"', '"emit": "soot"', '"soot": {' }) do has(text(base), part) end
has(text(child), '{ "glow": 3 },\n"emitters": { "soot"')
has(text(vim.fn.bufnr('shut.json')), '"glow": 2')
set(new, '{ "params": { "x": { "default": 1 }, "v": { "default": [1, 2, 3] } }, "release_rate": "x + v. x" }')
apply(ask(new, 'rename', '{ "x', { newName = 'k' }))
has(text(new), '"k + v. x"')

-- A renamed emitter draws as before in each file that uses it, even if it has a mistake just then
local sparks = '"release_rate": 9, "variance": 1'
local users = {
  ['part.json'] = '{ "emitters": { "one": { ' .. sparks .. ' } } }',
  ['lone.json'] = '{ ' .. sparks .. ' }',
  ['pair.json'] = '{ "emitters": { "a": { "extends": "part.json" }, "b": { "extends": "part.json" } } }',
  ['deep.json'] = '{ "emitters": { "c": { "extends": "pair.json" } } }',
  ['swap.json'] = '{ "extends": "part.json", "emitters": { "one": { "extends": "lone.json" } } }' }
for name, line in pairs(users) do vim.fn.writefile({ line }, name) end
local function particles()
  local all = {}
  for name in pairs(users) do
    all[name] = vim.fn.system({ 'mote', 'simulate', name, '--time', '1' }):gsub('one', 'two')
    assert(vim.v.shell_error == 0, all[name])
  end
  return all
end
local before, part = particles(), open('part.json')
set(part, (text(part):gsub('"variance"', '"sped": 1, %0')))
apply(ask(part, 'rename', '"on', { newName = 'two' }))
set(part, (text(part):gsub('"sped": 1, ', '')))
for _, name in ipairs({ 'part.json', 'pair.json', 'deep.json', 'swap.json' }) do
  vim.fn.writefile(vim.split(text(vim.fn.bufnr(name)), '\n'), name)
end
has(text(part), '"two"')
assert(vim.deep_equal(particles(), before))

-- A rename leaves alone a dependency, and a file that is not UTF-8
vim.fn.mkdir('vendor')
vim.fn.writefile({ users['part.json'] }, 'vendor/theirs.json')
set(new, '{ "extends": "vendor/theirs.json", "emitters": { "one": { "size": 2 } } }')
has(ask(new, 'rename', '"on', { newName = 'two' }).message, 'belongs to a dependency')
vim.fn.writefile({ '{ "extends": "part.json", "emitters": { "two": { /* \233 */ "size": 2 } } }' }, 'latin.json')
has(ask(part, 'rename', '"tw', { newName = 'three' }).message, 'latin.json is not UTF-8')

-- A file that only patches its base is ours even if that cannot be found, unlike another tool's
local theirs, patch = open('theirs.json'), open('patch.json')
set(theirs, '{ "extends": "strict.json" }')
set(patch, '{ "extends": "bsae.json", "set": { "heat": 2 } }')
wait('word on the base', function() return #vim.diagnostic.get(patch) > 0 end)
has(vim.diagnostic.get(patch)[1].message, 'bsae.json')
assert(#vim.diagnostic.get(theirs) == 0)

-- The unsaved base counts, and other JSON draws no word
set(child, table.concat(child_text, '\n'))
has(await(child, 'unknown-name').message, 'no param "heat"')
assert(#vim.diagnostic.get(goblin) == 0 and not ask(goblin, 'formatting'))
client.stop()
wait('exit', function() return status ~= nil end)
assert(status == 0)
print('every feature works')
vim.cmd('qall!')
