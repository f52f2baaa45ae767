extends "state.gd"
## The engine's second layer: who hears a happening, and in what order.
##
## A happening is a list of arguments, since an object would cost more than most rules do. A call
## costs much too, so callers look at [member _listening] or [member _concluding] first.

const Role := Content.Role
const AFTER := Content.Phase.AFTER
const COUNT := Content.Phase.COUNT
const CHANNELS := Content.CHANNELS
const MAX_DEPTH := 64
const HOLDER_ROLES := Role.BY_HOLDER | Role.TO_HOLDER
const ALL_ROLES := 15

# A listener is one number: from the top a stage, an instance, a rule, and the roles that it needs.
const STAGE_SHIFT := 56
const INSTANCE_SHIFT := 32
const RULE_SHIFT := 4
const ID_MASK := 0xff_ffff

## The tags of the happening that a rule is hearing. The rule may add to them.
var heard_tags := 0

## The tags with which the last dispatch ended.
var _final_tags := 0
var _depth := 0
## By channel: how many rules listen, in the whole world.
var _listening: PackedInt32Array
## By kind: how many of those hear it afterwards or count it.
var _concluding: PackedInt32Array
## By channel: the holder of each rule that can hear what its holder has no part in, in order.
var _watchers: Array[PackedInt32Array]
## By entity, and then by channel.
var _listeners: Array[PackedInt64Array]
## By entity: dead, with its effects ended. Those of its archetype stay but do nothing.
var _dormant: Array[bool]
## The listeners that are about to hear the happenings under way, up to [member _queued].
var _queue: PackedInt64Array
var _queued := 0
## By depth: the listener that is running.
var _running: PackedInt64Array

# By rule.
var _bodies: Array[Callable]
var _abouts: PackedInt32Array
var _tags_read: PackedInt64Array
var _tags_wanted: PackedInt64Array


func _init(content: Content) -> void:
	super(content)
	_listening.resize(CHANNELS)
	_concluding.resize(CHANNELS)
	_watchers.resize(CHANNELS)
	_running.resize(MAX_DEPTH)
	for effect in _effects:
		for rule in effect.rules:
			rule.listener = rule.stage << STAGE_SHIFT | _bodies.size() << RULE_SHIFT | rule.needs
			_bodies.append(rule.body)
			_abouts.append(rule.about)
			_tags_read.append(rule.having | rule.without)
			_tags_wanted.append(rule.having)


func _reset_rules() -> void:
	_listening.fill(0)
	_concluding.fill(0)
	_listeners.clear()
	_dormant.clear()
	for watchers in _watchers:
		watchers.clear()


func _listen(instance: int, holder: int, rule: Content.Rule) -> void:
	var channel := rule.channel
	_listeners[holder * CHANNELS + channel].append(rule.listener | instance << INSTANCE_SHIFT)
	_listening[channel] += 1
	if channel % 3:
		_concluding[channel - channel % 3] += 1
	if not rule.needs & HOLDER_ROLES:
		_watchers[channel].insert(_watchers[channel].bsearch(holder), holder)


func _stop_listening(instance: int, holder: int, rule: Content.Rule) -> void:
	var channel := rule.channel
	var listeners := _listeners[holder * CHANNELS + channel]
	listeners.remove_at(listeners.find(rule.listener | instance << INSTANCE_SHIFT))
	_listening[channel] -= 1
	if channel % 3:
		_concluding[channel - channel % 3] -= 1
	if not rule.needs & HOLDER_ROLES:
		_watchers[channel].remove_at(_watchers[channel].bsearch(holder))


## Runs the `after` rules, then lets effects count the happening.
func _conclude(
	kind: int, about: int, actor: int, target: int, tags: int, amount: float, began: int
) -> void:
	_final_tags = tags
	if _listening[kind + AFTER]:
		_dispatch(kind + AFTER, about, actor, target, tags, amount, began)
	if _listening[kind + COUNT]:
		_dispatch(kind + COUNT, about, actor, target, _final_tags, amount, began)


## Returns the amount that the rules leave, or PREVENT.
## No instance younger than [param began] hears it.
func _dispatch(
	channel: int, about: int, actor: int, target: int, tags: int, amount: float, began: int
) -> float:
	var first := _queued
	var listeners := _listeners[actor * CHANNELS + channel]
	if actor == target:
		if listeners:
			_enqueue(listeners, HOLDER_ROLES, first)
	else:
		var allied := teams[actor] == teams[target]
		if listeners:
			_enqueue(listeners, Role.BY_HOLDER | Role.TO_ALLY if allied else Role.BY_HOLDER, first)
		listeners = _listeners[target * CHANNELS + channel]
		if listeners:
			_enqueue(listeners, Role.TO_HOLDER | Role.BY_ALLY if allied else Role.TO_HOLDER, first)
	if _watchers[channel]:
		_enqueue_watchers(channel, actor, target, first)
	if _queued == first or _depth >= MAX_DEPTH:
		_queued = first
		_final_tags = tags
		return amount

	var outer_tags := heard_tags
	heard_tags = tags
	var depth := _depth
	_depth += 1
	for place in range(first, _queued):
		var listener := _queue[place]
		var rule := listener >> RULE_SHIFT & ID_MASK
		# An earlier rule may have changed the tags, or ended this instance.
		if heard_tags & _tags_read[rule] != _tags_wanted[rule]:
			continue
		var instance := listener >> INSTANCE_SHIFT & ID_MASK
		if not _live[instance] or _ages[instance] > began or _dormant[holders[instance]]:
			continue
		if (_abouts[rule] != NONE and _abouts[rule] != about) or (depth and listener in _running):
			continue
		_running[depth] = listener
		amount = _bodies[rule].call(self, instance, actor, target, amount)
		if amount < 0.0:
			if amount == PREVENT:
				break
			amount = 0.0
	_running[depth] = 0
	_depth = depth
	_queued = first
	_final_tags = heard_tags
	heard_tags = outer_tags
	return amount


func _enqueue_watchers(channel: int, actor: int, target: int, first: int) -> void:
	var previous := NONE
	for holder in _watchers[channel]:
		if holder != previous and holder != actor and holder != target:
			var by: int = Role.BY_ALLY if teams[holder] == teams[actor] else 0
			var to: int = Role.TO_ALLY if teams[holder] == teams[target] else 0
			_enqueue(_listeners[holder * CHANNELS + channel], by | to, first)
		previous = holder


## Queues one holder's rules, keeping the queue from [param first] on in the order of the stages.
func _enqueue(listeners: PackedInt64Array, roles: int, first: int) -> void:
	var unmet := ALL_ROLES ^ roles
	for listener in listeners:
		if listener & unmet:
			continue
		var place := _queued
		_queued += 1
		if place == _queue.size():
			_queue.append(0)
		while place > first and _queue[place - 1] >> STAGE_SHIFT > listener >> STAGE_SHIFT:
			_queue[place] = _queue[place - 1]
			place -= 1
		_queue[place] = listener
