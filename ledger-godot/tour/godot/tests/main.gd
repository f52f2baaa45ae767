extends SceneTree
## Runs each method of each suite whose name starts with test_.
## usage: godot --headless --fixed-fps 60 --script tests/main.gd -- FOLDER_OF_THE_RECORDED_RUN

const Suite := preload("suite.gd")
const SUITES: Array[GDScript] = [
	preload("replay.gd"),
	preload("calls.gd"),
	preload("mistakes.gd"),
	preload("world_node.gd"),
	preload("links.gd"),
]


func _initialize() -> void:
	await process_frame
	var failures := 0
	for script in SUITES:
		for method in script.get_script_method_list():
			var test: String = method.name
			if test.begins_with("test_"):
				var suite: Suite = script.new()
				root.add_child(suite)
				await suite.call(test)
				print("FAILED " if suite.has_failed else "ok ", test)
				failures += int(suite.has_failed)
				suite.free()
	print("GDScript: %d tests failed" % failures)
	quit(mini(failures, 1))
