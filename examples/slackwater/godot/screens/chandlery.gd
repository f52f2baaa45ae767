extends Control
## The shop. The rules give each price, and say what can be bought, upgraded or scrapped.

@onready var _cards: CardList = %Cards
@onready var _upgrade: AbilityButton = %Upgrade
@onready var _scrap: AbilityButton = %Scrap


func _ready() -> void:
	Voyage.changed.connect(_refresh)
	_cards.card_pressed.connect(_buy)
	_upgrade.pressed.connect(_offer.bind(Ledger.Ability.UPGRADE))
	_scrap.pressed.connect(_offer.bind(Ledger.Ability.SCRAP))
	_refresh()


func _refresh() -> void:
	var world := Voyage.world
	for view in _cards.show_cards(Voyage.pile(Ledger.Pile.STALL)):
		view.caption = Words.price(world.prices(Voyage.ferry, Ledger.Ability.BUY, view.card)[0])
		view.refusal = world.check(Voyage.ferry, Ledger.Ability.BUY, view.card)


func _buy(view: CardView) -> void:
	Voyage.world.act(Voyage.ferry, Ledger.Ability.BUY, view.card)


func _offer(service: Ledger.Ability) -> void:
	var world := Voyage.world
	var cards := PackedInt64Array()
	for card in Voyage.sorted_pile(Ledger.Pile.DECK):
		if not world.check(Voyage.ferry, service, card):
			cards.append(card)
	var hint := world.ability_text(Voyage.ferry, service)
	var picker := CardPicker.open(self, world.ability_label(service), hint, cards)
	picker.ask_for(1, 1)
	picker.picked.connect(_serve.bind(service))
	if service == Ledger.Ability.UPGRADE:
		picker.cards.card_hovered.connect(_preview_upgrade)
		picker.cards.card_unhovered.connect(func(view: CardView) -> void: view.refresh())


func _serve(cards: PackedInt64Array, service: Ledger.Ability) -> void:
	Voyage.world.act(Voyage.ferry, service, cards[0])


# In a preview every read sees the world as it would be, so the card shows itself upgraded.
func _preview_upgrade(view: CardView) -> void:
	if not Voyage.world.begin_preview(Voyage.ferry, Ledger.Ability.UPGRADE, view.card):
		view.refresh()
		Voyage.world.end_preview()
