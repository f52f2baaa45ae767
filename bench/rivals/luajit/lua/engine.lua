-- A general rules engine, of the same design as the `dyn` rival. It knows no workload.
--
-- It is one module with one world, because LuaJIT reaches locals and upvalues fastest. Instances and
-- happenings are pooled, so the steady state makes no garbage, and the hot paths call nothing
-- that the JIT cannot compile.
local bit = require("bit")
local dice = require("dice")
local wheel = require("wheel")
local band, bor, bxor, floor, max, min = bit.band, bit.bor, bit.bxor, math.floor, math.max, math.min

-- A channel is a kind plus a phase.
local BEFORE, AFTER, COUNT = 0, 1, 2
local ACTIVATE, COST, COOLDOWN, DAMAGE, HEAL, GAIN, APPLY, REMOVE, MAKE, DEATH = 1, 4, 7, 10, 13, 16, 19, 22, 25, 28
local CHANNELS = DEATH + COUNT
local MAX_DEPTH = 64
-- In place of a stat whose modifiers have changed since the last read.
local STALE = -math.huge

local engine = {
  BEFORE = BEFORE, AFTER = AFTER, COUNT = COUNT,
  ACTIVATE = ACTIVATE, COST = COST, DAMAGE = DAMAGE, DEATH = DEATH,
}

---@type Stat[], Pool[], integer[], integer
local stats, pools, damage_pools, life = {}, {}, {}, 0
---@type List<Entity>, List<Instance>
local entities, auras = { count = 0 }, { count = 0 }
-- An ended instance may still be read by a running block, so it is not free at once.
---@type List<Instance>, List<Instance>
local free, ended = { count = 0 }, { count = 0 }
-- For each channel: how many rules listen in the whole world, and the holder of each wide rule.
---@type integer[], List<Entity>[]
local listening, watchers = {}, {}
---@type Instance[], Rule[], Happening[]
local queued_instances, queued_rules, happenings = {}, {}, {}
local beats, endings = wheel.new(), wheel.new()
local now, started, depth, queued, open = 0, 0, 0, 0, 0

---@generic T
---@param list List<T>
---@param item T
local function push(list, item)
  local count = list.count + 1
  list.count, list[count] = count, item
end

---@generic T
---@param list List<T>
---@param item T Must be in the list.
local function drop(list, item)
  local count = list.count
  local moved = list[count]
  list.count = count - 1
  while moved ~= item do
    count = count - 1
    moved, list[count] = list[count], moved
  end
end

---@type fun(one: Entity, other: Entity): boolean
local function same_team(one, other)
  return one == other or (one.team ~= 0 and one.team == other.team)
end

-- Stats and pools

---@type fun(entity: Entity, id: integer): number
local function stat(entity, id)
  local value = entity.stats[id]
  if value ~= STALE then return value end
  local sum, factor, held = entity.bases[id], 1, entity.instances
  for index = 1, held.count do
    local modifiers = held[index].effect.modifiers
    if modifiers then
      for place = 1, #modifiers do
        local modifier = modifiers[place]
        if modifier.stat == id then
          if modifier.add then sum = sum + modifier.add(held[index]) else factor = factor + modifier.increase(held[index]) end
        end
      end
    end
  end
  value = min(max(sum * max(factor, 0), stats[id].min), stats[id].max)
  entity.stats[id] = value
  return value
end

---@param instance Instance
local function forget_stats(instance)
  local modifiers = instance.effect.modifiers
  if not modifiers then return end
  for place = 1, #modifiers do
    instance.holder.stats[modifiers[place].stat] = STALE
  end
end

---@type fun(entity: Entity, pool: integer, value: number): number
local function set_pool(entity, pool, value)
  local old, bound = entity.pools[pool], pools[pool].max
  if not old then return 0 end
  value = max(bound and min(value, stat(entity, bound)) or value, 0)
  entity.pools[pool] = value
  return value - old
end

---@type fun(pool: integer, amount: number): number
local function rounded(pool, amount)
  return pools[pool].whole and floor(amount) or amount
end

-- Who hears a happening

