extends "sailor.gd"
## Plays a voyage with the mouse, and checks what is shown. The script `check` runs it.
##
## The last steps first arrange the world, for what that voyage does not meet.

const SEED := 10


func _ready() -> void:
	TranslationServer.set_locale("en")
	Voyage.dice_seed = SEED
	Voyage.save_path = "user://play_through.save"
	DirAccess.remove_absolute(Voyage.save_path)
	var steps: Array[Callable] = [
		_set_out,
		_aim_a_card,
		_answer_a_question,
		_end_a_turn,
		_switch_language,
		_save_and_continue,
		_take_a_reward,
		_go_shopping,
		_sail_until_sunk,
		_follow_prices,
		_answer_harder_questions,
		_meet_each_foe,
		_reach_the_sea,
		_meet_a_damaged_save,
		_read_every_card,
		_read_every_word,
	]
	await wait(0.1)
	for step in steps:
		await step.call()
	DirAccess.remove_absolute(Voyage.save_path)
	print("Slackwater: %d checks, %d failed" % [checks, failures])
	get_tree().quit(mini(failures, 1))


func _set_out() -> void:
	expect(shows("Continue"), false, "with no save, Continue is shown")
	await photograph("title")
	await press("New voyage")
	expect_shown("The jetty")
	expect(card("Oar").caption, "× 4", "the oars of the first deck")
	await photograph("jetty")
	await press("Sail on")
	expect(cards().size(), 5, "the first hand")
	expect(foe().intent.text, "Lunge 7", "the eel's intent")
	expect_shown("Flood")


func _aim_a_card() -> void:
	var before := Voyage.world.checksum()
	await hover(card("Bow wave"))
	await wait(0.6)
	expect_shown("Price: 1 Crew")
	await photograph("tooltip")
	await click(card("Bow wave"))
	await hover(foe())
	expect(foe().hull.text, "26 › 16", "the preview of a bow wave on the flood")
	await photograph("aim")
	await click(foe(), MOUSE_BUTTON_RIGHT)
	await click(foe())
	expect(foe().hull.text, "26 / 26", "the eel, with the card put back")
	expect(Voyage.world.checksum(), before, "the world after a preview")
	await click(card("Bow wave"))
	await click(foe())
	expect(foe().hull.text, "16 / 26", "the eel after the blow")
	expect_shown("−10")
	expect_shown("2 Crew")
	expect_shown("Wake 1")


func _answer_a_question() -> void:
	var before := Voyage.world.checksum()
	await click(card("Lash"))
	expect(cards().size(), 3, "the cards that Lash offers")
	await press("Back")
	expect(Voyage.world.checksum(), before, "the world after a cancelled question")
	await click(card("Lash"))
	await click(card("Brace"))
	await click(card("Oar"))
	await photograph("question")
	await press("Confirm (1 of 1)")
	expect(card("Oar").caption, "Hold", "where the oar is")
	expect(card("Brace").caption, "", "where the brace is")


func _end_a_turn() -> void:
	await hover(card("Brace"))
	expect(ferry().fender.text, "0 › 5", "the preview of a brace")
	await click(card("Brace"))
	await hover(control("End turn"))
	expect(ferry().hull.text, "50 › 48", "the preview of the eel's turn")
	await press("End turn")
	expect(ferry().hull.text, "48 / 50", "the ferry after the lunge")
	expect(foe().intent.text, "Thrash 3 × 2", "the eel's next intent")
	expect(cards().size(), 6, "the new hand and the hold")
	expect_shown("Ebb")


func _switch_language() -> void:
	await press("Deutsch")
	await wait(0.8)
	expect(card("Ruder").rules.text, "Verursacht 6 Schaden.", "a card in German")
	expect(foe().intent.text, "Peitschen 3 × 2", "an intent in German")
	for text: String in ["Aal", "Ebbe", "Zug beenden", "Laderaum", "Speichern und verlassen"]:
		expect_shown(text)
	await photograph("german")
	await press("English")
	expect_shown("Deals 6.")


