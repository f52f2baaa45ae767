class_name VesselState
extends RefCounted
## A vessel's numbers, as the world or a preview of it had them. One that has sunk has all at 0.

var hull := 0
var max_hull := 0
var fender := 0
var heft := 0
var leaks := 0
var fouling := 0


func _init(world: LedgerWorld, vessel: int) -> void:
	if world.is_alive(vessel):
		hull = int(world.pool(vessel, Ledger.Pool.HULL))
		max_hull = int(world.pool_max(vessel, Ledger.Pool.HULL))
		fender = int(world.pool(vessel, Ledger.Pool.FENDER))
		heft = int(world.stat(vessel, Ledger.Stat.HEFT))
		leaks = int(world.stacks(vessel, Ledger.Effect.LEAK))
		fouling = int(world.stacks(vessel, Ledger.Effect.FOULED))
