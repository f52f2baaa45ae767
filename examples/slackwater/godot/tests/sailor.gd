extends "player.gd"
## A player who knows Slackwater's screens.

const Main := preload("../main.gd")

@onready var main: Main = $Main


## The cards of the screen, or of the picker that is over it.
func cards() -> Array[CardView]:
	var pickers := main.find_children("*", "CardPicker", true, false)
	var found: Array[CardView] = []
	var over: Node = pickers[0] if pickers else main.screen
	for view: CardView in over.find_children("*", "CardView", true, false):
		if view.is_visible_in_tree():
			found.append(view)
	return found


func card(title: String) -> CardView:
	for view in cards():
		if view.title.text == title:
			return view
	expect(title, "a card on the screen", "the card")
	return null


func ferry() -> VesselView:
	return _vessel(Voyage.ferry)


func foe() -> VesselView:
	return _vessel(Voyage.foes()[0])


## Plays its attacks, then what fends, until the fight is over.
func fight_it_out() -> void:
	for step in 400:
		if Voyage.place() != Ledger.ReachChoice.FIGHT or Voyage.is_over():
			break
		var attack := _playable(
			func(it: int) -> bool: return Voyage.world.has_tag(it, Ledger.Tag.ATTACK)
		)
		var fend := _playable(func(it: int) -> bool: return Emblem.of(it) == Emblem.Kind.FENDER)
		if attack:
			await click(attack)
			if shows("Choose a foe"):
				await click(foe())
		elif fend:
			await click(fend)
		else:
			await press("End turn")
		if Voyage.world.question():
			await click(cards()[0])
	await wait(Main.LINGER + 0.1)


func _playable(is_wanted: Callable) -> CardView:
	for view in cards():
		if not view.refusal and is_wanted.call(view.card):
			return view
	return null


func _vessel(entity: int) -> VesselView:
	var fleet: Fleet = main.screen.get_node("%Fleet")
	return fleet.views[entity]
