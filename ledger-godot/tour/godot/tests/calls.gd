extends "suite.gd"
## Each kind of value, to the rules and back.


func test_a_refusal_has_its_details() -> void:
	same(world.act(mage, Ledger.Ability.ZAP, troll), null)
	world.advance_seconds(0.5)
	var refusal := world.act_many(mage, Ledger.Ability.ZAP, [troll])
	same(world.act(troll, Ledger.Ability.ZAP, mage).kind, Ledger.RefusalKind.NOT_GRANTED)
	same(world.act(mage, Ledger.Ability.FIREBALL).kind, Ledger.RefusalKind.BAD_TARGET)
	same([refusal.kind, refusal.left], [Ledger.RefusalKind.ON_COOLDOWN, 1.5])
	same([refusal.pool, refusal.error, world.last_error], [Ledger.NONE, "", ""])
	same(str(refusal), "on cooldown for 1.5s")
	same(world.cooldown(mage, Ledger.Ability.ZAP).progress, 0.25)
	same(world.cooldown(mage, Ledger.Ability.FIREBALL), null)


func test_arguments_are_seconds_and_entities() -> void:
	world.deal(mage, 10.25)
	var arguments := {Ledger.Parameter.WAIT: 0.5, Ledger.Parameter.FRIEND: mage}
	same(world.act(mage, Ledger.Ability.MARK, troll, arguments), null)
	same([world.remaining(troll, Ledger.Effect.DAZED), health(mage)], [0.5, 90.75])


func test_an_instance_is_named_by_its_id() -> void:
	var id := world.apply(troll, Ledger.Effect.BURNING, mage, Ledger.NONE, 9.0)
	var instance := world.instances(troll)[0]
	same([instance.source, instance.time.left, instance.idled_by], [mage, 9.0, null])
	same([instance.tags.size(), Ledger.Tag.DEBUFF in instance.tags], [2, true])
	same([instance.id.equals(id), instance.equals(id)], [true, false])
	same(world.remove_instance(LedgerInstanceId.new(id.to_words(), 0)), true)
	same(world.instance(id), null)


func test_lists_and_dictionaries() -> void:
	var strong := world.make(Ledger.Archetype.MAGE, 1, 0, {Ledger.Stat.POWER: 12.5})
	same(world.stat(strong, Ledger.Stat.POWER), 12.5)
	same(world.entities(), PackedInt64Array([mage, troll, strong]))
	same(world.abilities(troll).has(Ledger.Ability.ROAR), true)
	var price := world.prices(mage, Ledger.Ability.ZAP)[0]
	same(price.to_dictionary(), {"pool": Ledger.Pool.MANA, "original": 10.0, "amount": 10.0})
	var tooltip := world.tooltips(mage, Ledger.Ability.ZAP)[0]
	same([tooltip.name, tooltip.low.number, tooltip.high.number], ["Damage", 4.0, 8.0])
	same([world.position_of(mage), world.distance(mage, troll)], [Vector2.INF, INF])
	world.place_all({mage: Vector2(0, -1), troll: Vector2i(3, 3)})
	same([world.position_of(mage), world.distance(mage, troll)], [Vector2(0, -1), 5.0])


func test_the_catalog_has_calls_and_names_of_its_own() -> void:
	same([world.constant_low_health(), world.formula_sum(1, 2, 3, 4)], [30.0, 10.0])
	same([world.table_bounty(), world.routine_is_weak(mage)], [[5.0, 20.0, 80.0], false])
	same(world.stat(mage, Ledger.Stat.STANCE), float(Ledger.GuardChoice.OPEN))
	same([Ledger.NodeChoice.SELF, Ledger.NodeChoice.OBJECT], [1, 2])
	world.set_base(mage, Ledger.Stat.HP, 1)
	world.set_base(mage, Ledger.Stat.魔力, 2)
	same([world.stat(mage, Ledger.Stat.HP_), world.stat(mage, Ledger.Stat.魔力)], [0.0, 2.0])


func test_texts_go_through_tr() -> void:
	var french := Translation.new()
	french.locale = "fr"
	french.add_message("Jolt", "Éclair", "ability.Zap.label")
	french.add_message("Deals {Damage} damage.", "Inflige {Damage} dégâts.", "ability.Zap.text")
	TranslationServer.add_translation(french)
	TranslationServer.set_locale("fr")
	same(world.ability_label(Ledger.Ability.ZAP), "Éclair")
	same(world.ability_text(mage, Ledger.Ability.ZAP), "Inflige 4–8 dégâts.")
	TranslationServer.set_locale("en")
	same(world.ability_text(mage, Ledger.Ability.ZAP), "Deals 4–8 damage.")
	TranslationServer.remove_translation(french)
