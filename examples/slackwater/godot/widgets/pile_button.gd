class_name PileButton
extends Button
## Counts one of the ferry's piles. A press shows its cards.

@export_custom(PROPERTY_HINT_ENUM, Ledger.PILE_NAMES) var pile_name := "DECK"

@onready var _pile: Ledger.Pile = Ledger.Pile[pile_name]


func _ready() -> void:
	Voyage.changed.connect(_refresh)
	_refresh()


func _pressed() -> void:
	var world := Voyage.world
	CardPicker.open(
		self, world.pile_label(_pile), world.pile_text(_pile), Voyage.sorted_pile(_pile)
	)


func _refresh() -> void:
	if not Voyage.ferry:
		return
	var count := Voyage.world.pile_count(Voyage.ferry, _pile)
	text = "%s %d" % [Voyage.world.pile_label(_pile), count]
	tooltip_text = Words.tooltip([Voyage.world.pile_text(_pile)])
	disabled = count == 0
