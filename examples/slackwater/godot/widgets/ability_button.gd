class_name AbilityButton
extends Button
## One of the ferry's abilities, with its label, text and price. It is grey when the rules say so.
##
## A press uses the ability, unless that needs a card of the deck. Then the screen must ask which.

# A name outlasts a change to the catalog, which a member's value does not.
@export_custom(PROPERTY_HINT_ENUM, Ledger.ABILITY_NAMES) var ability_name := "SAIL"

@onready var _ability: Ledger.Ability = Ledger.Ability[ability_name]


func _ready() -> void:
	Voyage.changed.connect(_refresh)
	_refresh()


func _pressed() -> void:
	if not _needs_card():
		Voyage.world.act(Voyage.ferry, _ability)


func _refresh() -> void:
	var world := Voyage.world
	if world.question():
		return
	text = world.ability_label(_ability)
	for price in world.prices(Voyage.ferry, _ability):
		text += " · " + Words.price(price)
	var refusal := _refusal()
	disabled = refusal != null
	tooltip_text = Words.tooltip(
		[world.ability_text(Voyage.ferry, _ability), Words.refusal(refusal)]
	)


func _needs_card() -> bool:
	return Voyage.world.aim(_ability).side == Ledger.Side.THING


# One card on which it can be used is enough.
func _refusal() -> LedgerRefusal:
	var refusal := Voyage.world.check(Voyage.ferry, _ability)
	if _needs_card():
		for card in Voyage.pile(Ledger.Pile.DECK):
			# That it is too dear says more than that one card does not suit.
			if refusal and refusal.kind != Ledger.RefusalKind.CANNOT_AFFORD:
				refusal = Voyage.world.check(Voyage.ferry, _ability, card)
	return refusal
