extends "rules.gd"
## The engine's third layer: how instances start, stack and end, and the auras that give them.

enum Origin { APPLIED, ARCHETYPE, AURA }

const WHEEL_SLOTS := 4_096
const WHEEL_MASK := WHEEL_SLOTS - 1

var _now := 0
## By entity: its instances, oldest first.
var _held: Array[PackedInt32Array]

# By instance.
var _sources: PackedInt32Array
var _origins: PackedByteArray
var _charges: PackedInt32Array
var _next_beats: PackedInt64Array
var _ends: PackedInt64Array

var _free: PackedInt32Array
## Instances that have ended but that a running block may still read.
var _ended: PackedInt32Array
var _auras: PackedInt32Array
## The instances that auras give, by `entity << 32 | effect`.
var _given: Dictionary[int, int]

# A timer is never cancelled: it lapses if its instance has ended or has another deadline.
var _beat_wheel: Array[PackedInt32Array]
var _end_wheel: Array[PackedInt32Array]


func _init(content: Content) -> void:
	super(content)
	_beat_wheel.resize(WHEEL_SLOTS)
	_end_wheel.resize(WHEEL_SLOTS)


func apply(source: int, holder: int, id: int) -> void:
	if not alive[holder]:
		return
	var effect := _effects[id]
	var tags := effect.tags
	var lasts := effect.lasts
	var began := _started
	if _listening[Kind.APPLY]:
		var ticks := _dispatch(Kind.APPLY, id, source, holder, tags, lasts, began)
		if ticks == PREVENT or (lasts and ticks < 0.5):
			return
		tags = _final_tags
		lasts = int(ticks + 0.5) if lasts else 0
	var found := NONE
	for held in _held[holder]:
		if _effect_ids[held] == id and _origins[held] != Origin.AURA:
			if not effect.per_source or _sources[held] == source:
				found = held
				break
	if found == NONE:
		_start(id, source, holder, Origin.APPLIED, lasts)
	else:
		_sources[found] = source
		stacks[found] = mini(stacks[found] + 1, effect.most_stacks)
		_refresh(found, effect, lasts)
		for modifier in effect.modifiers:
			_stats[holder * _stat_count + modifier.stat] = STALE
	if _concluding[Kind.APPLY]:
		_conclude(Kind.APPLY, id, source, holder, tags, lasts, began)


func remove(actor: int, instance: int) -> void:
	if _live[instance]:
		_detach(instance)
		if _concluding[Kind.REMOVE]:
			_announce_removal(actor, instance)


func spend_charge(instance: int) -> void:
	_charges[instance] -= 1
	if _charges[instance] == 0:
		remove(holders[instance], instance)


func _reset_effects() -> void:
	for held in _held:
		_free.append_array(held)
	_live.fill(false)
	_held.clear()
	_auras.clear()
	_given.clear()


func _start(id: int, source: int, holder: int, origin: Origin, lasts: int) -> int:
	if not _free:
		_find_room()
	var instance := _free[-1]
	_free.resize(_free.size() - 1)
	var effect := _effects[id]
	_started += 1
	holders[instance] = holder
	stacks[instance] = 1
	kept[instance] = 0.0
	_effect_ids[instance] = id
	_live[instance] = true
	_ages[instance] = _started
	_sources[instance] = source
	_origins[instance] = origin
	_next_beats[instance] = 0
	_ends[instance] = 0
	_held[holder].append(instance)
	_refresh(instance, effect, lasts)
	for modifier in effect.modifiers:
		var cell := holder * _stat_count + modifier.stat
		_stats[cell] = STALE
		if instance not in _modifying[cell]:
			_modifying[cell].append(instance)
	for rule in effect.rules:
		_listen(instance, holder, rule)
	if effect.period:
		_next_beats[instance] = _now + effect.period
		_beat_wheel[_next_beats[instance] & WHEEL_MASK].append(instance)
	if effect.aura != NONE:
		_auras.append(instance)
		for entity in alive.size():
			_give_aura(instance, entity)
	return instance


func _find_room() -> void:
	if _depth == 0 and _ended:
		_free.append_array(_ended)
		_ended.clear()
		return
	_free.append(holders.size())
	holders.append(0)
	stacks.append(0)
	kept.append(0.0)
	_effect_ids.append(0)
	_live.append(false)
	_ages.append(0)
	_sources.append(0)
	_origins.append(0)
	_charges.append(0)
	_next_beats.append(0)
	_ends.append(0)


func _refresh(instance: int, effect: Effect, lasts: int) -> void:
	_charges[instance] = effect.charges
	if effect.keep:
		kept[instance] = effect.keep.call(self, _sources[instance])
	if lasts:
		_ends[instance] = _now + lasts
		_end_wheel[(_now + lasts) & WHEEL_MASK].append(instance)


func _detach(instance: int) -> void:
	var holder := holders[instance]
	var effect := _effects[_effect_ids[instance]]
	_live[instance] = false
	_held[holder].remove_at(_held[holder].find(instance))
	for modifier in effect.modifiers:
		var cell := holder * _stat_count + modifier.stat
		_stats[cell] = STALE
		var place := _modifying[cell].find(instance)
		if place >= 0:
			_modifying[cell].remove_at(place)
	for rule in effect.rules:
		_stop_listening(instance, holder, rule)
	if _origins[instance] == Origin.AURA:
		_given.erase(holder << 32 | _effect_ids[instance])
	if effect.aura != NONE and instance in _auras:
		_lapse_aura(instance)
	_ended.append(instance)


func _announce_removal(actor: int, instance: int) -> void:
	var id := _effect_ids[instance]
	if alive[holders[instance]]:
		_conclude(Kind.REMOVE, id, actor, holders[instance], _effects[id].tags, 0.0, _started)


## An instance that auras give uses its charges to count them.
func _give_aura(aura: int, entity: int) -> void:
	var effect := _effects[_effect_ids[aura]]
	var holder := holders[aura]
	var in_group := (teams[holder] == teams[entity]) == (effect.aura_group == Content.Group.TEAM)
	if in_group and (alive[entity] or entity == holder):
		var key := entity << 32 | effect.aura
		if key in _given:
			_charges[_given[key]] += 1
		else:
			_given[key] = _start(effect.aura, holder, entity, Origin.AURA, 0)


func _lapse_aura(aura: int) -> void:
	_auras.remove_at(_auras.find(aura))
	var effect := _effects[_effect_ids[aura]]
	var holder := holders[aura]
	var to_team := effect.aura_group == Content.Group.TEAM
	for entity in alive.size():
		if (teams[holder] == teams[entity]) == to_team and (alive[entity] or entity == holder):
			var given: int = _given.get(entity << 32 | effect.aura, NONE)
			if given != NONE:
				_charges[given] -= 1
				if _charges[given] < 0:
					_detach(given)
