class_name HullBar
extends Label
## A vessel's hull. The part that a preview would take or mend is lit.

var _now := 1.0
var _then := 1.0

@onready var _bar: Control = $Bar


func _ready() -> void:
	_bar.draw.connect(_draw_bar)


func show_change(now: int, then: int, most: int) -> void:
	text = "%d / %d" % [now, most] if now == then else "%d › %d" % [now, then]
	_now = float(now) / most
	_then = float(then) / most
	_bar.queue_redraw()


func _draw_bar() -> void:
	_bar.draw_style_box(get_theme_stylebox(&"panel", &"PanelContainer"), Rect2(Vector2.ZERO, size))
	_fill(maxf(_now, _then), Palette.GOLD.darkened(0.08) if _then < _now else Palette.GOOD)
	_fill(minf(_now, _then), Palette.RUST)


func _fill(fraction: float, color: Color) -> void:
	if fraction > 0:
		var box := StyleBoxFlat.new()
		box.bg_color = color
		box.set_corner_radius_all(6)
		_bar.draw_style_box(box, Rect2(3, 3, (size.x - 6) * fraction, size.y - 6))