func _save_and_continue() -> void:
	var before := Voyage.world.checksum()
	await press("Save and leave")
	# Only the file is left, as after a new start.
	Voyage.world = LedgerWorld.new()
	await press("Continue")
	expect(Voyage.world.checksum(), before, "the world that was loaded")
	expect(foe().hull.text, "16 / 26", "the eel that was loaded")
	expect(card("Oar").caption, "Hold", "the hold that was loaded")


func _take_a_reward() -> void:
	await fight_it_out()
	expect_shown("A wreck")
	expect(cards().size(), 3, "the cards of the wreck")
	await photograph("wreck")
	var wanted := cards()[1].title.text
	await click(cards()[1])
	expect_shown("It is in your deck now.")
	await press("Deck 11")
	expect(cards().size(), 11, "the deck")
	expect(card(wanted) != null, true, "the reward is in the deck")
	await photograph("deck")
	await strike_key(KEY_ESCAPE)
	expect(shows("Back"), false, "the deck is open after Escape")
	for leg in 2:
		await press("Sail on")
		await fight_it_out()
		await click(cards()[0])


func _go_shopping() -> void:
	await press("Sail on")
	expect_shown("The chandlery")
	expect(cards().size(), 6, "the wares")
	var coins := _coins()
	await press("Upgrade · 20 Coins")
	await hover(card("Oar"))
	expect(card("Oar+").rules.text, "Deals 9.", "the preview of an upgrade")
	await photograph("upgrade")
	await click(card("Oar+"))
	expect(cards()[0].caption, "25 Coins", "the price of a card")
	await click(cards()[0])
	expect(_coins(), coins - 45, "the coins that are left")
	expect_shown("Deck 14")
	await click(cards()[-1])
	expect(cards().size(), 5, "the wares, after a click on one that is too dear")
	await hover(cards()[-2])
	await wait(0.6)
	expect_shown("and you have %d." % _coins())
	await photograph("chandlery")
	Voyage.world.gain(Voyage.ferry, Ledger.Pool.COIN, 150)
	await click(cards()[-1])
	expect(main.get_node("TopBar/%Relics").get_child_count(), 1, "the relics in the bar")
	await press("Scrap · 30 Coins")
	await click(card("Brace"))
	expect_shown("Deck 13")


func _sail_until_sunk() -> void:
	await press("Sail on")
	for turn in 30:
		if not Voyage.is_over():
			await press("End turn")
	await wait(Main.LINGER + 0.1)
	expect_shown("The river took the ferry on leg 5 of 9.")
	expect(Voyage.has_save(), false, "a voyage that is over has a save")
	await photograph("sunk")
	await press("New voyage")
	await press("Sail on")


func _follow_prices() -> void:
	await _deal(Ledger.Archetype.RAM, Ledger.Pile.HOLD)
	expect(card("Ram").price.text, "2", "the price of a ram")
	await _deal(Ledger.Archetype.MARLINSPIKE, Ledger.Pile.CABIN)
	expect(card("Ram").price.text, "1", "its price in the hold, with a marlinspike")
	await _deal(Ledger.Archetype.TIDAL_BORE)
	expect(card("Tidal bore").price.text, "3", "the price of all the crew")
	await click(card("Brace"))
	expect(card("Tidal bore").price.text, "2", "the price of all that are left")
	await click(card("Come about"))
	await click(card("Tidal bore"))
	expect_shown("The tide is wrong for it.")
	await _deal(Ledger.Archetype.SCUTTLE)
	await click(card("Scuttle"))
	expect_shown("That foe has no leak.")
	Voyage.world.apply(foe().entity, Ledger.Effect.LEAK)
	await click(card("Scuttle"))
	await hover(foe())
	expect(foe().hull.text, "26 › 21", "the preview of scuttling a foe that leaks")
	await click(card("Scuttle"))
	Voyage.world.apply(foe().entity, Ledger.Effect.FOULED)
	expect(foe().intent.text, "Lunge 3", "the intent of a fouled eel")


