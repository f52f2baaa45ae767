class_name VesselView
extends Button
## The ferry or a foe in a fight, with its numbers now and as a preview has them.

## The seconds between two numbers that rise from it.
const BEAT := 0.22

var entity := Ledger.NOBODY

var _now: VesselState
var _rising := 0

@onready var intent: IntentChip = %Intent
@onready var hull: HullBar = %Hull
@onready var fender: Chip = %Fender
@onready var _heft: Chip = %Heft
@onready var _leaks: Chip = %Leaks
@onready var _fouling: Chip = %Fouling
@onready var _title: Label = %Title
@onready var _figure: Figure = %Figure


func refresh() -> void:
	var world := Voyage.world
	_figure.subject = Figure.SUBJECTS.get(world.archetype_of(entity), Figure.Subject.EEL)
	_title.text = world.label(entity)
	_title.tooltip_text = Words.about(entity)
	hull.tooltip_text = Words.about_pool(Ledger.Pool.HULL)
	fender.tooltip_text = Words.about_pool(Ledger.Pool.FENDER)
	_heft.tooltip_text = Words.about_stat(Ledger.Stat.HEFT)
	_leaks.tooltip_text = Words.about_effect(Ledger.Effect.LEAK)
	_fouling.tooltip_text = Words.about_effect(Ledger.Effect.FOULED)
	intent.show_plan(entity)
	_now = VesselState.new(world, entity)
	_show(_now)


func read_preview() -> void:
	_show(VesselState.new(Voyage.world, entity))


func forget_preview() -> void:
	if _now:
		_show(_now)


func lunge(direction: float) -> void:
	var tween := create_tween().set_trans(Tween.TRANS_SINE)
	tween.tween_property(_figure, "position:x", size.x / 2 + 26 * direction, 0.1)
	tween.tween_property(_figure, "position:x", size.x / 2, 0.3)


## Sends a number up from it, after those that are on their way.
func announce(number: String, color: Color) -> void:
	var label := Label.new()
	label.text = number
	label.theme_type_variation = &"Rising"
	label.modulate = color
	label.position = _figure.position + Vector2(30 * (_rising % 3) - 40, -100)
	label.hide()
	add_child(label)
	var tween := label.create_tween()
	tween.tween_callback(label.show).set_delay(BEAT * _rising)
	tween.tween_property(label, "position:y", -80.0, 0.9).as_relative()
	tween.parallel().tween_property(label, "modulate:a", 0.0, 0.4).set_delay(0.5)
	tween.tween_callback(func() -> void: _rising -= 1)
	tween.tween_callback(label.queue_free)
	_rising += 1


func sink() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	intent.hide()
	_now.hull = 0
	_show(_now)
	var tween := create_tween().set_parallel().set_trans(Tween.TRANS_SINE).set_ease(Tween.EASE_IN)
	tween.tween_property(_figure, "scale:y", 0.0, 0.8)
	tween.tween_property(self, "modulate:a", 0.0, 0.9)
	tween.chain().tween_callback(queue_free)


func _show(then: VesselState) -> void:
	hull.show_change(_now.hull, then.hull, _now.max_hull)
	fender.show_change(_now.fender, then.fender)
	_heft.show_change(_now.heft, then.heft)
	_leaks.show_change(_now.leaks, then.leaks)
	_fouling.show_change(_now.fouling, then.fouling)
