class_name Chip
extends PanelContainer
## An emblem with a few words or a number.

@export var kind := Emblem.Kind.HULL:
	set(value):
		kind = value
		_emblem.kind = value
@export var color := Palette.FOAM:
	set(value):
		color = value
		_emblem.color = value

var text := "":
	set(value):
		text = value
		_label.text = value
		_label.visible = value != ""

var _emblem := Emblem.new()
var _label := Label.new()


func _init() -> void:
	var row := HBoxContainer.new()
	row.alignment = BoxContainer.ALIGNMENT_CENTER
	row.add_child(_emblem)
	row.add_child(_label)
	add_child(row)
	_label.hide()
	_label.theme_type_variation = &"Strong"
	_emblem.custom_minimum_size = Vector2(22, 22)
	mouse_filter = MOUSE_FILTER_PASS


## Shows a number, and what it would become. It hides while both are 0.
func show_change(now: int, then: int) -> void:
	visible = now != 0 or then != 0
	text = str(now) if now == then else "%d › %d" % [now, then]
