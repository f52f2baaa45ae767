extends "suite.gd"
## A wrong call is an error that changes nothing.


func test_a_failed_call_gives_a_harmless_value() -> void:
	world.leave(troll)
	var gone := "is not in this world"
	_failed(health(troll), 0.0, gone)
	_failed(world.kill(troll), false, gone)
	_failed(world.pile_of(troll), Ledger.NONE, gone)
	_failed(world.instances(troll), [], gone)
	_failed(world.group(troll, Ledger.Group.ALL), PackedInt64Array(), gone)
	_failed(world.position_of(troll), Vector2.INF, gone)
	var beyond := Ledger.Ability.size() as Ledger.Ability
	_failed(world.aim(beyond).most, 0, "out of range for the enum Ability")
	_failed(world.ability_label(beyond), "", "out of range for the enum Ability")
	var refusal := world.act(mage, beyond, mage)
	_failed([refusal.kind, refusal.error], [Ledger.NONE, world.last_error], "out of range")
	same(str(refusal), refusal.error)
	same([health(mage), world.last_error], [100.0, ""])


func test_bad_arguments_change_nothing() -> void:
	var checksum := world.checksum()
	_failed(world.deal(troll, NAN), 0.0, "nan is not a number")
	_failed(world.set_base(troll, Ledger.Stat.POWER, -INF), false, "inf is not a number")
	_failed(world.advance_seconds(NAN), false, "nan is not a number")
	_failed(world.place(troll, Vector2(1, NAN)), false, "nan is not a number")
	_failed(world.place_all({mage: Vector2.ONE, troll: 3}), false, "3 is not a vector")
	_failed(world.deal(troll, 1, mage, [Ledger.Tag.size() as Ledger.Tag]), 0.0, "enum Tag")
	_failed(world.make(Ledger.Archetype.MAGE, -1), Ledger.NOBODY, "-1 is not from 0")
	_failed(world.remove_instance(null), false, "null")
	_failed(world.copy_from(null), false, "null")
	_failed(world.load_save([]), false, "save")
	_failed(world.load_save(world.save().slice(0, 41)), false, "cut off")
	_failed(world.answer([mage]), false, "no question waits")
	_failed(_zap({Ledger.Parameter.WAIT: 1}), Ledger.NONE, "no parameter Wait")
	_failed(_zap({Ledger.Parameter.LEVEL: "2"}), Ledger.NONE, '"2" is not a number')
	_failed(_zap({"Level": 2}), Ledger.NONE, "not an entity or a member of an enum")
	same([world.copy_from(world), world.checksum()], [true, checksum])


func test_a_huge_number_keeps_its_sign() -> void:
	world.deal(troll, 1e30)
	same(world.is_alive(troll), false)


func test_a_misspelt_member_does_not_parse() -> void:
	for member: String in ["ZAP", "ZAPP"]:
		var script := GDScript.new()
		script.source_code = "func f() -> int:\n\treturn Ledger.Ability.%s\n" % member
		same(script.reload(), OK if member == "ZAP" else ERR_PARSE_ERROR)


func _zap(arguments: Dictionary) -> int:
	return world.act(mage, Ledger.Ability.ZAP, troll, arguments).kind


func _failed(found: Variant, expected: Variant, cause: String) -> void:
	same(found, expected)
	same(cause if cause in world.last_error else world.last_error, cause)
