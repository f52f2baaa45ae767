extends Control
## Begins a voyage, or goes on with the saved one.

@onready var _continue: Button = %Continue
@onready var _begin: Button = %Begin
@onready var _problem: Label = %Problem


func _ready() -> void:
	_continue.visible = Voyage.has_save()
	_continue.pressed.connect(_resume)
	_begin.pressed.connect(Voyage.begin)
	if not _continue.visible:
		_begin.theme_type_variation = &"MainButton"


func _resume() -> void:
	_problem.visible = not Voyage.resume()
