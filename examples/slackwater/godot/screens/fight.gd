class_name FightScreen
extends Control
## Plays cards: a click uses one or takes it up, and a second click aims it.

## The width that the hand and the hold share.
const CARD_ROOM := 890.0
const CARD_GAP := 10

var _aimed: CardView
var _played := Ledger.NOBODY

@onready var _fleet: Fleet = %Fleet
@onready var _hand: CardList = %Hand
@onready var _hold: CardList = %Hold
@onready var _crew: Chip = %Crew
@onready var _tide: Chip = %Tide
@onready var _hint: Label = %Hint
@onready var _arrow: AimArrow = %Arrow
@onready var _end_turn: AbilityButton = %EndTurn


func _ready() -> void:
	Voyage.changed.connect(_refresh)
	Voyage.asked.connect(_ask)
	for list: CardList in [_hand, _hold]:
		list.card_pressed.connect(_take_up)
		list.card_hovered.connect(_preview_card)
		list.card_unhovered.connect(_fleet.forget_preview.unbind(1))
	_fleet.foe_pressed.connect(_strike)
	_fleet.foe_hovered.connect(_preview_strike)
	_end_turn.mouse_entered.connect(_preview_end_turn)
	_end_turn.mouse_exited.connect(_fleet.forget_preview)
	_refresh()


func _input(event: InputEvent) -> void:
	if _aimed and event.is_action_pressed(&"put_back"):
		_aim(null)
		accept_event()


func _refresh() -> void:
	var world := Voyage.world
	if world.question():
		return
	_aim(null)
	_fleet.refresh()

	var crew := world.pool(Voyage.ferry, Ledger.Pool.CREW)
	_crew.text = "%d %s" % [crew, world.pool_label(Ledger.Pool.CREW)]
	_crew.tooltip_text = Words.about_pool(Ledger.Pool.CREW)
	var is_flood := Voyage.tide() == Ledger.WaterChoice.FLOOD
	_tide.text = tr("Flood") if is_flood else tr("Ebb")
	_tide.kind = Emblem.Kind.FLOOD if is_flood else Emblem.Kind.EBB
	_tide.tooltip_text = Words.about_stat(Ledger.Stat.TIDE)

	var held := _hold.show_cards(Voyage.pile(Ledger.Pile.HOLD))
	var views := held + _hand.show_cards(Voyage.pile(Ledger.Pile.HAND))
	for view in views:
		view.refusal = _readiness(view.card)
	for view in held:
		view.caption = world.pile_label(Ledger.Pile.HOLD)
	_hold.visible = not held.is_empty()
	_squeeze(views.size())


# Overlaps the cards as far as it takes for so many to fit.
func _squeeze(count: int) -> void:
	var gaps := maxi(count - (2 if _hold.visible else 1), 1)
	var gap := mini(floori((CARD_ROOM - count * CardView.WIDTH) / gaps), CARD_GAP)
	for list: CardList in [_hand, _hold]:
		list.add_theme_constant_override(&"separation", gap)


func _take_up(view: CardView) -> void:
	if view == _aimed:
		_aim(null)
	elif view.refusal:
		_aim(null)
		_hint.text = Words.refusal(view.refusal)
	elif _needs_foe(view.card):
		_aim(view)
	else:
		_play(view.card, Ledger.NOBODY)


func _aim(view: CardView) -> void:
	if _aimed:
		_aimed.is_chosen = false
	_aimed = view
	if view:
		view.is_chosen = true
	_arrow.source = view
	_hint.text = tr("Choose a foe. A right click puts the card back.") if view else ""
	_fleet.forget_preview()


func _strike(foe: int) -> void:
	if _aimed:
		_play(_aimed.card, foe)


func _play(card: int, target: int) -> void:
	_played = card
	_hint.text = Words.refusal(Voyage.world.use_thing(Voyage.ferry, card, target))


func _ask(question: LedgerQuestion) -> void:
	_aim(null)
	var world := Voyage.world
	var options := world.question_options()
	var picker := CardPicker.open(self, Words.title(_played), world.text(_played), options)
	# One who has seen the top of the deck cannot take the card back.
	picker.ask_for(question.least, question.most, world.pile_of(options[0]) != Ledger.Pile.DECK)
	picker.picked.connect(world.answer)
	picker.cancelled.connect(world.cancel_question)


# Why a card is grey. One foe at which it can be aimed is enough.
func _readiness(card: int) -> LedgerRefusal:
	var world := Voyage.world
	if world.use_of(card) == Ledger.NONE:
		return LedgerRefusal.failure("it has no use")
	var refusal := world.check_thing(Voyage.ferry, card)
	if _needs_foe(card):
		for foe in Voyage.foes():
			if refusal:
				refusal = world.check_thing(Voyage.ferry, card, foe)
	return refusal


func _needs_foe(card: int) -> bool:
	return Voyage.world.aim(Voyage.world.use_of(card)).side == Ledger.Side.ENEMY


func _preview_card(view: CardView) -> void:
	if not _aimed and not view.refusal and not _needs_foe(view.card):
		_preview(Voyage.world.begin_thing_preview(Voyage.ferry, view.card))


func _preview_strike(foe: int) -> void:
	if _aimed:
		_preview(Voyage.world.begin_thing_preview(Voyage.ferry, _aimed.card, foe))


func _preview_end_turn() -> void:
	if not _end_turn.disabled:
		_preview(Voyage.world.begin_preview(Voyage.ferry, Ledger.Ability.END_TURN))


# Shows the preview that was just begun, or why it was refused.
func _preview(refusal: LedgerRefusal) -> void:
	if refusal:
		_hint.text = Words.refusal(refusal)
	else:
		_fleet.read_preview()
		Voyage.world.end_preview()
