extends "field.gd"
## The battle on Ledger, through its generated GDScript.

const Table := preload("table.gd")

var _archetypes: Array[Ledger.Archetype] = []
var _abilities: Array[Ledger.Ability] = []
var _fighters := PackedInt64Array()
var _world: LedgerWorld


func _init(table: Table) -> void:
	for row in table.archetypes.size():
		_archetypes.append(Ledger.Archetype["FIGHTER%d" % row])
	for row in table.abilities.size():
		var kind: String = table.abilities[row].kind
		_abilities.append(Ledger.Ability["%s%d" % [kind.to_snake_case().to_upper(), row]])


## The seconds that one of the cheapest calls takes, with its turn of the loop.
static func time_one_call() -> float:
	const CALLS := 100_000
	var world := LedgerWorld.new()
	var fighter := world.make(Ledger.Archetype.FIGHTER0)
	var best := INF
	for attempt in 20:
		var start := Time.get_ticks_usec()
		for turn in CALLS:
			world.is_alive(fighter)
		best = minf(best, (Time.get_ticks_usec() - start) / 1e6 / CALLS)
	return best


func reset(dice_seed: int) -> void:
	_world = LedgerWorld.new(dice_seed)
	_fighters.clear()


func make(archetype: int, team: int) -> void:
	_fighters.append(_world.make(_archetypes[archetype], team))


func is_alive(fighter: int) -> bool:
	return _world.is_alive(_fighters[fighter])


func act(fighter: int, ability: int, target: int) -> bool:
	return not _world.act(_fighters[fighter], _abilities[ability], _fighters[target])


func advance(ticks: int) -> void:
	_world.advance_ticks(ticks)


func pools(fighter: int) -> Vector3i:
	var entity := _fighters[fighter]
	return Vector3i(
		int(_world.pool(entity, Ledger.Pool.HEALTH)),
		int(_world.pool(entity, Ledger.Pool.SHIELD)),
		int(_world.pool(entity, Ledger.Pool.MANA))
	)
