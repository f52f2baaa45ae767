---@meta
-- The shapes of the engine's tables. This file is never run.

---@class Stat
---@field min number
---@field max number

---@class Pool
---@field max integer? The stat that is its max.
---@field whole boolean

---@class Modifier
---@field stat integer
---@field add (fun(instance: Instance): number)?
---@field increase (fun(instance: Instance): number)?

---@alias Who "holder"|"ally"|"anyone"

---@class Rule
---@field on integer The channel: a kind of happening plus a phase.
---@field run fun(instance: Instance, happening: Happening)
---@field name (integer|Effect|Ability|false)? What the happening must be about.
---@field by Who?
---@field to Who?
---@field having integer?
---@field without integer?
---@field stage integer?
---@field mask integer? The tags that it tests, filled in by `engine.effect`, as are the next two.
---@field bit integer?
---@field wide boolean? Whether it can hear a happening that its holder has no part in.

---@class Effect
---@field tags integer?
---@field lasts integer?
---@field charges integer? How many happenings it lasts, as counted by a rule that runs `spend_charge`.
---@field stacks integer?
---@field per_source boolean?
---@field keep (fun(instance: Instance): number)?
---@field modifiers Modifier[]?
---@field rules Rule[]?
---@field period integer?
---@field beat fun(instance: Instance)?
---@field on_expire fun(instance: Instance)?
---@field aura Effect?
---@field aura_to_team boolean? Otherwise the aura reaches enemies.

---@class Ability
---@field tags integer
---@field aim "enemy"|"ally"|"own"
---@field pool integer?
---@field price number?
---@field cooldown integer?
---@field body fun(actor: Entity, target: Entity)

---@class Archetype
---@field bases number[]
---@field pools (number|false)[] What each pool starts at, if the entity has it.
---@field has Effect[]
---@field grants Ability[]

---@class List<T>: { [integer]: T, count: integer }

---@class Entity
---@field birth integer
---@field team integer
---@field alive boolean
---@field dying boolean
---@field dormant boolean Dead, with its effects ended: those of its archetype stay but do nothing.
---@field bases number[]
---@field stats number[]
---@field pools (number|false)[]
---@field ready table<Ability, integer> When each granted ability is ready.
---@field instances List<Instance> Oldest first.
---@field listeners (Listeners|false)[] By channel.

---@class Listeners
---@field count integer
---@field [integer] any An instance, then its rule, and so on.

---@class Instance
---@field effect Effect
---@field holder Entity
---@field source Entity
---@field origin "applied"|"archetype"|"aura"
---@field live boolean
---@field age integer
---@field order number By holder, then by age.
---@field stacks integer
---@field kept number
---@field charges integer For an instance that auras give, how many more than one do.
---@field beats integer
---@field ends integer
---@field running integer A bit for each of its rules that is running.

---@class Happening
---@field kind integer
---@field name integer|Effect|Ability
---@field actor Entity
---@field target Entity
---@field tags integer
---@field amount number
---@field prevented boolean
---@field began integer The age of the youngest instance that can hear it.
