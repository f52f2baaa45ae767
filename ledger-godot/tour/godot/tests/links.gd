extends "suite.gd"
## [LedgerLink] and its positions.


func test_positions_go_both_ways_in_2d() -> void:
	rules.unit_length = 16.0
	var body := Node2D.new()
	body.position = Vector2(16, 32)
	var link := _link(body, "TROLL")
	same([world.archetype_of(link.entity), world.team(link.entity)], [Ledger.Archetype.TROLL, 2])
	same(world.position_of(link.entity), Vector2(1, 2))
	body.position = Vector2(8, 0)
	await steps(1)
	same(world.position_of(link.entity), Vector2(0.5, 0))
	_shove(link.entity)
	same(body.position, Vector2(88, 0))
	body.position = Vector2.ZERO
	world.place(link.entity, Vector2(3, 3))
	await steps(1)
	same([body.position, world.position_of(link.entity)], [Vector2(48, 48), Vector2(3, 3)])


func test_positions_go_both_ways_in_3d() -> void:
	var body := Node3D.new()
	body.position = Vector3(1, 7, 0.5)
	var link := _link(body, "TROLL")
	same(world.position_of(link.entity), Vector2(1, 0.5))
	_shove(link.entity)
	same(body.position, Vector3(6, 7, 0.5))
	link.ground = LedgerLink.Ground.XY
	await steps(1)
	same(world.position_of(link.entity), Vector2(6, 7))


func test_rounding_moves_nothing() -> void:
	rules.unit_length = 3.0
	var body := Node2D.new()
	var link := _link(body, "TROLL")
	for at: Vector2 in [Vector2(0.1234567, 1e-7), Vector2(1234.567, -7.1), Vector2(11.1, 0.7)]:
		body.position = at
		await steps(2)
		same([body.position, world.position_of(link.entity).is_equal_approx(at / 3)], [at, true])


func test_a_preview_and_an_unplaced_entity_move_nothing() -> void:
	var body := Node2D.new()
	var link := _link(body, "TROLL")
	var yeti := world.make(Ledger.Archetype.YETI, 1)
	world.place(yeti, Vector2.ZERO)
	same(world.begin_preview(yeti, Ledger.Ability.SHOVE, link.entity), null)
	await steps(1)
	same(body.position, Vector2.ZERO)
	world.unplace(link.entity)
	await steps(1)
	body.position = Vector2.ONE
	await steps(2)
	same(world.position_of(link.entity), Vector2.INF)


func test_a_link_takes_an_entity_and_its_signals() -> void:
	world.place(troll, Vector2(4, 4))
	var body := Node2D.new()
	var link := _link(body, "MAGE", troll)
	same([body.position, rules.link_of(troll), world.entities().size()], [Vector2(4, 4), link, 2])
	var heard := []
	link.damaged.connect(func(entry: LedgerEntry) -> void: heard.append(entry.amount))
	link.died.connect(func(_entry: LedgerEntry) -> void: heard.append("died"))
	world.deal(mage, 1)
	world.deal(troll, 100)
	same(heard, [100.0, "died"])


func test_a_scene_and_its_entity_end_together() -> void:
	var first := _link(Node.new(), "TROLL")
	var second := _link(Node.new(), "TROLL")
	var entity := second.entity
	second.get_parent().reparent(rules)
	same([world.contains(entity), rules.link_of(entity)], [true, second])
	world.leave(first.entity)
	second.get_parent().queue_free()
	await steps(2)
	same([is_instance_valid(first), world.contains(entity)], [false, false])
	same(rules.link_of(entity), null)


func test_a_scene_from_before_a_load_takes_nothing_with_it() -> void:
	var old := _link(Node.new(), "", troll)
	var kept := _link(Node.new(), "", mage)
	old.get_parent().queue_free()
	world.load_save(world.save())
	kept.entity = mage
	kept.get_parent().queue_free()
	await steps(2)
	same([world.contains(troll), world.contains(mage)], [true, false])


func test_links_wait_for_an_answer() -> void:
	rules.asked.connect(func(_question: LedgerQuestion) -> void: pass)
	var old := _link(Node.new(), "", troll)
	world.act(mage, Ledger.Ability.BRACE)
	var young := _link(Node.new(), "YETI")
	old.get_parent().queue_free()
	await steps(2)
	same([young.entity, world.contains(troll)], [Ledger.NOBODY, true])
	world.answer_member(0)
	same([world.archetype_of(young.entity), world.contains(troll)], [Ledger.Archetype.YETI, false])


func test_the_archetype_is_a_drop_down_of_names() -> void:
	var link := _link(Node.new(), "")
	var is_it := func(property: Dictionary) -> bool: return property.name == "archetype"
	var found: Dictionary = link.get_property_list().filter(is_it)[0]
	same([found.hint, found.hint_string], [PROPERTY_HINT_ENUM, ",".join(Ledger.Archetype.keys())])


func _link(body: Node, archetype: String, entity := Ledger.NOBODY) -> LedgerLink:
	var link := LedgerLink.new()
	link.archetype = archetype
	link.team = 2
	link.entity = entity
	body.add_child(link)
	add_child(body)
	return link


func _shove(target: int) -> void:
	var yeti := world.make(Ledger.Archetype.YETI, 1)
	world.place(yeti, Vector2.ZERO)
	same(world.act(yeti, Ledger.Ability.SHOVE, target), null)
