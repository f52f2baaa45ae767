class_name LedgerWorldNode
extends Node
## Runs a [LedgerWorld] in a scene, and sends a signal for all that happens in it.
##
## Signals are sent before the call that caused them returns, in the order in which things began.
## A handler may call the world. What that causes is sent after all that was already waiting.
## [codeblock]
## @onready var rules: LedgerWorldNode = $Rules
##
## func _ready() -> void:
##     rules.damaged.connect(func(entry: LedgerEntry) -> void: print(entry.amount))
##     var troll := rules.world.make(Ledger.Archetype.TROLL)
##     rules.world.deal(troll, 5)
## [/codeblock]

## Each entry of the journal, also one that was prevented. The signals below come after this one,
## and only for what was not.
signal happened(entry: LedgerEntry)
## The actor used an ability.
signal acted(entry: LedgerEntry)
## The target was dealt damage.
signal damaged(entry: LedgerEntry)
## The target was healed.
signal healed(entry: LedgerEntry)
## An effect was applied to the target, or an aura or a worn thing began to give it one.
signal effect_gained(entry: LedgerEntry)
## The target lost an instance of an effect, in any way.
signal effect_lost(entry: LedgerEntry)
## An event was raised.
signal raised(entry: LedgerEntry)
## The target was moved into or out of a pile.
signal moved(entry: LedgerEntry)
## The target was made.
signal made(entry: LedgerEntry)
## The target died.
signal died(entry: LedgerEntry)
## The target left the world.
signal left(entry: LedgerEntry)
## A call has stopped at a question. The world holds still until [method LedgerWorld.answer],
## [method LedgerWorld.answer_member] or [method LedgerWorld.cancel_question].
signal asked(question: LedgerQuestion)
## The world has changed, and all other signals for that have been sent. It is the time to redraw.
## It is not sent for time in which nothing happened.
signal changed
## The world has taken the numbers that were saved in the catalog.
signal tuned

## A [LedgerLink] that names no world node takes the first of this group.
const GROUP := &"ledger_worlds"

const _MOVES: Array[Ledger.What] = [
	Ledger.What.PLACED, Ledger.What.UNPLACED, Ledger.What.MOVE, Ledger.What.SET_OWNER
]

## Decides all of the dice. With 0, each run has others.
@export var dice_seed := 0
## Advances the world with each physics step. Turn it off for a game of turns.
@export var runs_clock := true
## Stops at each question, and sends [signal asked]. If not, a question takes its first options.
@export var asks_questions := true:
	set(value):
		asks_questions = value
		if _world:
			_world.set_asking(value)
## In a debug build with a tunable catalog, takes each number that is saved there.
@export var follows_catalog := true
## How many pixels or metres of the scene are a distance of 1 in the rules.
@export_range(0.001, 256.0, 0.001, "or_greater") var unit_length := 1.0

## The world. Assign another to start again. The node drains its journal and its faults.
var world: LedgerWorld:
	get:
		if not _world:
			_adopt(LedgerWorld.new(dice_seed if dice_seed else randi()))
		return _world
	set(value):
		_adopt(value)
		if _is_open:
			_hear_change()

## Counts each load, and each world that is assigned. An id may name another entity after one.
var epoch := 0

var _world: LedgerWorld
var _loads := 0
var _placings := 0
var _is_open := false
var _links: Dictionary[int, LedgerLink] = {}
var _waiting: Array[LedgerEntry] = []
var _chores: Array[Callable] = []
var _is_sending := false
var _has_changed := false
var _may_ask := false
var _is_stepping := false
var _signals: Dictionary[Ledger.What, Signal] = {
	Ledger.What.ACTIVATE: acted,
	Ledger.What.DAMAGE: damaged,
	Ledger.What.HEAL: healed,
	Ledger.What.APPLY: effect_gained,
	Ledger.What.AURA_GAINED: effect_gained,
	Ledger.What.LENT: effect_gained,
	Ledger.What.REMOVE: effect_lost,
	Ledger.What.AURA_LOST: effect_lost,
	Ledger.What.ENDED: effect_lost,
	Ledger.What.TAKEN_BACK: effect_lost,
	Ledger.What.EVENT: raised,
	Ledger.What.MOVE: moved,
	Ledger.What.MAKE: made,
	Ledger.What.DEATH: died,
	Ledger.What.LEFT: left,
}


