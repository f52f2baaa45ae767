class_name CardFace
extends Control
## The paper of a card, and the band of colour behind its emblem.

var color := Palette.SLATE:
	set(value):
		color = value
		queue_redraw()
var is_lit := false:
	set(value):
		is_lit = value
		queue_redraw()


func _draw() -> void:
	var paper := StyleBoxFlat.new()
	paper.bg_color = Palette.PAPER
	paper.set_corner_radius_all(10)
	paper.shadow_color = Palette.GOLD if is_lit else Color(0, 0, 0, 0.3)
	paper.shadow_size = 9 if is_lit else 5
	draw_style_box(paper, Rect2(Vector2.ZERO, size))

	var band := StyleBoxFlat.new()
	band.bg_color = color
	band.corner_radius_top_left = 7
	band.corner_radius_top_right = 7
	draw_style_box(band, Rect2(4, 4, size.x - 8, 70))
	Pen.new(self).line(Palette.PAPER, 6, "~4,75 22,72 49,76 76,72 103,76 130,72 148,75")
