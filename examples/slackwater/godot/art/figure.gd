class_name Figure
extends Node2D
## A boat, a foe or a building. Its origin is on the waterline.

enum Subject { FERRY, JETTY, WRECK, CHANDLERY, EEL, CRAB, WORM, HAG, WRECKER, KEEPER, PIKE }

const SUBJECTS: Dictionary[Ledger.Archetype, Subject] = {
	Ledger.Archetype.FERRY: Subject.FERRY,
	Ledger.Archetype.EEL: Subject.EEL,
	Ledger.Archetype.MUD_CRAB: Subject.CRAB,
	Ledger.Archetype.SHIPWORM: Subject.WORM,
	Ledger.Archetype.REED_HAG: Subject.HAG,
	Ledger.Archetype.WRECKER: Subject.WRECKER,
	Ledger.Archetype.WEIR_KEEPER: Subject.KEEPER,
	Ledger.Archetype.OLD_PIKE: Subject.PIKE,
}

@export var subject := Subject.FERRY:
	set(value):
		if subject != value:
			subject = value
			_body.queue_redraw()
@export var is_afloat := true

var _body := Node2D.new()
var _time := randf() * TAU


func _init() -> void:
	_body.draw.connect(_draw_subject)
	_body.show_behind_parent = true
	add_child(_body)


func _process(delta: float) -> void:
	if is_afloat:
		_time += delta
		_body.rotation = 0.015 * sin(_time * 1.3)
		_body.position.y = 1.5 * sin(_time * 1.9)


func _draw() -> void:
	var pen := Pen.new(self)
	pen.fill(Color(Palette.NIGHT, 0.14), "~-92,5 0,3 92,5 50,15 -50,15")
	pen.line(Color("b9d6d0"), 2.5, "~-104,1 -70,4 -35,1 0,4 35,1 70,4 104,1")


func _draw_subject() -> void:
	var drawings: Dictionary[Subject, Callable] = {
		Subject.FERRY: Drawings.ferry,
		Subject.JETTY: Drawings.jetty,
		Subject.WRECK: Drawings.wreck,
		Subject.CHANDLERY: Drawings.chandlery,
		Subject.EEL: Drawings.eel,
		Subject.CRAB: Drawings.crab,
		Subject.WORM: Drawings.worm,
		Subject.HAG: Drawings.hag,
		Subject.WRECKER: Drawings.wrecker,
		Subject.KEEPER: Drawings.keeper,
		Subject.PIKE: Drawings.pike,
	}
	drawings[subject].call(Pen.new(_body))
