extends "suite.gd"
## The clock, the signals, the questions and the tuning of [LedgerWorldNode].

var _heard := []


func test_the_clock_follows_pause_and_time_scale() -> void:
	same(await _ticks_in(10), 0)
	rules.runs_clock = true
	same(await _ticks_in(10), 10)
	get_tree().paused = true
	same(await _ticks_in(10), 0)
	get_tree().paused = false
	Engine.time_scale = 0.5
	same(await _ticks_in(10), 5)
	Engine.time_scale = 1.0


func test_signals_keep_their_order_when_a_handler_calls() -> void:
	rules.happened.connect(_note)
	rules.acted.connect(func(_entry: LedgerEntry) -> void: world.heal(troll, 1))
	rules.changed.connect(func() -> void: _heard.append("changed"))
	world.act(troll, Ledger.Ability.CLUB, mage)
	same(_heard, ["ACTIVATE", "DAMAGE", "DRAIN", "HEAL", "changed"])


func test_a_handler_leaves_the_result_and_the_error_of_the_call_alone() -> void:
	rules.damaged.connect(func(_entry: LedgerEntry) -> void: world.kill(Ledger.NOBODY))
	same([world.deal(troll, 7), world.last_error], [7.0, ""])
	rules.effect_gained.connect(func(_entry: LedgerEntry) -> void: world.entities())
	same(world.apply(troll, Ledger.Effect.DAZED).holder, troll)


func test_each_kind_has_its_signal() -> void:
	for kind: String in ["made", "moved", "effect_gained", "effect_lost", "raised", "died", "left"]:
		rules.connect(kind, func(_entry: LedgerEntry) -> void: _heard.append(kind))
	var wand := world.make(Ledger.Archetype.WAND)
	world.move_into(wand, Ledger.Pile.PACK, mage)
	world.apply(troll, Ledger.Effect.DAZED)
	world.advance_seconds(3.0)
	world.raise(troll, Ledger.Event.CHEER)
	world.kill(troll)
	world.leave(troll)
	same(_heard, ["made", "moved", "effect_gained", "effect_lost", "raised", "died", "left"])


func test_a_question_holds_the_world_still() -> void:
	rules.runs_clock = true
	rules.asked.connect(func(question: LedgerQuestion) -> void: _heard.append(question.name))
	rules.acted.connect(_note)
	world.act(mage, Ledger.Ability.BRACE)
	same(await _ticks_in(5), 0)
	same(
		[world.end_preview(), world.answer_member(9), world.advance_ticks(1)], [true, false, false]
	)
	same(world.question_members(), ["Open", "High", "Low"])
	world.answer_member(1)
	same(_heard, ["guard", "ACTIVATE"])
	same(world.stat(mage, Ledger.Stat.STANCE), float(Ledger.GuardChoice.HIGH))
	same(await _ticks_in(5), 5)


func test_a_handler_can_answer() -> void:
	rules.asked.connect(func(_question: LedgerQuestion) -> void: world.answer_member(2))
	world.act(mage, Ledger.Ability.BRACE)
	same([world.question(), world.stat(mage, Ledger.Stat.STANCE)], [null, 3.0])


func test_a_clone_and_a_world_that_was_replaced_are_silent() -> void:
	rules.damaged.connect(_note)
	var clone := world.clone()
	clone.deal(troll, 1)
	clone.drain_journal()
	rules.world = clone
	world.deal(troll, 1)
	same(_heard, [])
	clone.deal(troll, 1)
	same(_heard, ["DAMAGE"])


func test_a_handler_can_go_back() -> void:
	var earlier := world.clone()
	earlier.set_journal(false)
	rules.happened.connect(_note)
	rules.acted.connect(func(_entry: LedgerEntry) -> void: world.copy_from(earlier))
	world.act(troll, Ledger.Ability.CLUB, mage)
	same([_heard, health(mage)], [["ACTIVATE"], 100.0])
	world.heal(mage, 1)
	same(_heard, ["ACTIVATE", "HEAL"])


func test_a_fault_is_taken_for_the_log() -> void:
	world.set_base(mage, Ledger.Stat.GRIT, 0)
	var clone := world.clone()
	for each: LedgerWorld in [world, clone]:
		each.act(troll, Ledger.Ability.CLUB, mage)
	same([world.drain_faults().size(), clone.drain_faults().size()], [0, 1])


func test_a_saved_number_changes_the_running_game() -> void:
	var path := ProjectSettings.globalize_path("res://../tour.ledger")
	var catalog := FileAccess.get_file_as_string(path)
	rules.follows_catalog = true
	rules.tuned.connect(func() -> void: _heard.append("tuned"))
	await steps(2)
	FileAccess.open(path, FileAccess.WRITE).store_string(catalog.replace("Mana 60", "Mana 45"))
	var start := Time.get_ticks_msec()
	while _heard.is_empty() and Time.get_ticks_msec() - start < 500:
		OS.delay_msec(5)
		await steps(1)
	print("GDScript: tuned in %d ms" % (Time.get_ticks_msec() - start))
	FileAccess.open(path, FileAccess.WRITE).store_string(catalog)
	same([_heard, world.prices(mage, Ledger.Ability.FIREBALL)[0].amount], [["tuned"], 45.0])


func _note(entry: LedgerEntry) -> void:
	_heard.append(Ledger.What.find_key(entry.what))


func _ticks_in(count: int) -> int:
	await steps(1)
	var start := world.now()
	await steps(count)
	return roundi((world.now() - start) * Ledger.RATE)
