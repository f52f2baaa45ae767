class_name CardList
extends Container
## Keeps a [CardView] for each of some cards. It goes on a box or a flow container.

signal card_pressed(view: CardView)
signal card_hovered(view: CardView)
signal card_unhovered(view: CardView)

const CARD := preload("card_view.tscn")

var views: Array[CardView] = []


## Shows these cards in this order, and gives their views. One that was there keeps its view.
func show_cards(cards: PackedInt64Array) -> Array[CardView]:
	var kept: Dictionary[int, CardView] = {}
	for view in views:
		if view.card in cards:
			kept[view.card] = view
		else:
			view.hide()
			view.queue_free()
	views = []
	for card in cards:
		var view: CardView = kept[card] if card in kept else _add(card)
		move_child(view, views.size())
		view.refresh()
		views.append(view)
	return views


func _add(card: int) -> CardView:
	var view: CardView = CARD.instantiate()
	view.card = card
	view.pressed.connect(card_pressed.emit.bind(view))
	view.mouse_entered.connect(card_hovered.emit.bind(view))
	view.mouse_exited.connect(card_unhovered.emit.bind(view))
	add_child(view)
	view.create_tween().tween_property(view, "modulate:a", 1.0, 0.25).from(0.0)
	return view
