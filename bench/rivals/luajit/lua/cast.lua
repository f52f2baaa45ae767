-- The `cast` workload.
local add = require("checksum")
local engine = require("engine")
---@type table<string, integer>
local size = ...

local MAX_HEALTH, MAX_MANA, DISCOUNT = 1, 2, 3
local HEALTH, MANA = 1, 2
local SPELL = 1

local unbounded = { min = -1e300, max = 1e300 }
engine.declare({
  stats = { unbounded, unbounded, { min = -1e300, max = 0.75 } },
  pools = { { max = MAX_HEALTH, whole = false }, { max = MAX_MANA, whole = false } },
  damage = { HEALTH },
})

---@type fun(stage: integer, run: fun(instance: Instance, cost: Happening)): Rule
local function on_spell_cost(stage, run)
  return { on = engine.BEFORE + engine.COST, name = MANA, by = "holder", having = SPELL, stage = stage, run = run }
end

---@type fun(seconds: integer, rule: Rule): Effect
local function next_cast(seconds, rule)
  local spend = { on = engine.COUNT + engine.ACTIVATE, by = "holder", having = SPELL, run = engine.spend_charge }
  return engine.effect({ lasts = seconds * 60, charges = 1, rules = { rule, spend } })
end

---@type fun(share: number): Effect
local function discount(share)
  return engine.effect({ modifiers = { { stat = DISCOUNT, add = function() return share end } } })
end

local thrifty = engine.effect({
  rules = { on_spell_cost(1, function(_, cost) cost.amount = cost.amount * (1 - engine.stat(cost.actor, DISCOUNT)) end) },
})
local clarity = next_cast(15, on_spell_cost(3, function(_, cost) cost.amount = 0 end))
local preparation = next_cast(10, on_spell_cost(2, function(_, cost) cost.amount = cost.amount - 20 end))
---@type Ability
local bolt = {
  tags = SPELL, aim = "enemy", pool = MANA, price = 40,
  body = function(actor, target) engine.deal(actor, target, 30, SPELL) end,
}
local mage = {
  bases = { 100, size.mana, 0 }, pools = { 100, size.mana },
  has = { thrifty, discount(0.125), discount(0.25) }, grants = { bolt },
}

---@type Entity[]
local casters = {}
for index = 1, size.casters do casters[index] = engine.make(mage, 0) end
local dummy = engine.make({ bases = { size.health, 0, 0 }, pools = { size.health, false }, has = {}, grants = {} }, 0)
local checksum = 0.0

local function run()
  local done, mana = 0, 0
  for round = 1, size.rounds do
    local free, cut = round % size.free_every == 0, round % size.cut_every == 0
    for index = 1, #casters do
      local caster = casters[index]
      if free then engine.apply(caster, caster, clarity) end
      if cut then engine.apply(caster, caster, preparation) end
      if engine.act(caster, bolt, dummy) then done = done + 1 end
    end
    engine.advance(1)
  end
  for index = 1, #casters do
    mana = mana + casters[index].pools[MANA]
    engine.set_pool(casters[index], MANA, size.mana)
  end
  checksum = add(add(add(checksum, done), mana), dummy.pools[HEALTH] or 0)
  engine.set_pool(dummy, HEALTH, size.health)
end

return run, function() return checksum end
