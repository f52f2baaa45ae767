extends RefCounted
## The engine's first layer: entities, instances, stats and dice.
##
## The layers extend each other, and keep their state in columns, because a script reaches its own
## members by position but those of another object by name.

const Content := preload("content.gd")
const Effect := Content.Effect
const Kind := Content.Kind
const NONE := Content.NONE
const PREVENT := Content.PREVENT

## A stat whose modifiers have changed since the last read.
const STALE := INF
const DICE_MULTIPLIER := 6_364_136_223_846_793_005
const DICE_INCREMENT := 31

# By entity.
var alive: Array[bool]
## An entity without a team has a negative one to itself.
var teams: PackedInt32Array

# By instance.
var holders: PackedInt32Array
var stacks: PackedInt32Array
var kept: PackedFloat64Array

var _content: Content
var _effects: Array[Effect]
var _stat_count: int
var _pool_count: int
var _dice := 0

# By entity, and then by stat or pool.
var _bases: PackedFloat64Array
var _stats: PackedFloat64Array
var _pools: PackedFloat64Array
## For each stat, the instances that modify it, oldest first.
var _modifying: Array[PackedInt32Array]

# By instance.
var _effect_ids: PackedInt32Array
var _live: Array[bool]
var _ages: PackedInt64Array

## The age of the youngest instance.
var _started := 0


func _init(content: Content) -> void:
	_content = content
	_effects = content.effects
	_stat_count = content.least.size()
	_pool_count = content.whole.size()


func stat_of(entity: int, stat: int) -> float:
	var value := _stats[entity * _stat_count + stat]
	return value if value != STALE else _work_out(entity, stat)


func pool_of(entity: int, pool: int) -> float:
	return maxf(_pools[entity * _pool_count + pool], 0.0)


## PCG32 on stream 15, which RandomNumberGenerator cannot be set to.
func chance(probability: float) -> bool:
	# Only a number that is not negative may be shifted, so the sign bit is moved apart.
	var top := (_dice & 0x7fff_ffff_ffff_ffff) >> 27
	if _dice < 0:
		top |= 1 << 36
	_dice = _dice * DICE_MULTIPLIER + DICE_INCREMENT
	var bits := (top >> 18 ^ top) & 0xffff_ffff
	var turn := top >> 32
	var roll := (bits >> turn | bits << (-turn & 31)) & 0xffff_ffff
	return roll < probability * 4_294_967_296.0


func _reset_state(dice_seed: int) -> void:
	alive.clear()
	teams.clear()
	_bases.clear()
	_stats.clear()
	_pools.clear()
	_modifying.clear()
	_started = 0
	_dice = (dice_seed + DICE_INCREMENT) * DICE_MULTIPLIER + DICE_INCREMENT


func _add_entity(archetype: Content.Archetype, team: int) -> void:
	alive.append(true)
	teams.append(team if team != 0 else -alive.size())
	_bases.append_array(archetype.bases)
	_pools.append_array(archetype.pools)
	_modifying.resize(_bases.size())
	for stat in _stat_count:
		_stats.append(STALE)


func _work_out(entity: int, stat: int) -> float:
	var cell := entity * _stat_count + stat
	var sum := _bases[cell]
	var factor := 1.0
	for instance in _modifying[cell]:
		for modifier in _effects[_effect_ids[instance]].modifiers:
			if modifier.stat == stat:
				var value: float = modifier.value.call(stacks[instance])
				if modifier.operator == Content.Operator.ADD:
					sum += value
				else:
					factor += value
	_stats[cell] = clampf(sum * maxf(factor, 0.0), _content.least[stat], _content.most[stat])
	return _stats[cell]
