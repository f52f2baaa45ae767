extends Control
## The ferry has reached the sea, or has sunk.

@onready var _heading: Label = %Heading
@onready var _hint: Label = %Hint
@onready var _figure: Figure = %Ferry
@onready var _begin: Button = %Begin


func _ready() -> void:
	Voyage.changed.connect(_refresh)
	_begin.pressed.connect(Voyage.begin)
	_refresh()


func _refresh() -> void:
	var world := Voyage.world
	if world.is_alive(Voyage.ferry):
		_heading.text = tr("The open sea")
		_hint.text = tr("The river is behind you, and the ferry still floats.")
	else:
		var legs := [world.stat(Voyage.ferry, Ledger.Stat.LEG), world.constant_legs()]
		_heading.text = tr("Sunk")
		_hint.text = tr("The river took the ferry on leg %d of %d.") % legs
		_figure.subject = Figure.Subject.WRECK
