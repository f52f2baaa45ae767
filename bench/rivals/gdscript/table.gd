extends RefCounted
## The battle's sizes and content, as the `battle_table` example of `workloads` prints them.

enum Aim { ENEMY, ALLY, OWN }

var team: int
var slots: int
var ticks_a_turn: int
var effects: Array[Dictionary]
var abilities: Array[Dictionary]
var archetypes: Array[Dictionary]
## The [enum Aim] of each ability.
var aims: PackedInt32Array


func _init(json: Dictionary) -> void:
	team = json.team
	slots = json.slots
	ticks_a_turn = json.ticks_a_turn
	effects.assign(json.effects)
	abilities.assign(json.abilities)
	archetypes.assign(json.archetypes)
	for row in abilities:
		aims.append(Aim[str(row.aim).to_upper()])
