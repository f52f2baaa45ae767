extends RefCounted
## The battle's table, as the engine's data and closures.

enum { MAX_HEALTH, POWER, ARMOR, MAX_SHIELD, MAX_MANA }
enum { HEALTH, SHIELD, MANA }
enum { AMPLIFY = 1, MITIGATE, ABSORB }
enum { ATTACK = 1, CRITICAL = 2, BUFF = 4, DEBUFF = 8, FIRST_ELEMENT = 16 }

const Content := preload("content.gd")
const DynEngine := preload("engine.gd")
const Table := preload("../table.gd")
const Kind := Content.Kind
const Modifier := Content.Modifier
const Rule := Content.Rule
const ADD := Content.Operator.ADD
const INCREASE := Content.Operator.INCREASE
const BEFORE := Content.Phase.BEFORE
const AFTER := Content.Phase.AFTER
const COUNT := Content.Phase.COUNT
const BY_HOLDER := Content.Role.BY_HOLDER
const TO_HOLDER := Content.Role.TO_HOLDER
const TO_ALLY := Content.Role.TO_ALLY

const SECOND := 60
const BUFFS: PackedStringArray = ["Renew", "Might", "Ward", "Bubble"]
const DEBUFFS: PackedStringArray = ["Blight", "Sunder", "Expose", "Stun"]


static func from(table: Table) -> Content:
	var content := Content.new()
	content.least = [-INF, -INF, 0.0, -INF, -INF]
	content.most = [INF, INF, INF, INF, INF]
	content.pool_maxes = [MAX_HEALTH, MAX_SHIELD, MAX_MANA]
	content.whole = [true, true, true]
	content.damage = [SHIELD, HEALTH]
	for row in table.effects:
		content.effects.append(_effect(row))
	for id in table.abilities.size():
		content.abilities.append(_ability(table.abilities[id], table.aims[id]))
	for row in table.archetypes:
		content.archetypes.append(_archetype(row))
	return content


static func _archetype(row: Dictionary) -> Content.Archetype:
	var archetype := Content.Archetype.new()
	archetype.bases = row.bases + [200.0, 100.0]
	archetype.pools = [archetype.bases[MAX_HEALTH], 0.0, 100.0]
	archetype.has = row.effects
	archetype.grants = row.abilities
	return archetype


static func _effect(row: Dictionary) -> Content.Effect:
	var flat: float = row.flat
	var share: float = row.share
	var link: int = row.link
	var element := FIRST_ELEMENT << int(row.element)
	var effect := Content.Effect.new()
	if row.kind in BUFFS or row.kind in DEBUFFS:
		effect.tags = BUFF if row.kind in BUFFS else DEBUFF | element
		effect.lasts = int(row.seconds) * SECOND
	match row.kind:
		"Blight":
			effect.most_stacks = 3
			effect.per_source = true
			effect.keep = _keep_from_power(0.0, share)
			effect.period = SECOND
			effect.beat = func(engine: DynEngine, me: int, source: int, holder: int) -> void:
				engine.deal(source, holder, engine.kept[me] * engine.stacks[me], DEBUFF | element)
		"Sunder":
			effect.most_stacks = 5
			var loss := func(stacks: int) -> float: return -flat * stacks
			effect.modifiers = [Modifier.new(ARMOR, ADD, loss)]
		"Expose":
			effect.rules = [_on_damage(BEFORE, TO_HOLDER, element, _scale(1.25)).at(AMPLIFY)]
		"Stun":
			effect.rules = [Rule.new(Kind.ACTIVATE, BEFORE, BY_HOLDER, _prevent)]
		"Renew":
			effect.period = SECOND
			effect.beat = func(engine: DynEngine, _me: int, source: int, holder: int) -> void:
				engine.heal(source, holder, flat, BUFF)
		"Might":
			effect.modifiers = [Modifier.new(POWER, INCREASE, _fixed(share))]
		"Ward":
			effect.charges = 3
			effect.rules = [
				_on_damage(BEFORE, TO_HOLDER, element, _scale(0.5)).at(MITIGATE),
				_on_damage(COUNT, TO_HOLDER, element, _spend_charge),
			]
		"Bubble":
			effect.keep = _keep_from_power(flat, 1.0)
			effect.rules = [_on_damage(BEFORE, TO_HOLDER, 0, _soak).at(ABSORB)]
		"Rally":
			effect.modifiers = [Modifier.new(POWER, ADD, _fixed(flat))]
		"Dread":
			effect.modifiers = [Modifier.new(ARMOR, ADD, _fixed(-flat))]
		"Armored":
			effect.rules = [_on_damage(BEFORE, TO_HOLDER, ATTACK, _blunt).at(MITIGATE)]
		"Meditation":
			effect.period = 2 * SECOND
			effect.beat = func(engine: DynEngine, _me: int, source: int, holder: int) -> void:
				engine.gain(source, holder, MANA, flat, 0)
		"Keen":
			effect.rules = [_on_damage(BEFORE, BY_HOLDER, ATTACK, _sharpen(share)).at(AMPLIFY)]
		"Venom":
			effect.rules = [_on_damage(AFTER, BY_HOLDER, ATTACK, _poison(share, link))]
		"Thorns":
			effect.tags = element
			var thorns := Rule.new(Kind.DAMAGE, AFTER, TO_HOLDER, _prick(flat, element))
			effect.rules = [thorns.tagged(ATTACK, CRITICAL)]
		"Leech":
			effect.rules = [_on_damage(AFTER, BY_HOLDER, ATTACK, _drain(share))]
		"Banner":
			effect.aura = link
		"Menace":
			effect.aura = link
			effect.aura_group = Content.Group.ENEMIES
		"Vengeance":
			effect.rules = [Rule.new(Kind.DEATH, AFTER, TO_ALLY, _avenge(link))]
		"Defiance":
			effect.rules = [Rule.new(Kind.DEATH, BEFORE, TO_HOLDER, _defy(flat))]
		"Thrift":
			var thrift := Rule.new(Kind.COST, BEFORE, BY_HOLDER, _scale(1.0 - share))
			effect.rules = [thrift.named(MANA).tagged(element)]
		_:
			push_error("no such kind of effect: ", row.kind)
	return effect


