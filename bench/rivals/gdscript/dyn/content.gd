extends RefCounted
## What a game hands to the engine. Definitions name each other by position.

## A kind plus a phase is a channel.
enum Kind {
	ACTIVATE = 0,
	COST = 3,
	COOLDOWN = 6,
	DAMAGE = 9,
	HEAL = 12,
	GAIN = 15,
	APPLY = 18,
	REMOVE = 21,
	MAKE = 24,
	DEATH = 27,
}
enum Phase { BEFORE, AFTER, COUNT }
## How a happening's actor and target stand to a rule's holder.
enum Role { BY_HOLDER = 1, TO_HOLDER = 2, BY_ALLY = 4, TO_ALLY = 8 }
enum Operator { ADD, INCREASE }
enum Group { TEAM, ENEMIES }

const CHANNELS := Kind.DEATH + 3
const NONE := -1
## What a rule returns, in place of an amount, to stop the happening.
const PREVENT := -INF

## The least and the most of each stat.
var least: PackedFloat64Array
var most: PackedFloat64Array
## For each pool, the stat that is its max or NONE, and whether it holds whole amounts.
var pool_maxes: PackedInt32Array
var whole: Array[bool]
## The pools that damage drains. The last is the life pool.
var damage: PackedInt32Array
var effects: Array[Effect]
var abilities: Array[Ability]
var archetypes: Array[Archetype]


class Effect:
	var tags := 0
	## In ticks, or 0 for ever.
	var lasts := 0
	## How many happenings it lasts, as counted by a rule that spends them.
	var charges := 0
	var most_stacks := 1
	var per_source := false
	## (engine, source) -> float: the kept value, worked out on each application.
	var keep: Callable
	var modifiers: Array[Modifier]
	var rules: Array[Rule]
	## The ticks between beats, or 0 for none.
	var period := 0
	## (engine, instance, source, holder)
	var beat: Callable
	## The effect that it gives to a group.
	var aura := NONE
	var aura_group := Group.TEAM


class Modifier:
	var stat: int
	var operator: Operator
	## (stacks) -> float
	var value: Callable

	func _init(of_stat: int, by_operator: Operator, of_value: Callable) -> void:
		stat = of_stat
		operator = by_operator
		value = of_value


class Rule:
	var channel: int
	## The roles that it asks for.
	var needs: int
	## (engine, instance, actor, target, amount) -> float: the new amount, or PREVENT.
	var body: Callable
	## The pool, effect or ability that the happening must be about.
	var about := NONE
	var having := 0
	var without := 0
	var stage := 0
	## Set by the engine: the bits of a listener that are the same for every instance.
	var listener := 0

	func _init(kind: Kind, phase: Phase, roles: int, does: Callable) -> void:
		channel = kind + phase
		needs = roles
		body = does

	func named(name: int) -> Rule:
		about = name
		return self

	func tagged(with_tags: int, without_tags := 0) -> Rule:
		having = with_tags
		without = without_tags
		return self

	func at(a_stage: int) -> Rule:
		stage = a_stage
		return self


class Ability:
	var tags := 0
	var aim := 0
	var cost_pool := NONE
	var price := 0.0
	## In ticks, or 0 for none.
	var cooldown := 0
	## (engine, actor, target)
	var body: Callable


class Archetype:
	var bases: PackedFloat64Array
	## What each pool starts at, or less than 0 if the entity lacks it.
	var pools: PackedFloat64Array
	var has: PackedInt32Array
	var grants: PackedInt32Array
