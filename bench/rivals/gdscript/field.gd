extends RefCounted
## What the battles need of an engine. Fighters are numbered as made, and content as in the table.


## Starts again with an empty world.
func reset(_dice_seed: int) -> void:
	pass


## Makes the next fighter.
func make(_archetype: int, _team: int) -> void:
	pass


func is_alive(_fighter: int) -> bool:
	return false


## Tries an act, and tells whether it was done.
func act(_fighter: int, _ability: int, _target: int) -> bool:
	return false


func advance(_ticks: int) -> void:
	pass


## The fighter's health, shield and mana.
func pools(_fighter: int) -> Vector3i:
	return Vector3i.ZERO