func _init() -> void:
	add_to_group(GROUP)
	# After the game's own nodes have moved.
	process_physics_priority = 100


# Tuning goes on in a pause, which is when numbers are often changed.
func _enter_tree() -> void:
	if OS.is_debug_build():
		get_tree().process_frame.connect(_follow_catalog)


func _exit_tree() -> void:
	if OS.is_debug_build():
		get_tree().process_frame.disconnect(_follow_catalog)


func _physics_process(delta: float) -> void:
	keep_positions()
	if runs_clock and _can_change():
		_is_stepping = true
		_world.advance_seconds(delta)
		_is_stepping = false


## The link of an entity, or null. Its parent is the entity's scene.
func link_of(entity: int) -> LedgerLink:
	return _links.get(entity)


## Brings the positions of the world and of the linked scenes into step, as each physics step does.
func keep_positions() -> void:
	if Ledger.DIMENSIONS == 0 or _links.is_empty() or not _can_change():
		return
	# A scene must not go where a preview has it.
	_world.end_preview()
	# The journal tells of all other moves, unless its entries are still waiting.
	if _placings != _world.placings or _is_sending:
		_placings = _world.placings
		for entity in _links:
			_links[entity].follow_world()
	var moves := {}
	for entity in _links:
		_links[entity].add_move(moves)
	if moves:
		_placings += 1
		_is_stepping = true
		_world.place_all(moves)
		_is_stepping = false


## Calls something now, or if a question waits, as soon as the world can be changed again.
## The signals that it causes are sent after it has returned.
func when_free(chore: Callable) -> void:
	if world and _is_open:
		_chores.append(chore)
		_send_all()


## A [LedgerLink] calls this as its entity changes, with null for one that it no longer has.
func set_link(entity: int, link: LedgerLink) -> void:
	if link:
		_links[entity] = link
		_placings = -1
	else:
		_links.erase(entity)


func _can_change() -> bool:
	return world != null and _is_open and _world.question() == null


func _adopt(other: LedgerWorld) -> void:
	if _world:
		_world.on_change = Callable()
	_world = other
	_waiting.clear()
	epoch += 1
	_placings = -1
	_is_open = other != null and other.set_journal(true) and other.set_asking(asks_questions)
	if _is_open:
		_loads = other.loads
		other.on_change = _hear_change


func _hear_change() -> void:
	if _world.loads != _loads:
		_adopt(_world)
	var entries := _world.drain_journal()
	_waiting.append_array(entries)
	for fault in _world.drain_faults():
		push_warning(fault.message)
	# Nothing but an answer changes a world that waits, so any question is now a new one.
	_may_ask = true
	_has_changed = _has_changed or not entries.is_empty() or not _is_stepping
	_is_stepping = false
	_send_all()


func _send_all() -> void:
	if _is_sending:
		_do_chores()
		return
	_is_sending = true
	_do_chores()
	while _waiting or _may_ask or _has_changed:
		if _waiting:
			var batch := _waiting
			var began := epoch
			_waiting = []
			for entry in batch:
				# After a handler has loaded a save, the rest never happened.
				if epoch == began:
					_send(entry)
		elif _may_ask:
			_may_ask = false
			_ask(world.question())
		else:
			_has_changed = false
			changed.emit()
	_is_sending = false


func _do_chores() -> void:
	while _chores and _can_change():
		var chore: Callable = _chores.pop_front()
		if chore.is_valid():
			chore.call()


func _send(entry: LedgerEntry) -> void:
	var what := entry.what
	var link := link_of(entry.target)
	if link and what in _MOVES:
		link.follow_world()
	happened.emit(entry)
	if _signals.has(what) and not entry.is_prevented:
		_signals[what].emit(entry)
	# A handler may have made it, or freed it.
	link = link_of(entry.target)
	if link:
		link.hear(entry)


func _ask(question: LedgerQuestion) -> void:
	if not question:
		return
	if not asked.has_connections():
		push_warning("%s asks a question, and nothing hears `asked`" % question.declaration)
	asked.emit(question)


func _follow_catalog() -> void:
	if not follows_catalog or not _is_open:
		return
	match _world.follow_catalog():
		Ledger.Tuning.CHANGED:
			_hear_change()
			tuned.emit()
		Ledger.Tuning.REFUSED:
			push_warning(_world.tuning_problem())
