class_name TopBar
extends PanelContainer
## What the ferry has, and how far it has come.

signal leave_pressed

@onready var _hull: Chip = %Hull
@onready var _coins: Chip = %Coins
@onready var _relics: Container = %Relics
@onready var _route: Route = %Route
@onready var _deck: PileButton = %Deck
@onready var _leave: Button = %Leave


func _ready() -> void:
	Voyage.changed.connect(_refresh)
	_leave.pressed.connect(leave_pressed.emit)


func _refresh() -> void:
	if not Voyage.ferry:
		return
	var world := Voyage.world
	var hull := world.pool(Voyage.ferry, Ledger.Pool.HULL)
	_hull.text = "%d / %d" % [hull, world.pool_max(Voyage.ferry, Ledger.Pool.HULL)]
	_hull.tooltip_text = Words.about_pool(Ledger.Pool.HULL)
	_coins.text = "%d" % world.pool(Voyage.ferry, Ledger.Pool.COIN)
	_coins.tooltip_text = Words.about_pool(Ledger.Pool.COIN)
	_leave.text = tr("Leave") if Voyage.is_over() else tr("Save and leave")
	_deck.visible = Voyage.place() != Ledger.ReachChoice.FIGHT
	_route.refresh()

	for old in _relics.get_children():
		old.free()
	for relic in Voyage.pile(Ledger.Pile.CABIN):
		var chip := Chip.new()
		chip.kind = Emblem.of(relic)
		chip.color = Palette.GOLD
		chip.tooltip_text = Words.about(relic)
		_relics.add_child(chip)
