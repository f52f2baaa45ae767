extends Node
## Looks at the screen and works the mouse, as a player does.

var failures := 0
var checks := 0

var _mouse := Vector2.ZERO


func expect(found: Variant, wanted: Variant, what: String) -> void:
	checks += 1
	if found != wanted:
		failures += 1
		printerr("FAILED %s: found %s, wanted %s" % [what, var_to_str(found), var_to_str(wanted)])


func expect_shown(text: String) -> void:
	expect(shows(text), true, 'the screen shows "%s"' % text)


## Whether a label, a button or a tooltip that can be seen has some words.
func shows(text: String) -> bool:
	return _find(get_tree().root, text, false) != null


## The last control that can be seen with exactly these words, which is the one on top.
func control(text: String) -> Control:
	var found := _find(get_tree().root, text, true)
	expect(found != null, true, 'something reads "%s"' % text)
	return found


func wait(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout


func move_to(point: Vector2) -> void:
	var motion := InputEventMouseMotion.new()
	motion.relative = point - _mouse
	_mouse = point
	await _send(motion)


## Points at a control, near its left edge if it is a card, since the next may cover the rest.
func hover(target: Control) -> void:
	var rect := target.get_global_rect()
	await move_to(rect.position + Vector2(30, 60) if target is CardView else rect.get_center())


func click(target: Control, button := MOUSE_BUTTON_LEFT) -> void:
	await hover(target)
	for is_down: bool in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = button
		event.pressed = is_down
		await _send(event)


func press(text: String) -> void:
	await click(control(text))


func strike_key(key: Key) -> void:
	for is_down: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.pressed = is_down
		Input.parse_input_event(event)
		await get_tree().process_frame


## Saves a picture, if a folder was named after "--" on the command line.
func photograph(title: String) -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments:
		await wait(0.3)
		RenderingServer.force_draw()
		var path := arguments[0].path_join(title + ".png")
		expect(get_viewport().get_texture().get_image().save_png(path), OK, path)


func _send(event: InputEventMouse) -> void:
	event.position = get_viewport().get_final_transform() * _mouse
	event.global_position = event.position
	Input.parse_input_event(event)
	Input.flush_buffered_events()
	await get_tree().process_frame


func _find(node: Node, text: String, is_exact: bool) -> Control:
	var item := node as Control
	if item and not item.is_visible_in_tree():
		return null
	var children := node.get_children(true)
	children.reverse()
	for child in children:
		var found := _find(child, text, is_exact)
		if found:
			return found
	if node is Label or node is Button:
		var written: String = node.get(&"text")
		var shown := node.atr(written)
		if shown == text or (not is_exact and text in shown):
			return item
	return null
