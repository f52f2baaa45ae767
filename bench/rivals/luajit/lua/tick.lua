-- The `tick` workload.
local add = require("checksum")
local engine = require("engine")
---@type table<string, integer>
local size = ...

local GROWTH, SAP = 1, 1

engine.declare({ stats = { { min = -1e300, max = 1e300 } }, pools = { { whole = false } }, damage = {} })

---@param instance Instance
local function again(instance) engine.apply(instance.source, instance.holder, instance.effect) end

---@param instance Instance
local function grow(instance)
  engine.gain(instance.source, instance.holder, SAP, engine.stat(instance.holder, GROWTH), 0)
end

local effects = {
  engine.effect({ lasts = 8 * 60, on_expire = again, period = 60, beat = grow }),
  engine.effect({ lasts = 10 * 60, on_expire = again, modifiers = { { stat = GROWTH, add = function() return 3 end } } }),
  engine.effect({ lasts = 50 * 60, on_expire = again }),
}
local archetype = { bases = { 2 }, pools = { 0 }, has = {}, grants = {} }

---@type Entity[]
local trees = {}
for index = 1, size.entities do trees[index] = engine.make(archetype, 0) end
for first = 1, size.stagger do
  for index = first, #trees, size.stagger do
    for _, effect in ipairs(effects) do engine.apply(trees[index], trees[index], effect) end
  end
  engine.advance(1)
end

local function run()
  for _ = 1, size.ticks do engine.advance(1) end
end

---@return number
local function checksum()
  local sum = 0.0
  for _, tree in ipairs(trees) do
    local left = 0
    for index = 1, tree.instances.count do left = left + tree.instances[index].ends - engine.now() end
    sum = add(add(add(sum, tree.pools[SAP] or 0), engine.stat(tree, GROWTH)), left)
  end
  return sum
end

return run, checksum
