class_name AimArrow
extends Control
## A dotted line from the card that is being aimed to the mouse.

const DOTS := 20

## The card, or null to show nothing.
var source: Control:
	set(value):
		source = value
		visible = value != null
		queue_redraw()

var _mouse := Vector2.ZERO


func _input(event: InputEvent) -> void:
	var mouse := event as InputEventMouse
	if mouse:
		_mouse = mouse.position
		queue_redraw()


func _draw() -> void:
	if not source:
		return
	var start := source.global_position + Vector2(source.size.x / 2, -CardView.LIFT)
	if _mouse.y > start.y:
		return
	var bend := Vector2(start.x, _mouse.y - 60)
	for dot in DOTS:
		var along := float(dot) / DOTS
		var at := start.bezier_interpolate(bend, bend.lerp(_mouse, 0.5), _mouse, along)
		draw_circle(at, 2.0 + 2.5 * along, Palette.GOLD, true, -1.0, true)
	draw_circle(_mouse, 13.0, Palette.GOLD, false, 2.5, true)