-- Takes a record from the pool. Its caller gives it back by lowering `open`.
---@type fun(kind: integer, name: integer|Effect|Ability, actor: Entity, target: Entity, tags: integer, amount: number): Happening
local function begin(kind, name, actor, target, tags, amount)
  open = open + 1
  local happening = happenings[open]
  happening.kind, happening.name, happening.actor, happening.target = kind, name, actor, target
  happening.tags, happening.amount, happening.prevented, happening.began = tags, max(amount, 0), false, started
  return happening
end

---@type fun(who: Who?, entity: Entity, holder: Entity): boolean
local function is(who, entity, holder)
  if who == "holder" then return entity == holder end
  return who == "anyone" or (entity ~= holder and same_team(entity, holder))
end

-- Queues one holder's rules, keeping the queue after `base` in the order of the stages.
---@type fun(holder: Entity, channel: integer, happening: Happening, base: integer)
local function enqueue(holder, channel, happening, base)
  local listeners = holder.listeners[channel]
  if not listeners then return end
  for index = 1, listeners.count, 2 do
    local instance, rule = listeners[index], listeners[index + 1]
    if is(rule.by, happening.actor, holder) and is(rule.to, happening.target, holder)
      and (not rule.name or rule.name == happening.name) and instance.age <= happening.began then
      local place = queued
      while place > base and queued_rules[place].stage > rule.stage do
        queued_instances[place + 1], queued_rules[place + 1] = queued_instances[place], queued_rules[place]
        place = place - 1
      end
      queued_instances[place + 1], queued_rules[place + 1], queued = instance, rule, queued + 1
    end
  end
end

---@type fun(channel: integer, happening: Happening)
local function dispatch(channel, happening)
  if depth >= MAX_DEPTH then return end
  local base, actor, target, wide = queued, happening.actor, happening.target, watchers[channel]
  enqueue(actor, channel, happening, base)
  if target ~= actor then enqueue(target, channel, happening, base) end
  for index = 1, wide.count do
    local holder = wide[index]
    if holder ~= actor and holder ~= target and holder ~= wide[index - 1] then
      enqueue(holder, channel, happening, base)
    end
  end
  depth = depth + 1
  for index = base + 1, queued do
    local instance, rule = queued_instances[index], queued_rules[index]
    local own = rule.bit --[[@as integer]]
    -- An earlier rule may have changed the tags, or ended this instance.
    if band(happening.tags, rule.mask --[[@as integer]]) == rule.having and instance.live
      and band(instance.running, own) == 0 and not instance.holder.dormant then
      instance.running = bor(instance.running, own)
      rule.run(instance, happening)
      instance.running = bxor(instance.running, own)
      happening.amount = max(happening.amount, 0)
      if happening.prevented then break end
    end
  end
  depth, queued = depth - 1, base
end

-- Runs the `before` rules, and tells whether the happening goes ahead.
---@type fun(happening: Happening): boolean
local function propose(happening)
  if listening[happening.kind] > 0 then dispatch(happening.kind, happening) end
  return not happening.prevented
end

-- Runs the `after` rules, then lets effects count the happening.
---@param happening Happening
local function conclude(happening)
  local kind = happening.kind
  if listening[kind + AFTER] > 0 then dispatch(kind + AFTER, happening) end
  if listening[kind + COUNT] > 0 then dispatch(kind + COUNT, happening) end
end

---@type fun(instance: Instance, rule: Rule)
local function listen(instance, rule)
  local holder, channel = instance.holder, rule.on
  local listeners = holder.listeners[channel] or { count = 0 }
  local count = listeners.count
  holder.listeners[channel] = listeners
  listeners[count + 1], listeners[count + 2], listeners.count = instance, rule, count + 2
  listening[channel] = listening[channel] + 1
  if rule.wide then
    local wide = watchers[channel]
    local place = wide.count
    while place > 0 and wide[place].birth > holder.birth do
      wide[place + 1], place = wide[place], place - 1
    end
    wide[place + 1], wide.count = holder, wide.count + 1
  end
end

---@type fun(instance: Instance, rule: Rule)
local function stop_listening(instance, rule)
  local listeners = instance.holder.listeners[rule.on] --[[@as Listeners]]
  local count = listeners.count - 2
  local place = count + 1
  while listeners[place] ~= instance do place = place - 2 end
  for index = place, count do listeners[index] = listeners[index + 2] end
  listeners.count, listening[rule.on] = count, listening[rule.on] - 1
  if rule.wide then drop(watchers[rule.on], instance.holder) end
