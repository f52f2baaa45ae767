extends RefCounted
## The game's side of the workload: a series of battles, of which no two are alike.

const Field := preload("field.gd")
const Table := preload("table.gd")

# The players' whims come from a Lehmer generator.
const MULTIPLIER := 48_271
const MODULUS := 2_147_483_647

## Sums up every battle so far.
var checksum := 0

var _table: Table
var _field: Field
var _team: int
var _choice := 1


func _init(table: Table, field: Field) -> void:
	_table = table
	_field = field
	_team = table.team


## Fights the next battle.
func run() -> void:
	_field.reset(_choose())
	var abilities := PackedInt32Array()
	for fighter in 2 * _team:
		var archetype := _choose() % _table.archetypes.size()
		_field.make(archetype, 1 if fighter < _team else 2)
		abilities.append_array(_table.archetypes[archetype].abilities)
	_fight(abilities)
	for fighter in 2 * _team:
		var pools := _field.pools(fighter)
		for pool in 3:
			_add(pools[pool])


## [param abilities] has the slots of each fighter in turn.
func _fight(abilities: PackedInt32Array) -> void:
	var aims := _table.aims
	var slots := _table.slots
	var ticks := _table.ticks_a_turn
	var turns := 0
	var done := 0
	while true:
		_choice = _choice * MULTIPLIER % MODULUS
		var side := _choice & 1
		var fighter := _living(side * _team, (_choice >> 3) % _team)
		if fighter < 0:
			break
		var ability := abilities[fighter * slots + (_choice >> 1) % slots]
		var aim := aims[ability]
		var target := fighter
		if aim != Table.Aim.OWN:
			var aimed := side if aim == Table.Aim.ALLY else 1 - side
			target = _living(aimed * _team, (_choice >> 8) % _team)
			if target < 0:
				break
		if _field.act(fighter, ability, target):
			done += 1
		turns += 1
		_field.advance(ticks)
	_add(turns)
	_add(done)


## The first to live of the side that begins at [param first], looking round it, or -1.
func _living(first: int, start: int) -> int:
	for step in _team:
		var fighter := first + (start + step) % _team
		if _field.is_alive(fighter):
			return fighter
	return -1


func _choose() -> int:
	_choice = _choice * MULTIPLIER % MODULUS
	return _choice


func _add(value: int) -> void:
	checksum = (checksum * 31 + value) % 1_000_000_007
