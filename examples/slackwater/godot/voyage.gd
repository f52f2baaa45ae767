extends LedgerWorldNode
## The autoload [code]Voyage[/code]: the world, the player's ferry in it, and its save.
##
## Screens keep no state of the game. They call [member world], and redraw on [signal changed].

var ferry := Ledger.NOBODY
var save_path := "user://voyage.save"


func _ready() -> void:
	runs_clock = false
	changed.connect(_save)


func _notification(what: int) -> void:
	# The world's labels and texts come translated, so all that shows them must read them again.
	if what == NOTIFICATION_TRANSLATION_CHANGED and ferry:
		changed.emit.call_deferred()


func begin() -> void:
	var fresh := LedgerWorld.new(dice_seed if dice_seed else randi())
	fresh.make(Ledger.Archetype.FERRY)
	_board(fresh)


## Goes on with the saved voyage, and gives whether it could be read.
func resume() -> bool:
	var saved := LedgerWorld.new()
	return saved.load_save(FileAccess.get_file_as_bytes(save_path)) and _board(saved)


func has_save() -> bool:
	return FileAccess.file_exists(save_path)


func place() -> Ledger.ReachChoice:
	return int(world.stat(ferry, Ledger.Stat.PLACE)) as Ledger.ReachChoice


func tide() -> Ledger.WaterChoice:
	return int(world.stat(ferry, Ledger.Stat.TIDE)) as Ledger.WaterChoice


func is_over() -> bool:
	return not world.is_alive(ferry) or place() == Ledger.ReachChoice.SEA


func foes() -> PackedInt64Array:
	return world.group(ferry, Ledger.Group.ENEMIES)


## One of the ferry's piles, from the top.
func pile(which: Ledger.Pile) -> PackedInt64Array:
	return world.pile(ferry, which)


## The same by label, which does not give away what is drawn next.
func sorted_pile(which: Ledger.Pile) -> PackedInt64Array:
	var cards := Array(pile(which))
	cards.sort_custom(
		func(a: int, b: int) -> bool: return [world.label(a), a] < [world.label(b), b]
	)
	return PackedInt64Array(cards)


func _board(other: LedgerWorld) -> bool:
	for entity in other.entities():
		if other.archetype_of(entity) == Ledger.Archetype.FERRY:
			ferry = entity
			world = other
			changed.emit()
			return true
	return false


func _save() -> void:
	if not ferry or world.question():
		return
	if is_over():
		DirAccess.remove_absolute(save_path)
		return
	# The last save stays until the new one is whole.
	var draft := save_path + ".new"
	var file := FileAccess.open(draft, FileAccess.WRITE)
	if file and file.store_buffer(world.save()):
		file.close()
		if DirAccess.rename_absolute(draft, save_path) == OK:
			return
	push_warning("The voyage could not be saved to %s" % save_path)