end

-- Instances and auras

---@type fun(holder: Entity, effect: Effect, given: boolean, source: Entity|false?): Instance?
local function find(holder, effect, given, source)
  local held = holder.instances
  for index = 1, held.count do
    local instance = held[index]
    if instance.effect == effect and (instance.origin == "aura") == given and (not source or instance.source == source) then
      return instance
    end
  end
  return nil
end

---@type fun(instance: Instance, lasts: integer?)
local function refresh(instance, lasts)
  local effect = instance.effect
  instance.charges = effect.charges or 0
  if effect.keep then instance.kept = effect.keep(instance) end
  if lasts then
    instance.ends = now + lasts
    wheel.set(endings, now + lasts, instance)
  end
  forget_stats(instance)
end

---@param instance Instance
local function set_beat(instance)
  instance.beats = now + instance.effect.period
  wheel.set(beats, instance.beats, instance)
end

---@type fun(aura: Instance, entity: Entity): boolean
local function reaches(aura, entity)
  return same_team(aura.holder, entity) == aura.effect.aura_to_team and (entity.alive or entity == aura.holder)
end

local function recycle()
  for index = 1, ended.count do push(free, ended[index]) end
  ended.count = 0
end

---@type fun(aura: Instance, entity: Entity)
local give_aura

---@type fun(effect: Effect, source: Entity, holder: Entity, origin: "applied"|"archetype"|"aura", lasts: integer?)
local function start(effect, source, holder, origin, lasts)
  if free.count == 0 and depth == 0 then free, ended = ended, free end
  started = started + 1
  local order, instance = holder.birth * 2 ^ 36 + started, free[free.count]
  if instance then
    free.count = free.count - 1
    instance.effect, instance.holder, instance.source, instance.origin = effect, holder, source, origin
    instance.live, instance.age, instance.order, instance.stacks = true, started, order, 1
    instance.kept, instance.beats, instance.ends = 0, 0, 0
  else
    instance = {
      effect = effect, holder = holder, source = source, origin = origin, live = true, age = started, order = order,
      stacks = 1, kept = 0, charges = 0, beats = 0, ends = 0, running = 0,
    }
  end
  push(holder.instances, instance)
  refresh(instance, lasts)
  local rules = effect.rules
  if rules then
    for place = 1, #rules do listen(instance, rules[place]) end
  end
  if effect.period then set_beat(instance) end
  if effect.aura then
    push(auras, instance)
    for index = 1, entities.count do give_aura(instance, entities[index]) end
  end
end

give_aura = function(aura, entity)
  if not reaches(aura, entity) then return end
  local effect = aura.effect.aura --[[@as Effect]]
  local given = find(entity, effect, true)
  if given then given.charges = given.charges + 1 else start(effect, aura.holder, entity, "aura") end
end

---@type fun(aura: Instance)
local lapse_aura

---@param instance Instance
local function detach(instance)
  instance.live = false
  drop(instance.holder.instances, instance)
  forget_stats(instance)
  local rules = instance.effect.rules
  if rules then
    for place = 1, #rules do stop_listening(instance, rules[place]) end
  end
  if instance.effect.aura and instance.holder.alive then lapse_aura(instance) end
  push(ended, instance)
end

lapse_aura = function(aura)
  drop(auras, aura)
  for index = 1, entities.count do
    local given = reaches(aura, entities[index]) and find(entities[index], aura.effect.aura --[[@as Effect]], true)
    if given then
      if given.charges > 0 then given.charges = given.charges - 1 else detach(given) end
    end
  end
end

---@type fun(actor: Entity, instance: Instance)
local function announce_removal(actor, instance)
  if not instance.holder.alive then return end
  conclude(begin(REMOVE, instance.effect, actor, instance.holder, instance.effect.tags or 0, 0))
  open = open - 1
end

-- Runs what follows the running out of an instance that has been detached.
---@param instance Instance
local function run_out(instance)
  if instance.effect.on_expire then instance.effect.on_expire(instance) end
  announce_removal(instance.holder, instance)
end

---@param instance Instance
function engine.spend_charge(instance)
  instance.charges = instance.charges - 1
  if instance.charges == 0 then
    detach(instance)
    run_out(instance)
  end
end

