class_name Pen
extends RefCounted
## Draws smooth-edged shapes from paths, such as "0,0 10,-5 20,0". After a "~" the path is curved.

var _canvas: CanvasItem
var _transform: Transform2D


func _init(canvas: CanvasItem, transform := Transform2D.IDENTITY) -> void:
	_canvas = canvas
	_transform = transform


func fill(color: Color, path: String) -> void:
	var points := _points(path, true)
	_canvas.draw_colored_polygon(points, color)
	points.append(points[0])
	_canvas.draw_polyline(points, color, 0.6, true)


## Draws a line with round ends for each of the paths, which "|" parts.
func line(color: Color, width: float, paths: String) -> void:
	var wide := width * _transform.get_scale().x
	for path in paths.split("|"):
		var points := _points(path.strip_edges(), false)
		_canvas.draw_polyline(points, color, wide, true)
		for end: Vector2 in [points[0], points[-1]]:
			_canvas.draw_circle(end, wide / 2, color, true, -1.0, true)


## Draws a disc at each point.
func dots(color: Color, radius: float, path: String) -> void:
	for point in _points(path, false):
		_canvas.draw_circle(point, radius * _transform.get_scale().x, color, true, -1.0, true)


func _points(path: String, is_closed: bool) -> PackedVector2Array:
	var points := PackedVector2Array()
	for pair in path.trim_prefix("~").split(" ", false):
		var xy := pair.split_floats(",")
		points.append(_transform * Vector2(xy[0], xy[1]))
	if path.begins_with("~"):
		return _curve(points, is_closed or points[0] == points[-1])
	return points


func _curve(knots: PackedVector2Array, is_closed: bool) -> PackedVector2Array:
	const STEPS := 8
	var repeats_first := knots[0] == knots[-1]
	var count := knots.size() - int(repeats_first)
	var points := PackedVector2Array()
	for index in count if is_closed else count - 1:
		var near := PackedVector2Array()
		for at in range(index - 1, index + 3):
			near.append(knots[posmod(at, count) if is_closed else clampi(at, 0, count - 1)])
		for step in STEPS:
			points.append(near[1].cubic_interpolate(near[2], near[0], near[3], float(step) / STEPS))
	if repeats_first or not is_closed:
		points.append(knots[-1])
	return points
