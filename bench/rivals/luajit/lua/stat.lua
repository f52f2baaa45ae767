-- The `stat` workload.
local add = require("checksum")
local engine = require("engine")
---@type table<string, integer>
local size = ...

local POWER = 1

engine.declare({ stats = { { min = -1e300, max = 1e300 } }, pools = {}, damage = {} })

local strength = engine.effect({ modifiers = { { stat = POWER, add = function() return 25 end } } })
local archetype = { bases = { 100 }, pools = {}, has = {}, grants = {} }

---@type Entity[]
local heroes = {}
for index = 1, size.entities do heroes[index] = engine.make(archetype, 0) end
local checksum = 0.0

local function run()
  local with, without = 0, 0
  for _ = 1, size.rounds do
    for index = 1, #heroes do
      local hero = heroes[index]
      engine.apply(hero, hero, strength)
      with = with + engine.stat(hero, POWER)
      engine.remove(hero, hero, strength)
      without = without + engine.stat(hero, POWER)
    end
  end
  checksum = add(add(checksum, with), without)
end

return run, function() return checksum end
