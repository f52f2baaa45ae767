extends "../field.gd"
## The battle on the general engine.

const BattleContent := preload("battle_content.gd")
const DynEngine := preload("engine.gd")
const Table := preload("../table.gd")

var _engine: DynEngine
## The engine's own array, not a copy.
var _alive: Array[bool]


func _init(table: Table) -> void:
	_engine = DynEngine.new(BattleContent.from(table))
	_alive = _engine.alive


func reset(dice_seed: int) -> void:
	_engine.reset(dice_seed)


func make(archetype: int, team: int) -> void:
	_engine.make(archetype, team)


func is_alive(fighter: int) -> bool:
	return _alive[fighter]


func act(fighter: int, ability: int, target: int) -> bool:
	return _engine.act(fighter, ability, target)


func advance(ticks: int) -> void:
	_engine.advance(ticks)


func pools(fighter: int) -> Vector3i:
	return Vector3i(
		int(_engine.pool_of(fighter, BattleContent.HEALTH)),
		int(_engine.pool_of(fighter, BattleContent.SHIELD)),
		int(_engine.pool_of(fighter, BattleContent.MANA))
	)
