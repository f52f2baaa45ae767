extends "suite.gd"
## Replays the run that the example `record` of the bindings' tests wrote.

var _made: Array[int] = []


func test_the_recorded_run_gives_the_same() -> void:
	var folder := OS.get_cmdline_user_args()[0]
	var lines := FileAccess.get_file_as_string(folder.path_join("run.txt")).split("\n", false)
	world = LedgerWorld.new(7)
	world.set_journal(true)
	world.set_asking(true)
	for line in lines:
		var parts := line.split(" ")
		var result := _call(parts[0], int(parts[1]), int(parts[2]), int(parts[3]), int(parts[4]))
		same(line.rsplit(" ", true, 1)[0] + " %d" % (-1 if world.last_error else result), line)
		if has_failed:
			return
	var checksum := world.checksum()
	same(lines[-1], "checksum 0 0 0 0 %d" % checksum)
	FileAccess.open(folder.path_join("gdscript.save"), FileAccess.WRITE).store_buffer(world.save())

	world = LedgerWorld.new()
	same(world.load_save(FileAccess.get_file_as_bytes(folder.path_join("rust.save"))), true)
	same(world.checksum(), checksum)
	print("GDScript: %d calls, checksum %d" % [lines.size(), checksum])


func _call(what: String, a: int, b: int, c: int, d: int) -> int:
	var result := 0
	match what:
		"make":
			_made.append(world.make(a as Ledger.Archetype, b))
		"make_into":
			var thing := world.make_into(a as Ledger.Archetype, b as Ledger.Pile, _made[c])
			if thing:
				_made.append(thing)
				result = 1
		"act":
			result = _verdict(world.act(_made[a], b as Ledger.Ability, _target(b, c)))
		"zap":
			var level := {Ledger.Parameter.LEVEL: c}
			result = _verdict(world.act(_made[a], Ledger.Ability.ZAP, _made[b], level))
		"use":
			var ability := world.use_of(_made[b])
			if not world.last_error:
				var target := _made[c] if ability == Ledger.NONE else _target(ability, c)
				result = _verdict(world.use_thing(_made[a], _made[b], target))
		"answer":
			var question := world.question()
			if question.is_choice:
				world.answer_member(a)
			else:
				world.answer([world.question_options()[a]])
			result = question.name.length()
		"deal" when d == 1:
			result = roundi(1e6 * world.deal(_made[a], b, _made[c], [Ledger.Tag.FIRE]))
		"deal":
			result = roundi(1e6 * world.deal(_made[a], b))
		"apply":
			result = int(world.apply(_made[a], b as Ledger.Effect) != null)
		"advance":
			world.advance_ticks(a)
			result = roundi(world.now() * Ledger.RATE)
		"place":
			world.place(_made[a], Vector2(b / 2.0, c))
		"move":
			result = int(world.move_into(_made[a], b as Ledger.Pile, _made[c]))
		"draw":
			result = int(world.draw(_made[a], Ledger.Draw.LOOT) == Ledger.Outcome.COIN)
		"trade":
			result = _verdict(world.trade(_made[a], _made[b], Ledger.Offer.TONIC))
		"leave":
			world.leave(_made[a])
		"pool":
			result = roundi(1e6 * world.pool(_made[a], b as Ledger.Pool))
		"preview":
			result = _verdict(world.begin_preview(_made[a], b as Ledger.Ability, _made[c]))
			if result == 0:
				result = roundi(1e6 * health(_made[c]))
			world.end_preview()
		"near":
			result = world.near(_made[a], Ledger.Group.ENEMIES, b).size()
		"journal":
			for entry in world.drain_journal():
				result += int(entry.amount) + 1
		"reload":
			world.load_save(world.save())
		"clone":
			world = world.clone()
		_:
			same(what, "checksum")
			result = world.checksum()
	return result


func _target(ability: int, place: int) -> int:
	var side := world.aim(ability as Ledger.Ability).side
	return Ledger.NOBODY if side == Ledger.Side.OWN else _made[place]


func _verdict(refusal: LedgerRefusal) -> int:
	return refusal.kind + 1 if refusal else 0
