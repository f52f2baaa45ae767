extends SceneTree
## Prints what comes of positions and tags, once that game has `space 3` and tags in two words.


func _initialize() -> void:
	await process_frame
	var rules := LedgerWorldNode.new()
	var body := Node3D.new()
	var link := LedgerLink.new()
	link.archetype = "TROLL"
	body.position = Vector3(1, 2, 3)
	body.add_child(link)
	root.add_child(rules)
	root.add_child(body)
	var seen := [rules.world.position_of(link.entity)]
	rules.world.place(link.entity, Vector3(4, 5, 6))
	rules.keep_positions()
	seen.append(body.position)
	rules.damaged.connect(func(entry: LedgerEntry) -> void: seen.append(entry.tags))
	rules.world.deal(link.entity, 1, Ledger.NOBODY, [Ledger.Tag.T63, Ledger.Tag.T69])
	print(seen)
	quit()
