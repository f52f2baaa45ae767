class_name Route
extends Control
## The legs of the river as a row of buoys, gold where a chandler is.

var _leg := 0
var _legs := 0
var _chandler_gap := 1


func _draw() -> void:
	for leg in range(1, _legs + 1):
		var color := Palette.FOAM if leg <= _leg else Palette.SLATE
		if leg > 1:
			draw_line(
				_buoy(leg - 1).lerp(_buoy(leg), 0.35),
				_buoy(leg).lerp(_buoy(leg - 1), 0.35),
				color,
				1.5,
				true
			)
		if leg % _chandler_gap == 0:
			color = Palette.GOLD
		elif leg == _legs:
			color = Palette.HARM
		draw_circle(_buoy(leg), 4.5, color, true, -1.0, true)
		if leg == _leg:
			draw_circle(_buoy(leg), 9.0, Palette.FOAM, false, 1.5, true)


func refresh() -> void:
	var world := Voyage.world
	_leg = int(world.stat(Voyage.ferry, Ledger.Stat.LEG))
	_legs = int(world.constant_legs())
	_chandler_gap = maxi(int(world.constant_chandler_gap()), 1)
	tooltip_text = tr("Leg %d of %d. A gold buoy marks a chandler.") % [_leg, _legs]
	queue_redraw()


func _buoy(leg: int) -> Vector2:
	return Vector2(size.x * (leg - 0.5) / _legs, size.y / 2 + 4 * sin(leg * 1.3))
