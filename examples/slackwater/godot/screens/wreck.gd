extends Control
## The reward of a fight: one card of three.

var _wanted := Ledger.NOBODY

@onready var _cards: CardList = %Cards
@onready var _hint: Label = %Hint


func _ready() -> void:
	Voyage.changed.connect(_refresh)
	Voyage.asked.connect(_answer)
	_cards.card_pressed.connect(_salvage)
	_refresh()


func _refresh() -> void:
	var flotsam := Voyage.pile(Ledger.Pile.FLOTSAM)
	if flotsam:
		_hint.text = Voyage.world.ability_text(Voyage.ferry, Ledger.Ability.SALVAGE)
		_cards.show_cards(flotsam)
	else:
		_hint.text = tr("It is in your deck now.")
		# What was salvaged went to the bottom.
		_cards.show_cards(Voyage.pile(Ledger.Pile.DECK).slice(-1))


func _salvage(view: CardView) -> void:
	_wanted = view.card
	Voyage.world.act(Voyage.ferry, Ledger.Ability.SALVAGE)


# Salvage asks which card, and the click has said so already.
func _answer(_question: LedgerQuestion) -> void:
	Voyage.world.answer([_wanted])
