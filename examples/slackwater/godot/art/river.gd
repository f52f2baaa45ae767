class_name River
extends Control
## The sky, the far bank and the water. On the ebb the light warms, and the flow turns.

const HORIZON := 268.0
const RIPPLES := 70
## Where each stands, and its size.
const POPLARS: Array[Vector3] = [
	Vector3(58, 244, 0.8),
	Vector3(80, 244, 1.0),
	Vector3(102, 245, 0.7),
	Vector3(612, 261, 0.5),
	Vector3(627, 261, 0.4),
	Vector3(1196, 243, 0.7),
	Vector3(1215, 244, 0.55)
]

var is_ebbing := false:
	set(value):
		if is_ebbing != value:
			is_ebbing = value
			create_tween().tween_property(self, "_ebb", float(value), 0.8)

# From 0 on the flood to 1 on the ebb.
var _ebb := 0.0:
	set(value):
		_ebb = value
		queue_redraw()
var _drift := 0.0

@onready var _ripples: Control = $Ripples


func _ready() -> void:
	_ripples.draw.connect(_draw_ripples)


func _process(delta: float) -> void:
	_drift += lerpf(-14.0, 14.0, _ebb) * delta
	_ripples.queue_redraw()


func _draw() -> void:
	var haze := _tint("b9d3c3", "f0c896")
	var bank := _tint("3f6f6c", "74685a")
	var sky := _tint("43757f", "7d6877")
	_band(0, 160, _tint("1f475e", "433f61"), sky)
	_band(160, HORIZON, sky, haze)
	var pen := Pen.new(self)
	pen.dots(Color(Palette.PAPER, 0.12), 50, "1170,128")
	pen.dots(Palette.PAPER, 27, "1170,128")
	pen.fill(haze.lerp(bank, 0.55), "~-200,280 90,214 360,244 900,246 1160,212 1480,280 640,400")
	pen.fill(bank, "~-200,280 60,240 330,256 820,256 1200,240 1480,280 640,400")
	for poplar: Vector3 in POPLARS:
		var at := Transform2D(0, Vector2.ONE * poplar.z, 0, Vector2(poplar.x, poplar.y))
		Pen.new(self, at).fill(bank, "~0,-56 7,-36 9,-12 0,2 -9,-12 -7,-36")
	_band(HORIZON, size.y, _tint("6aa3a3", "a39b84"), _tint("10303f", "23303b"))

	var mud := Color(Palette.TAR.lerp(haze, 0.3), _ebb)
	pen.fill(mud, "~-60,268 200,268 470,272 260,282 -60,294")
	pen.fill(mud, "~1340,268 1040,268 760,271 1020,283 1340,298")
	_draw_reeds(pen, 4, 1.0)
	_draw_reeds(pen, size.x - 4, -1.0)


func _draw_reeds(pen: Pen, edge: float, inward: float) -> void:
	var color := _tint("1b4147", "3a3d3c")
	for reed in 7:
		var x := edge + inward * reed * 11
		var top := 330 + reed * 9 + 22 * sin(reed * 2.4)
		var tip := x + inward * (6 + reed * 2)
		pen.line(color, 2, "~%d,%d %d,%d %d,%d" % [x, 474 - reed, x, top + 60, tip, top])
		if reed % 2 == 0:
			pen.line(color, 6, "%d,%d %d,%d" % [tip, top, tip + inward * 4, top - 17])


func _draw_ripples() -> void:
	for ripple in RIPPLES:
		var nearness := pow(float(ripple) / RIPPLES, 1.5)
		var x := (
			fposmod(ripple * ripple * 137.0 + _drift * (0.4 + 2 * nearness), size.x + 100) - 100
		)
		var at := Vector2(x, lerpf(HORIZON + 6, size.y, nearness))
		var color := Color(Palette.FOAM, lerpf(0.2, 0.05, nearness))
		_ripples.draw_rect(Rect2(at, Vector2(24 + 70 * nearness, 1 + 1.5 * nearness)), color)


func _band(top: float, bottom: float, above: Color, below: Color) -> void:
	var corners: PackedVector2Array = [
		Vector2(0, top), Vector2(size.x, top), Vector2(size.x, bottom), Vector2(0, bottom)
	]
	draw_polygon(corners, [above, above, below, below])


func _tint(flood: String, ebb: String) -> Color:
	return Color(flood).lerp(Color(ebb), _ebb)
