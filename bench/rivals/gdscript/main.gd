extends SceneTree
## Fights the same battles on each field, and prints a line of JSON for each, and one for both.
## Fails if their checksums differ.

const Battles := preload("battles.gd")
const DynField := preload("dyn/dyn_field.gd")
const LedgerField := preload("ledger_field.gd")
const Table := preload("table.gd")

const USAGE := "usage: godot --headless --script main.gd -- TABLE UNTIMED_BATTLES TIMED_BATTLES"


func _init() -> void:
	quit(_main(OS.get_cmdline_user_args()))


func _main(args: PackedStringArray) -> int:
	if args.size() != 3 or not args[1].is_valid_int() or int(args[1]) < 0 or int(args[2]) < 1:
		printerr(USAGE)
		return 2
	var json: Variant = JSON.parse_string(FileAccess.get_file_as_string(args[0]))
	if json is not Dictionary:
		printerr("error: no table in ", args[0])
		return 2
	var table := Table.new(json)
	var lanes: Dictionary[String, Battles] = {
		"dyn": Battles.new(table, DynField.new(table)),
		"ledger": Battles.new(table, LedgerField.new(table)),
	}
	return 0 if _race(lanes, int(args[1]), int(args[2])) else 1


## Tells whether the fields agree. They take turns, so that a busy spell slows them alike.
func _race(lanes: Dictionary[String, Battles], untimed: int, timed: int) -> bool:
	var microseconds: Dictionary[String, int] = {}
	for battle in range(-untimed, timed):
		for field in lanes:
			var start := Time.get_ticks_usec()
			lanes[field].run()
			if battle >= 0:
				microseconds[field] = microseconds.get(field, 0) + Time.get_ticks_usec() - start
	var agreed := true
	for field in lanes:
		var checksum := lanes[field].checksum
		var seconds := microseconds[field] / 1e6 / timed
		print(JSON.stringify({"field": field, "checksum": checksum, "seconds": seconds}, "", false))
		agreed = agreed and checksum == lanes["dyn"].checksum
	var summary := {
		"checksums_agree": agreed,
		"ratio": float(microseconds["dyn"]) / microseconds["ledger"],
		"seconds_a_call": LedgerField.time_one_call(),
	}
	print(JSON.stringify(summary))
	return agreed
