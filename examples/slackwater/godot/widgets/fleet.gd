class_name Fleet
extends Control
## Keeps a [VesselView] for the ferry and for each foe, and acts out what happens to them.

signal foe_pressed(foe: int)
signal foe_hovered(foe: int)

const VESSEL := preload("vessel_view.tscn")

var views: Dictionary[int, VesselView] = {}

@onready var _ours: Container = $Ours
@onready var _theirs: Container = $Theirs


func _ready() -> void:
	Voyage.acted.connect(_on_acted)
	Voyage.damaged.connect(_on_damaged)
	Voyage.healed.connect(_on_healed)
	Voyage.died.connect(_on_gone)
	Voyage.left.connect(_on_gone)
	Voyage.happened.connect(_on_happened)


func refresh() -> void:
	if Voyage.world.is_alive(Voyage.ferry) and Voyage.ferry not in views:
		_add(Voyage.ferry, _ours)
	for foe in Voyage.foes():
		if foe not in views:
			var view := _add(foe, _theirs)
			view.pressed.connect(foe_pressed.emit.bind(foe))
			view.mouse_entered.connect(foe_hovered.emit.bind(foe))
			view.mouse_exited.connect(forget_preview)
	for entity in views:
		views[entity].refresh()


## Call it in a preview, to show how each vessel would change.
func read_preview() -> void:
	for entity in views:
		views[entity].read_preview()


func forget_preview() -> void:
	for entity in views:
		views[entity].forget_preview()


func _add(entity: int, side: Container) -> VesselView:
	var view: VesselView = VESSEL.instantiate()
	view.entity = entity
	views[entity] = view
	side.add_child(view)
	return view


func _on_acted(entry: LedgerEntry) -> void:
	if entry.actor in views and entry.thing:
		views[entry.actor].lunge(1.0 if entry.actor == Voyage.ferry else -1.0)


func _on_damaged(entry: LedgerEntry) -> void:
	_announce(entry, "−%d", Palette.HARM)


func _on_healed(entry: LedgerEntry) -> void:
	_announce(entry, "+%d", Palette.GOOD)


# Losses and gains have no signal of their own.
func _on_happened(entry: LedgerEntry) -> void:
	if entry.what == Ledger.What.LOSE and entry.pool == Ledger.Pool.HULL:
		_announce(entry, "−%d", Palette.HARM)
	elif entry.what == Ledger.What.GAIN and entry.pool == Ledger.Pool.FENDER:
		_announce(entry, "+%d", Palette.FENDER)


func _on_gone(entry: LedgerEntry) -> void:
	if entry.target in views:
		views[entry.target].sink()
		views.erase(entry.target)


func _announce(entry: LedgerEntry, format: String, color: Color) -> void:
	if entry.target in views and entry.amount > 0:
		views[entry.target].announce(format % entry.amount, color)
