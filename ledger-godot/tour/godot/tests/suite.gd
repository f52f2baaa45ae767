extends Node
## What each test starts with: a mage and a troll, in a world node whose clock is off.

var has_failed := false
var rules := LedgerWorldNode.new()
var world: LedgerWorld
var mage: int
var troll: int


func _ready() -> void:
	rules.dice_seed = 1
	rules.runs_clock = false
	rules.follows_catalog = false
	add_child(rules)
	world = rules.world
	mage = world.make(Ledger.Archetype.MAGE, 1)
	troll = world.make(Ledger.Archetype.TROLL, 2)


func same(found: Variant, expected: Variant) -> void:
	if typeof(found) != typeof(expected) or found != expected:
		has_failed = true
		push_error("expected %s, found %s" % [var_to_str(expected), var_to_str(found)])


func health(entity: int) -> float:
	return world.pool(entity, Ledger.Pool.HEALTH)


## Waits until so many physics steps are over.
func steps(count: int) -> void:
	for step in count:
		await get_tree().physics_frame
	await get_tree().process_frame
