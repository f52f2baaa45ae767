class_name CardPicker
extends CanvasLayer
## Lays cards over the screen, to look at or to choose from. It frees itself when it closes.

signal picked(cards: PackedInt64Array)
signal cancelled

var _least := 0
var _most := 0
var _chosen := PackedInt64Array()

@onready var cards: CardList = %Cards
@onready var _heading: Label = %Heading
@onready var _hint: Label = %Hint
@onready var _confirm: Button = %Confirm
@onready var _back: Button = %Back


static func open(over: Node, heading: String, hint: String, shown: PackedInt64Array) -> CardPicker:
	var scene: PackedScene = load("res://widgets/card_picker.tscn")
	var picker: CardPicker = scene.instantiate()
	over.add_child(picker)
	picker._heading.text = heading
	picker._hint.text = hint
	picker.cards.show_cards(shown)
	return picker


func _ready() -> void:
	_confirm.pressed.connect(_pick)
	_back.pressed.connect(_cancel)


func _input(event: InputEvent) -> void:
	if _back.visible and event.is_action_pressed(&"put_back"):
		get_viewport().set_input_as_handled()
		_cancel()


## Lets the player choose. If it takes exactly one card, a click on that is enough.
func ask_for(least: int, most: int, can_cancel := true) -> void:
	_least = least
	_most = most
	_back.visible = can_cancel
	_confirm.visible = least != 1 or most != 1
	cards.card_pressed.connect(_toggle)
	_show_choice()


func _toggle(view: CardView) -> void:
	if view.is_chosen:
		_chosen.remove_at(_chosen.find(view.card))
	else:
		_chosen.append(view.card)
		# One too many takes the place of the first.
		_chosen = _chosen.slice(-_most)
	_show_choice()
	if not _confirm.visible:
		_pick()


func _show_choice() -> void:
	for view in cards.views:
		view.is_chosen = view.card in _chosen
	_confirm.disabled = _chosen.size() < _least
	_confirm.text = tr("Confirm (%d of %d)") % [_chosen.size(), _most]


func _pick() -> void:
	_close()
	picked.emit(_chosen)


func _cancel() -> void:
	_close()
	cancelled.emit()


func _close() -> void:
	hide()
	queue_free()
