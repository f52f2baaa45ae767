extends Control
## Shows the first deck, with one card of each kind.

@onready var _cards: CardList = %Cards


func _ready() -> void:
	Voyage.changed.connect(_refresh)
	_refresh()


func _refresh() -> void:
	var firsts := PackedInt64Array()
	var kinds: Array[Ledger.Archetype] = []
	for card in Voyage.sorted_pile(Ledger.Pile.DECK):
		var kind := Voyage.world.archetype_of(card)
		if kind not in kinds:
			firsts.append(card)
		kinds.append(kind)
	for view in _cards.show_cards(firsts):
		view.caption = "× %d" % kinds.count(Voyage.world.archetype_of(view.card))