func _answer_harder_questions() -> void:
	await _deal(Ledger.Archetype.SOUNDING)
	await click(card("Sounding"))
	expect(shows("Back"), false, "a look at the deck can be taken back")
	await click(cards()[0], MOUSE_BUTTON_RIGHT)
	await click(cards()[0])
	expect_shown("Deck 4")
	await _deal(Ledger.Archetype.SIFT)
	await click(card("Sift"))
	await click(card("Lash"))
	await click(card("Scuttle"))
	await press("Confirm (2 of 2)")
	expect(shows("Scuttle"), false, "a sifted card is in the hand")
	await _deal(Ledger.Archetype.JETTISON)
	await click(card("Jettison"))
	await click(foe())
	await click(card("Tidal bore"))
	expect_shown("Overboard 1")
	expect(foe().hull.text, "14 / 26", "the eel after a card that aims and asks")


func _meet_each_foe() -> void:
	while Voyage.pile(Ledger.Pile.HAND).size() < 10:
		await _deal(Ledger.Archetype.WEED)
	var edge := control("End turn").global_position.x
	expect(cards()[-1].get_global_rect().end.x < edge, true, "a full hand fits")
	for archetype: Ledger.Archetype in Figure.SUBJECTS.keys().slice(2):
		var last := foe().entity
		Voyage.world.make(archetype)
		await photograph(Voyage.world.archetype_label(archetype).to_snake_case())
		Voyage.world.kill(last)
		await wait(1.0)
		expect_shown(Voyage.world.archetype_label(archetype))
	expect(foe().intent.text, "Surge 8", "the pike's intent on the ebb")


func _reach_the_sea() -> void:
	Voyage.world.set_base(Voyage.ferry, Ledger.Stat.LEG, Voyage.world.constant_legs())
	Voyage.world.set_pool(foe().entity, Ledger.Pool.HULL, 1)
	await fight_it_out()
	expect_shown("The open sea")
	await photograph("sea")


func _meet_a_damaged_save() -> void:
	FileAccess.open(Voyage.save_path, FileAccess.WRITE).store_string("flotsam")
	await press("Leave")
	await press("Continue")
	expect_shown("The saved voyage cannot be read.")
	await press("New voyage")


func _read_every_card() -> void:
	var all := PackedInt64Array()
	for archetype: Ledger.Archetype in Ledger.Archetype.values():
		if Voyage.world.archetype_text(archetype) and archetype not in Figure.SUBJECTS:
			var thing := Voyage.world.make(archetype)
			if not Voyage.world.has_tag(thing, Ledger.Tag.INTENT):
				all.append(thing)
	for locale: String in ["de", "en"]:
		TranslationServer.set_locale(locale)
		for first in range(0, all.size(), 14):
			CardPicker.open(main, "", "", all.slice(first, first + 14))
			await wait(0.05)
			for view in cards():
				var words := view.title.get_global_rect().merge(view.rules.get_global_rect())
				expect(view.get_global_rect().encloses(words), true, view.title.text + " fits")
			await photograph("cards_%s_%d" % [locale, first])
			await click(cards()[0], MOUSE_BUTTON_RIGHT)


func _read_every_word() -> void:
	var german: Translation = load("res://locale/screen.de.po")
	var quoted := RegEx.create_from_string(r'(?m)(?:\btr\(|^(?:tooltip_)?text = )"(.+?)"')
	for folder: String in ["res://", "res://screens", "res://widgets"]:
		for file in DirAccess.get_files_at(folder):
			for found in quoted.search_all(FileAccess.get_file_as_string(folder.path_join(file))):
				var text := found.get_string(1)
				expect(german.get_message(text) != &"", true, '"%s" is translated' % text)


func _deal(thing: Ledger.Archetype, pile := Ledger.Pile.HAND) -> void:
	Voyage.world.make_into(thing, pile, Voyage.ferry)
	await wait(0.05)


func _coins() -> int:
	var chip: Chip = main.get_node("TopBar/%Coins")
	return chip.text.to_int()
