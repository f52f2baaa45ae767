extends "time.gd"
## A general engine whose effects are data and closures.
## This last layer has making, acts, damage, healing, gains and death.

const Aim := preload("../table.gd").Aim
const NEVER := 1 << 62

var _abilities: Array[Content.Ability]
var _ability_count: int
var _pool_maxes: PackedInt32Array
var _whole: Array[bool]
var _damage_pools: PackedInt32Array
var _life: int
## By entity and then by ability: when it is ready, which is NEVER unless it is granted.
var _ready_at: PackedInt64Array
var _none_granted: PackedInt64Array
var _dying: Array[bool]


func _init(content: Content) -> void:
	super(content)
	_abilities = content.abilities
	_ability_count = _abilities.size()
	_pool_maxes = content.pool_maxes
	_whole = content.whole
	_damage_pools = content.damage
	_life = content.damage[-1]
	_none_granted.resize(_ability_count)
	_none_granted.fill(NEVER)


## Empties the world. Timers of ended instances lapse by themselves.
func reset(dice_seed: int) -> void:
	_reset_state(dice_seed)
	_reset_rules()
	_reset_effects()
	_ready_at.clear()
	_dying.clear()


## Makes an entity. Team 0 is none.
func make(archetype_id: int, team: int) -> int:
	var archetype := _content.archetypes[archetype_id]
	var entity := alive.size()
	_add_entity(archetype, team)
	_listeners.resize((entity + 1) * CHANNELS)
	_held.resize(entity + 1)
	_dormant.append(false)
	_dying.append(false)
	_ready_at.append_array(_none_granted)
	for ability in archetype.grants:
		_ready_at[entity * _ability_count + ability] = 0
	for place in _auras.size():
		_give_aura(_auras[place], entity)
	for effect in archetype.has:
		_start(effect, entity, entity, Origin.ARCHETYPE, _effects[effect].lasts)
	if _concluding[Kind.MAKE]:
		_conclude(Kind.MAKE, 0, entity, entity, 0, 0.0, _started)
	return entity


## Tries an act, and tells whether it was done.
func act(actor: int, id: int, target: int) -> bool:
	if _ready_at[actor * _ability_count + id] > _now or not alive[actor] or not alive[target]:
		return false
	var ability := _abilities[id]
	var aim := ability.aim
	if actor != target if aim == Aim.OWN else (teams[actor] == teams[target]) != (aim == Aim.ALLY):
		return false
	var tags := ability.tags
	var began := _started
	if _listening[Kind.ACTIVATE]:
		if _dispatch(Kind.ACTIVATE, id, actor, target, tags, 0.0, began) == PREVENT:
			return false
	var pool := ability.cost_pool
	if pool != NONE and not _pay(actor, pool, ability.price, tags):
		return false
	var cooldown := ability.cooldown
	if cooldown:
		if _listening[Kind.COOLDOWN] or _concluding[Kind.COOLDOWN]:
			_propose_cooldown(actor, id, cooldown, tags)
		else:
			_ready_at[actor * _ability_count + id] = _now + cooldown
	ability.body.call(self, actor, target)
	if _concluding[Kind.ACTIVATE]:
		_conclude(Kind.ACTIVATE, id, actor, target, tags, 0.0, began)
	return true


func deal(actor: int, target: int, amount: float, tags: int) -> void:
	var row := target * _pool_count
	if not alive[target] or _pools[row + _life] < 0.0:
		return
	var began := _started
	if amount < 0.0:
		amount = 0.0
	if _listening[Kind.DAMAGE]:
		amount = _dispatch(Kind.DAMAGE, 0, actor, target, tags, amount, began)
		if amount == PREVENT or not alive[target]:
			return
		tags = _final_tags
	if _whole[_life]:
		amount = floorf(amount)
	var left := amount
	for pool in _damage_pools:
		var held := _pools[row + pool]
		if held > 0.0:
			var taken := minf(left, held)
			_pools[row + pool] = held - taken
			left -= taken
	# This is _conclude, less a call on the hottest path.
	if _listening[Kind.DAMAGE + AFTER]:
		_dispatch(Kind.DAMAGE + AFTER, 0, actor, target, tags, amount - left, began)
		tags = _final_tags
	if _listening[Kind.DAMAGE + COUNT]:
		_dispatch(Kind.DAMAGE + COUNT, 0, actor, target, tags, amount - left, began)
	if _pools[row + _life] <= 0.0:
		_kill(actor, target, tags)


func heal(actor: int, target: int, amount: float, tags: int) -> void:
	gain(actor, target, _life, amount, tags, Kind.HEAL)


func gain(actor: int, target: int, pool: int, amount: float, tags: int, kind := Kind.GAIN) -> void:
	var cell := target * _pool_count + pool
	if not alive[target] or _pools[cell] < 0.0:
		return
	var began := _started
	if amount < 0.0:
		amount = 0.0
	if _listening[kind]:
		amount = _dispatch(kind, pool, actor, target, tags, amount, began)
		if amount == PREVENT or not alive[target]:
			return
		tags = _final_tags
	var most := INF
	var stat := _pool_maxes[pool]
	if stat != NONE:
		most = _stats[target * _stat_count + stat]
		if most == STALE:
			most = _work_out(target, stat)
	var held := _pools[cell]
	_pools[cell] = maxf(minf(held + (floorf(amount) if _whole[pool] else amount), most), 0.0)
	if _concluding[kind]:
		_conclude(kind, pool, actor, target, tags, _pools[cell] - held, began)


## Tells whether the actor could afford it.
func _pay(actor: int, pool: int, price: float, tags: int) -> bool:
	var began := _started
	if _listening[Kind.COST]:
		price = _dispatch(Kind.COST, pool, actor, actor, tags, price, began)
		if price == PREVENT:
			return true
	if _whole[pool]:
		price = floorf(price)
	var cell := actor * _pool_count + pool
	if _pools[cell] < price:
		return false
	_pools[cell] -= price
	if _concluding[Kind.COST]:
		_conclude(Kind.COST, pool, actor, actor, tags, price, began)
	return true


func _propose_cooldown(actor: int, id: int, cooldown: int, tags: int) -> void:
	var began := _started
	var ticks := _dispatch(Kind.COOLDOWN, id, actor, actor, tags, cooldown, began)
	if ticks != PREVENT:
		_ready_at[actor * _ability_count + id] = _now + int(ticks + 0.5)
		_conclude(Kind.COOLDOWN, id, actor, actor, tags, ticks, began)


func _kill(actor: int, target: int, tags: int) -> void:
	if not alive[target] or _dying[target]:
		return
	_dying[target] = true
	var began := _started
	if _dispatch(Kind.DEATH, 0, actor, target, tags, 0.0, began) != PREVENT:
		alive[target] = false
		for instance in _held[target].duplicate():
			if instance in _auras:
				_lapse_aura(instance)
		_conclude(Kind.DEATH, 0, actor, target, tags, 0.0, began)
		for instance in _held[target].duplicate():
			if _live[instance] and _origins[instance] != Origin.ARCHETYPE:
				_detach(instance)
		_dormant[target] = true
	_dying[target] = false