static func _on_damage(phase: Content.Phase, roles: int, having: int, body: Callable) -> Rule:
	return Rule.new(Kind.DAMAGE, phase, roles, body).tagged(having)


static func _fixed(value: float) -> Callable:
	return func(_stacks: int) -> float: return value


static func _keep_from_power(flat: float, share: float) -> Callable:
	return func(engine: DynEngine, source: int) -> float:
		return flat + floorf(engine.stat_of(source, POWER) * share)


static func _scale(factor: float) -> Callable:
	return func(_engine: DynEngine, _me: int, _by: int, _to: int, amount: float) -> float:
		return amount * factor


static func _prevent(_engine: DynEngine, _me: int, _by: int, _to: int, _amount: float) -> float:
	return Content.PREVENT


static func _spend_charge(engine: DynEngine, me: int, _by: int, _to: int, amount: float) -> float:
	engine.spend_charge(me)
	return amount


static func _soak(engine: DynEngine, me: int, _by: int, to: int, amount: float) -> float:
	var kept := engine.kept
	var soaked := minf(ceilf(amount), kept[me])
	kept[me] -= soaked
	if kept[me] <= 0.0:
		engine.remove(to, me)
	return amount - soaked


static func _blunt(engine: DynEngine, _me: int, _by: int, to: int, amount: float) -> float:
	return amount - engine.stat_of(to, ARMOR)


static func _sharpen(chance: float) -> Callable:
	return func(engine: DynEngine, _me: int, _by: int, _to: int, amount: float) -> float:
		if not engine.chance(chance):
			return amount
		engine.heard_tags |= CRITICAL
		return amount * 1.5


static func _poison(chance: float, effect: int) -> Callable:
	return func(engine: DynEngine, _me: int, by: int, to: int, amount: float) -> float:
		if engine.chance(chance):
			engine.apply(by, to, effect)
		return amount


static func _prick(damage: float, tags: int) -> Callable:
	return func(engine: DynEngine, _me: int, by: int, to: int, amount: float) -> float:
		engine.deal(to, by, damage, tags)
		return amount


static func _drain(share: float) -> Callable:
	return func(engine: DynEngine, _me: int, by: int, _to: int, amount: float) -> float:
		engine.heal(by, by, amount * share, 0)
		return amount


static func _avenge(effect: int) -> Callable:
	return func(engine: DynEngine, me: int, _by: int, _to: int, amount: float) -> float:
		var holder := engine.holders[me]
		engine.apply(holder, holder, effect)
		return amount


static func _defy(health: float) -> Callable:
	return func(engine: DynEngine, me: int, _by: int, to: int, amount: float) -> float:
		if engine.kept[me] != 0.0:
			return amount
		engine.kept[me] = 1.0
		engine.heal(to, to, health, 0)
		return Content.PREVENT


static func _ability(row: Dictionary, aim: int) -> Content.Ability:
	var flat: float = row.flat
	var link: int = row.link
	var tags := FIRST_ELEMENT << int(row.element) | (ATTACK if aim == Table.Aim.ENEMY else 0)
	var ability := Content.Ability.new()
	ability.tags = tags
	ability.aim = aim
	ability.cost_pool = MANA
	ability.price = row.cost
	ability.cooldown = int(row.cooldown) * SECOND
	match row.kind:
		"Strike":
			ability.body = func(engine: DynEngine, actor: int, target: int) -> void:
				engine.deal(actor, target, flat + engine.stat_of(actor, POWER), tags)
		"Afflict":
			ability.body = func(engine: DynEngine, actor: int, target: int) -> void:
				engine.deal(actor, target, flat, tags)
				engine.apply(actor, target, link)
		"Execute":
			ability.body = func(engine: DynEngine, actor: int, target: int) -> void:
				var amount := flat + engine.stat_of(actor, POWER)
				if engine.pool_of(target, HEALTH) * 2.0 < engine.stat_of(target, MAX_HEALTH):
					amount *= 2.0
				engine.deal(actor, target, amount, tags)
		"Nova":
			ability.body = func(engine: DynEngine, actor: int, _target: int) -> void:
				var alive := engine.alive
				var teams := engine.teams
				var own := teams[actor]
				for foe in teams.size():
					if teams[foe] != own and alive[foe] and engine.chance(0.25):
						engine.deal(actor, foe, flat, tags)
		"Bless":
			ability.body = func(engine: DynEngine, actor: int, target: int) -> void:
				engine.apply(actor, target, link)
		"Mend":
			ability.body = func(engine: DynEngine, actor: int, target: int) -> void:
				engine.heal(actor, target, flat + engine.stat_of(actor, POWER), tags)
		"Barrier":
			ability.body = func(engine: DynEngine, actor: int, target: int) -> void:
				engine.gain(actor, target, SHIELD, flat + engine.stat_of(actor, POWER), tags)
		_:
			push_error("no such kind of ability: ", row.kind)
	return ability
