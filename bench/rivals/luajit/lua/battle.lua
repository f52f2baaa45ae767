-- The `battle` workload: content made from the shared table, and the same turns as `workloads::battle::Battles`.
local add = require("checksum")
local bor = require("bit").bor
local chance = require("dice").chance
local engine = require("engine")
local apply, deal, gain, heal, stat = engine.apply, engine.deal, engine.gain, engine.heal, engine.stat
local ceil, floor, min = math.ceil, math.floor, math.min
---@type table<string, integer>, table[], table[], table[]
local size, effect_rows, ability_rows, archetype_rows = ...

local MAX_HEALTH, POWER, ARMOR, MAX_SHIELD, MAX_MANA = 1, 2, 3, 4, 5
local HEALTH, SHIELD, MANA = 1, 2, 3
local AMPLIFY, MITIGATE, ABSORB = 1, 2, 3
local ATTACK, CRITICAL, BUFF, DEBUFF, FIRST_ELEMENT = 1, 2, 4, 8, 16
local BEFORE_DAMAGE, AFTER_DAMAGE = engine.BEFORE + engine.DAMAGE, engine.AFTER + engine.DAMAGE

local unbounded = { min = -1e300, max = 1e300 }
engine.declare({
  stats = { unbounded, unbounded, { min = 0, max = 1e300 }, unbounded, unbounded },
  pools = { { max = MAX_HEALTH, whole = true }, { max = MAX_SHIELD, whole = true }, { max = MAX_MANA, whole = true } },
  damage = { SHIELD, HEALTH },
})

---@type Effect[], Ability[], Archetype[]
local effects, abilities, archetypes = {}, {}, {}

---@param row table
---@return Effect
local function effect(row)
  local kind, flat, share, link = row.kind, row.flat, row.share, effects[row.link]
  local element, lasts = FIRST_ELEMENT * 2 ^ row.element, row.seconds * 60
  ---@cast element integer
  local debuff = DEBUFF + element
  if kind == "Blight" then
    return {
      tags = debuff, lasts = lasts, stacks = 3, per_source = true, period = 60,
      keep = function(self) return floor(stat(self.source, POWER) * share) end,
      beat = function(self) deal(self.source, self.holder, self.kept * self.stacks, debuff) end,
    }
  elseif kind == "Sunder" then
    local loss = { stat = ARMOR, add = function(self) return -flat * self.stacks end }
    return { tags = debuff, lasts = lasts, stacks = 5, modifiers = { loss } }
  elseif kind == "Expose" then
    return { tags = debuff, lasts = lasts, rules = { {
      on = BEFORE_DAMAGE, to = "holder", having = element, stage = AMPLIFY,
      run = function(_, damage) damage.amount = damage.amount * 1.25 end,
    } } }
  elseif kind == "Stun" then
    return { tags = debuff, lasts = lasts, rules = { {
      on = engine.BEFORE + engine.ACTIVATE, by = "holder", run = function(_, act) act.prevented = true end,
    } } }
  elseif kind == "Renew" then
    return { tags = BUFF, lasts = lasts, period = 60, beat = function(self) heal(self.source, self.holder, flat, BUFF) end }
  elseif kind == "Might" then
    return { tags = BUFF, lasts = lasts, modifiers = { { stat = POWER, increase = function() return share end } } }
  elseif kind == "Ward" then
    return { tags = BUFF, lasts = lasts, charges = 3, rules = { {
      on = BEFORE_DAMAGE, to = "holder", having = element, stage = MITIGATE,
      run = function(_, damage) damage.amount = damage.amount * 0.5 end,
    }, {
      on = engine.COUNT + engine.DAMAGE, to = "holder", having = element, run = engine.spend_charge,
    } } }
  elseif kind == "Bubble" then
    local function keep(self) return flat + floor(stat(self.source, POWER)) end
    return { tags = BUFF, lasts = lasts, keep = keep, rules = { {
      on = BEFORE_DAMAGE, to = "holder", stage = ABSORB,
      run = function(self, damage)
        local soaked = min(ceil(damage.amount), self.kept)
        damage.amount, self.kept = damage.amount - soaked, self.kept - soaked
        if self.kept <= 0 then engine.remove_instance(self.holder, self) end
      end,
    } } }
  elseif kind == "Rally" then
    return { modifiers = { { stat = POWER, add = function() return flat end } } }
  elseif kind == "Dread" then
    return { modifiers = { { stat = ARMOR, add = function() return -flat end } } }
  elseif kind == "Armored" then
    return { rules = { {
      on = BEFORE_DAMAGE, to = "holder", having = ATTACK, stage = MITIGATE,
      run = function(self, damage) damage.amount = damage.amount - stat(self.holder, ARMOR) end,
    } } }
  elseif kind == "Meditation" then
    return { period = 120, beat = function(self) gain(self.source, self.holder, MANA, flat, 0) end }
  elseif kind == "Keen" then
    return { rules = { {
      on = BEFORE_DAMAGE, by = "holder", having = ATTACK, stage = AMPLIFY,
      run = function(_, damage)
        if chance(share) then damage.amount, damage.tags = damage.amount * 1.5, bor(damage.tags, CRITICAL) end
      end,
    } } }
  elseif kind == "Venom" then
    return { rules = { {
      on = AFTER_DAMAGE, by = "holder", having = ATTACK,
      run = function(self, damage)
        if chance(share) then apply(self.holder, damage.target, link) end
      end,
    } } }
  elseif kind == "Thorns" then
    return { tags = element, rules = { {
      on = AFTER_DAMAGE, to = "holder", having = ATTACK, without = CRITICAL,
      run = function(self, damage) deal(self.holder, damage.actor, flat, element) end,
    } } }
  elseif kind == "Leech" then
    return { rules = { {
      on = AFTER_DAMAGE, by = "holder", having = ATTACK,
      run = function(self, damage) heal(self.holder, self.holder, damage.amount * share, 0) end,
    } } }
  elseif kind == "Banner" or kind == "Menace" then
    return { aura = link, aura_to_team = kind == "Banner" }
  elseif kind == "Vengeance" then
    return { rules = { {
      on = engine.AFTER + engine.DEATH, to = "ally", run = function(self) apply(self.holder, self.holder, link) end,
    } } }
  elseif kind == "Defiance" then
    return { rules = { {
      on = engine.BEFORE + engine.DEATH, to = "holder",
      run = function(self, death)
        if self.kept == 0 then
          self.kept = 1
          heal(self.holder, self.holder, flat, 0)
          death.prevented = true
        end
      end,
    } } }
  end
  assert(kind == "Thrift", kind)
  return { rules = { {
    on = engine.BEFORE + engine.COST, name = MANA, by = "holder", having = element,
    run = function(_, cost) cost.amount = cost.amount * (1 - share) end,
  } } }
