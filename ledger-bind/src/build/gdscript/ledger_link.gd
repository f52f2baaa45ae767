class_name LedgerLink
extends Node
## Makes its parent the scene of an entity.
##
## It makes the entity when it is ready, unless it was given one. If the catalog has a
## [code]space[/code] and the parent is a [Node2D] or a [Node3D], their positions are kept in step
## both ways. If both have moved, the world wins.

## Each entry of the journal whose target is this entity. The signals below come after this one,
## and only for what was not prevented.
signal happened(entry: LedgerEntry)
## It was dealt damage.
signal damaged(entry: LedgerEntry)
## It was healed.
signal healed(entry: LedgerEntry)
## It died.
signal died(entry: LedgerEntry)
## It left the world.
signal left(entry: LedgerEntry)

## Where [code]space 2[/code] lies in a 3D scene. The third coordinate is left alone.
enum Ground { XZ, XY }

## If this is empty, it is the first in the tree.
@export var rules: LedgerWorldNode
## What to make. It is kept as a name, so a scene outlives changes to the catalog.
@export_custom(PROPERTY_HINT_ENUM, Ledger.ARCHETYPE_NAMES) var archetype := ""
## The team to make it on, or 0 for none.
@export_range(0, 16, 1, "or_greater") var team := 0
## Keeps the entity's position and the parent's in step.
@export var keeps_position := true
## Where [code]space 2[/code] lies, if the parent is a [Node3D].
@export var ground := Ground.XZ
## Frees the parent when the entity leaves the world, and makes it leave when this is freed.
@export var shares_lifetime := true

## Its entity. Set it to link one that is already made, as after a load.
var entity := Ledger.NOBODY:
	set(value):
		_list(null)
		entity = value
		_seen_in_scene = Vector3.INF
		_seen_in_world = Vector3.INF
		_epoch = rules.epoch if is_instance_valid(rules) else 0
		_list(self)

var _epoch := 0
# Each side is compared only with its own past, so neither's rounding is taken for a move.
var _seen_in_scene := Vector3.INF
var _seen_in_world := Vector3.INF


func _enter_tree() -> void:
	_list(self)


func _exit_tree() -> void:
	_list(null)
	# A scene that is only moved, or that goes with the whole level, keeps its entity.
	var is_freed := is_queued_for_deletion() or get_parent().is_queued_for_deletion()
	if shares_lifetime and is_freed and is_instance_valid(rules):
		rules.when_free(LedgerLink._leave.bind(rules, entity, _epoch))


func _ready() -> void:
	if not rules:
		rules = get_tree().get_first_node_in_group(LedgerWorldNode.GROUP)
	if not rules:
		push_error("%s finds no LedgerWorldNode" % get_path())
	elif archetype and not Ledger.Archetype.has(archetype):
		push_error("%s: the catalog has no archetype %s" % [get_path(), archetype])
	else:
		_list(self)
		rules.when_free(_join)


## For the world node: adds its parent's position, if that has moved.
func add_move(moves: Dictionary) -> void:
	var here := _in_scene()
	if here == _seen_in_scene or not here.is_finite():
		return
	# What has been taken out of the world's space stays out.
	var was_unplaced := _seen_in_scene.is_finite() and not _seen_in_world.is_finite()
	if not was_unplaced and _can_be_placed():
		_seen_in_scene = here
		_seen_in_world = here / rules.unit_length
		moves[entity] = _seen_in_world


## For the world node: moves its parent, if the world has moved the entity.
func follow_world() -> void:
	if Ledger.DIMENSIONS == 0 or not _in_scene().is_finite():
		return
	var there := _in_world()
	# The rules round a position to millionths.
	if there.is_finite() and there.distance_to(_seen_in_world) > 2e-6:
		_put(there * rules.unit_length)
		_seen_in_scene = _in_scene()
	_seen_in_world = there


## For the world node: sends the signals of an entry.
func hear(entry: LedgerEntry) -> void:
	happened.emit(entry)
	match Ledger.NONE if entry.is_prevented else int(entry.what):
		Ledger.What.DAMAGE:
			damaged.emit(entry)
		Ledger.What.HEAL:
			healed.emit(entry)
		Ledger.What.DEATH:
			died.emit(entry)
		Ledger.What.LEFT:
			left.emit(entry)
			if shares_lifetime:
				get_parent().queue_free()


# It is static, since this node may be gone by the time that a question is answered.
static func _leave(node: LedgerWorldNode, gone: int, epoch: int) -> void:
	# Scenes from before a load are often freed after it, and must take nothing with them.
	if epoch == node.epoch and node.world.contains(gone):
		node.world.leave(gone)


func _join() -> void:
	_epoch = rules.epoch
	if archetype and not entity:
		entity = _make()
	if Ledger.DIMENSIONS > 0 and is_inside_tree():
		follow_world()
		var moves := {}
		add_move(moves)
		if moves:
			rules.world.place_all(moves)


# It has its position from the start, for the rules that hear of its making.
func _make() -> int:
	var kind: Ledger.Archetype = Ledger.Archetype[archetype]
	var at := _in_scene() / rules.unit_length if is_inside_tree() else Vector3.INF
	if Ledger.DIMENSIONS == 0 or not at.is_finite():
		return rules.world.make(kind, team)
	var point: Variant = at
	if Ledger.DIMENSIONS == 2:
		point = Vector2(at.x, at.y)
	@warning_ignore("unsafe_call_argument")
	return rules.world.make_at(kind, point, team)


func _list(link: LedgerLink) -> void:
	if entity and is_instance_valid(rules) and is_inside_tree():
		if link or rules.link_of(entity) == self:
			rules.set_link(entity, link)


# A thing that has an owner is where that is.
func _can_be_placed() -> bool:
	var world := rules.world
	return world.contains(entity) and not (world.is_thing(entity) and world.owner_of(entity))


func _in_world() -> Vector3:
	if not _can_be_placed():
		return Vector3.INF
	var point: Variant = rules.world.position_of(entity)
	if point is Vector3:
		return point
	var flat: Vector2 = point
	return Vector3(flat.x, flat.y, 0.0) if flat.is_finite() else Vector3.INF


# In the world's axes.
func _in_scene() -> Vector3:
	var flat := get_parent() as Node2D
	var solid := get_parent() as Node3D
	if not keeps_position or not (flat or solid):
		return Vector3.INF
	if flat:
		var height := _seen_in_world.z * rules.unit_length if _seen_in_world.is_finite() else 0.0
		return Vector3(flat.global_position.x, flat.global_position.y, height)
	var at := solid.global_position
	if Ledger.DIMENSIONS == 3:
		return at
	return Vector3(at.x, at.z if ground == Ground.XZ else at.y, 0.0)


func _put(at: Vector3) -> void:
	var flat := get_parent() as Node2D
	var solid := get_parent() as Node3D
	if flat:
		flat.global_position = Vector2(at.x, at.y)
	elif Ledger.DIMENSIONS == 3:
		solid.global_position = at
	elif ground == Ground.XZ:
		solid.global_position = Vector3(at.x, solid.global_position.y, at.y)
	else:
		solid.global_position = Vector3(at.x, at.y, solid.global_position.z)
