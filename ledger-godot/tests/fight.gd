extends SceneTree
## Plays the game that `ledger new --godot` makes, and prints what it says.


func _initialize() -> void:
	var main := (load("res://main.tscn") as PackedScene).instantiate()
	root.add_child(main)
	var button: Button = main.get_node("Firebolt")
	var news: Label = main.get_node("News")
	await process_frame
	while news.text != "The troll falls." and Engine.get_physics_frames() < 3600:
		button.pressed.emit()
		print(news.text)
		await create_timer(1.0).timeout
	print(news.text)
	quit()