---@type fun(source: Entity, holder: Entity, effect: Effect)
function engine.apply(source, holder, effect)
  if not holder.alive then return end
  local apply = begin(APPLY, effect, source, holder, effect.tags or 0, effect.lasts or 0)
  local goes_ahead = propose(apply)
  local lasts = effect.lasts and floor(apply.amount + 0.5)
  if goes_ahead and lasts ~= 0 then
    local instance = find(holder, effect, false, effect.per_source and source)
    if instance then
      instance.source, instance.stacks = source, min(instance.stacks + 1, effect.stacks or 1)
      refresh(instance, lasts)
    else
      start(effect, source, holder, "applied", lasts)
    end
    conclude(apply)
  end
  open = open - 1
end

---@type fun(actor: Entity, instance: Instance)
function engine.remove_instance(actor, instance)
  if not instance.live then return end
  detach(instance)
  announce_removal(actor, instance)
end

---@type fun(actor: Entity, holder: Entity, effect: Effect)
function engine.remove(actor, holder, effect)
  local began, instance = started, find(holder, effect, false)
  while instance and instance.age <= began do
    engine.remove_instance(actor, instance)
    instance = effect.per_source and find(holder, effect, false) or nil
  end
end

-- Acts, damage, healing, gains and death

---@type fun(actor: Entity, target: Entity, tags: integer)
local function kill(actor, target, tags)
  if not target.alive or target.dying then return end
  target.dying = true
  local death, held = begin(DEATH, 0, actor, target, tags, 0), target.instances
  if propose(death) then
    target.alive = false
    for index = auras.count, 1, -1 do
      if auras[index].holder == target then lapse_aura(auras[index]) end
    end
    conclude(death)
    local index = 1
    while index <= held.count do
      if held[index].origin == "archetype" then index = index + 1 else detach(held[index]) end
    end
    target.dormant = true
  end
  target.dying, open = false, open - 1
end

---@type fun(actor: Entity, target: Entity, amount: number, tags: integer)
function engine.deal(actor, target, amount, tags)
  local held = target.pools
  if not (target.alive and held[life]) then return end
  local damage = begin(DAMAGE, 0, actor, target, tags, amount)
  if propose(damage) and target.alive then
    local whole = rounded(life, damage.amount)
    local left = whole
    for index = 1, #damage_pools do
      local value = held[damage_pools[index]]
      if value then
        local taken = min(left, value)
        held[damage_pools[index]], left = value - taken, left - taken
      end
    end
    damage.amount = whole - left
    conclude(damage)
    if held[life] <= 0 then kill(actor, target, damage.tags) end
  end
  open = open - 1
end

---@type fun(kind: integer, pool: integer, actor: Entity, target: Entity, amount: number, tags: integer)
local function raise_pool(kind, pool, actor, target, amount, tags)
  if not (target.alive and target.pools[pool]) then return end
  local happening = begin(kind, pool, actor, target, tags, amount)
  if propose(happening) and target.alive then
    happening.amount = set_pool(target, pool, target.pools[pool] + rounded(pool, happening.amount))
    conclude(happening)
  end
  open = open - 1
end

---@type fun(actor: Entity, target: Entity, amount: number, tags: integer)
function engine.heal(actor, target, amount, tags)
  raise_pool(HEAL, life, actor, target, amount, tags)
end

---@type fun(actor: Entity, target: Entity, pool: integer, amount: number, tags: integer)
function engine.gain(actor, target, pool, amount, tags)
  raise_pool(GAIN, pool, actor, target, amount, tags)
end

---@type fun(actor: Entity, ability: Ability): boolean
local function pay(actor, ability)
  local pool, paid = ability.pool, true
  if not pool then return true end
  local cost = begin(COST, pool, actor, actor, ability.tags, ability.price or 0)
  if propose(cost) then
    cost.amount = rounded(pool, cost.amount)
    paid = (actor.pools[pool] or -1) >= cost.amount
    if paid then
      actor.pools[pool] = actor.pools[pool] - cost.amount
      conclude(cost)
    end
  end
  open = open - 1
  return paid
end