end

---@param row table
---@return Ability
local function ability(row)
  local flat, link, entities = row.flat, effects[row.link], engine.entities
  local tags = FIRST_ELEMENT * 2 ^ row.element + (row.aim == "enemy" and ATTACK or 0)
  ---@cast tags integer
  ---@type table<string, fun(actor: Entity, target: Entity)>
  local bodies = {
    Strike = function(actor, target) deal(actor, target, flat + stat(actor, POWER), tags) end,
    Afflict = function(actor, target)
      deal(actor, target, flat, tags)
      apply(actor, target, link)
    end,
    Execute = function(actor, target)
      local times = target.pools[HEALTH] * 2 < stat(target, MAX_HEALTH) and 2 or 1
      deal(actor, target, times * (flat + stat(actor, POWER)), tags)
    end,
    Nova = function(actor)
      for index = 1, entities.count do
        local foe = entities[index]
        if foe.alive and not engine.same_team(actor, foe) and chance(0.25) then deal(actor, foe, flat, tags) end
      end
    end,
    Bless = function(actor, target) apply(actor, target, link) end,
    Mend = function(actor, target) heal(actor, target, flat + stat(actor, POWER), tags) end,
    Barrier = function(actor, target) gain(actor, target, SHIELD, flat + stat(actor, POWER), tags) end,
  }
  local cooldown = row.cooldown > 0 and row.cooldown * 60 or nil
  return { tags = tags, aim = row.aim, pool = MANA, price = row.cost, cooldown = cooldown, body = bodies[row.kind] }
end

for index, row in ipairs(effect_rows) do effects[index] = engine.effect(effect(row)) end
for index, row in ipairs(ability_rows) do abilities[index] = ability(row) end
for index, row in ipairs(archetype_rows) do
  local health, has, grants = row.bases[MAX_HEALTH], {}, {}
  for place, id in ipairs(row.effects) do has[place] = effects[id] end
  for place, id in ipairs(row.abilities) do grants[place] = abilities[id] end
  local bases = { health, row.bases[POWER], row.bases[ARMOR], 200, 100 }
  archetypes[index] = { bases = bases, pools = { health, 0, 100 }, has = has, grants = grants }
end

local TEAM, SLOTS, TICKS_A_TURN = size.team, size.slots, size.ticks_a_turn
local fighters, choice, checksum = engine.entities, 1, 0.0
---@type Ability[][]
local grants = {}

---@return integer
local function choose()
  choice = choice * 48271 % 2147483647
  return choice
end

-- The first living fighter of a side, looking round it from `start`.
---@type fun(side: integer, start: integer): Entity?
local function living(side, start)
  for place = start, start + TEAM - 1 do
    local fighter = fighters[side * TEAM + (place < TEAM and place or place - TEAM) + 1]
    if fighter.alive then return fighter end
  end
  return nil
end

local function run()
  engine.reset(choose())
  for index = 1, 2 * TEAM do
    local archetype = archetypes[choose() % #archetypes + 1]
    engine.make(archetype, index <= TEAM and 1 or 2)
    grants[index] = archetype.grants
  end
  local turns, done = 0, 0
  while true do
    local side = choose() % 2
    local fighter = living(side, floor(choice / 8) % TEAM)
    if not fighter then break end
    local chosen = grants[fighter.birth + 1][floor(choice / 2) % SLOTS + 1]
    local target = chosen.aim == "own" and fighter
      or living(chosen.aim == "ally" and side or 1 - side, floor(choice / 256) % TEAM)
    if not target then break end
    if engine.act(fighter, chosen, target) then done = done + 1 end
    turns = turns + 1
    engine.advance(TICKS_A_TURN)
  end
  checksum = add(add(checksum, turns), done)
  for index = 1, 2 * TEAM do
    for pool = HEALTH, MANA do checksum = add(checksum, fighters[index].pools[pool] or 0) end
  end
end

return run, function() return checksum end
