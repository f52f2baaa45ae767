extends Control
## Shows the screen of the place where the ferry is.

const TITLE := preload("screens/title.tscn")
const ENDING := preload("screens/ending.tscn")
const PLACES: Dictionary[Ledger.ReachChoice, PackedScene] = {
	Ledger.ReachChoice.JETTY: preload("screens/jetty.tscn"),
	Ledger.ReachChoice.FIGHT: preload("screens/fight.tscn"),
	Ledger.ReachChoice.WRECK: preload("screens/wreck.tscn"),
	Ledger.ReachChoice.CHANDLERY: preload("screens/chandlery.tscn"),
}
## The seconds for which a fight stays up after its last blow.
const LINGER := 1.0

var screen: Control

var _scene: PackedScene
var _change: Tween

@onready var _river: River = $River
@onready var _stage: Control = $Stage
@onready var _top_bar: TopBar = $TopBar


func _ready() -> void:
	Voyage.changed.connect(_follow_voyage)
	_top_bar.leave_pressed.connect(_leave)
	_go_to(TITLE)


func _follow_voyage() -> void:
	if not Voyage.ferry:
		return
	var is_fighting := Voyage.place() == Ledger.ReachChoice.FIGHT
	_river.is_ebbing = is_fighting and Voyage.tide() == Ledger.WaterChoice.EBB
	var scene := ENDING if Voyage.is_over() else PLACES[Voyage.place()]
	_go_to(scene, LINGER if screen is FightScreen else 0.0)


func _leave() -> void:
	_go_to(TITLE)
	_river.is_ebbing = false
	Voyage.ferry = Ledger.NOBODY


func _go_to(scene: PackedScene, delay := 0.0) -> void:
	if scene == _scene:
		return
	_scene = scene
	if _change:
		_change.kill()
	if delay:
		_change = create_tween()
		_change.tween_callback(_swap_screen).set_delay(delay)
	else:
		_swap_screen()


func _swap_screen() -> void:
	if screen:
		screen.hide()
		screen.queue_free()
	screen = _scene.instantiate()
	_stage.add_child(screen)
	screen.create_tween().tween_property(screen, "modulate:a", 1.0, 0.25).from(0.0)
	_top_bar.visible = _scene != TITLE