-- Tries an act, and tells whether it was done.
---@type fun(actor: Entity, ability: Ability, target: Entity): boolean
function engine.act(actor, ability, target)
  local ready, aim = actor.ready[ability], ability.aim
  if not (actor.alive and ready and target.alive and ready <= now) then return false end
  if same_team(actor, target) == (aim == "enemy") or (aim == "own" and actor ~= target) then return false end
  local activate = begin(ACTIVATE, ability, actor, target, ability.tags, 0)
  local done = propose(activate) and pay(actor, ability)
  if done then
    if ability.cooldown then
      local cooldown = begin(COOLDOWN, ability, actor, actor, ability.tags, ability.cooldown)
      if propose(cooldown) then
        actor.ready[ability] = now + floor(cooldown.amount + 0.5)
        conclude(cooldown)
      end
      open = open - 1
    end
    ability.body(actor, target)
    conclude(activate)
  end
  open = open - 1
  return done
end

-- Time

local function run_beats()
  local due, count = wheel.collect(beats, now, "beats")
  for index = 1, count do
    local instance = due[index]
    if instance.live and instance.beats == now and instance.holder.alive then
      instance.effect.beat(instance)
      set_beat(instance)
    end
  end
end

-- One holder's instances all go before any of their blocks runs.
local function run_endings()
  local due, count = wheel.collect(endings, now, "ends")
  local gone = 0
  for index = 1, count do
    local instance = due[index]
    if instance.live and instance.ends == now then
      detach(instance)
      gone = gone + 1
      due[gone] = instance
    end
    if index == count or due[index + 1].holder ~= instance.holder then
      for place = 1, gone do run_out(due[place]) end
      gone = 0
    end
  end
end

---@param ticks integer
function engine.advance(ticks)
  for _ = 1, ticks do
    recycle()
    now, depth = now + 1, depth + 1
    run_beats()
    run_endings()
    depth = depth - 1
  end
end

---@return integer
function engine.now() return now end

-- Content and the world

-- Fills in what a definition's rules leave out.
---@param effect Effect
---@return Effect
function engine.effect(effect)
  for place, rule in ipairs(effect.rules or {}) do
    rule.by, rule.to, rule.name = rule.by or "anyone", rule.to or "anyone", rule.name or false
    rule.having, rule.stage = rule.having or 0, rule.stage or 0
    rule.mask, rule.bit = bor(rule.having, rule.without or 0), bit.lshift(1, place - 1)
    rule.wide = rule.by ~= "holder" and rule.to ~= "holder"
  end
  return effect
end

-- Empties the world but keeps its pools of tables. Timers of ended instances lapse by themselves.
---@param seed integer
function engine.reset(seed)
  for index = 1, entities.count do
    local held = entities[index].instances
    for place = 1, held.count do
      held[place].live = false
      push(free, held[place])
    end
  end
  entities.count, auras.count = 0, 0
  for channel = 1, CHANNELS do listening[channel], watchers[channel] = 0, { count = 0 } end
  dice.seed(seed)
end

---@param content { stats: Stat[], pools: Pool[], damage: integer[] } The last of `damage` is the life pool.
function engine.declare(content)
  stats, pools, damage_pools, life = content.stats, content.pools, content.damage, content.damage[#content.damage] or 0
  ---@diagnostic disable-next-line: missing-fields
  for place = 1, 4 * MAX_DEPTH do happenings[place] = {} end
  engine.reset(0)
end

-- Makes an entity. Team 0 is none.
---@type fun(archetype: Archetype, team: integer): Entity
function engine.make(archetype, team)
  ---@type Entity
  local entity = {
    birth = entities.count, team = team, alive = true, dying = false, dormant = false, bases = archetype.bases,
    stats = {}, pools = {}, ready = {}, instances = { count = 0 }, listeners = {},
  }
  for id = 1, #stats do entity.stats[id] = STALE end
  for pool = 1, #pools do entity.pools[pool] = archetype.pools[pool] end
  for channel = 1, CHANNELS do entity.listeners[channel] = false end
  for _, ability in ipairs(archetype.grants) do entity.ready[ability] = 0 end
  push(entities, entity)
  for index = 1, auras.count do give_aura(auras[index], entity) end
  for _, effect in ipairs(archetype.has) do start(effect, entity, entity, "archetype", effect.lasts) end
  conclude(begin(MAKE, 0, entity, entity, 0, 0))
  open = open - 1
  return entity
end

engine.entities, engine.same_team, engine.stat, engine.set_pool = entities, same_team, stat, set_pool

return engine
