class_name LedgerRecord
extends RefCounted
## Some values that a [LedgerWorld] gave. They are as they were then, and do not follow the world.

const LedgerReply := preload("ledger_reply.gd")

# A field is read from the reply when it is asked for, since most never are.
var _words: PackedInt64Array
var _at: int


func _init(words: PackedInt64Array, at: int) -> void:
	_words = words
	_at = at


func _to_string() -> String:
	return str(to_dictionary())


## Whether another has the same values. [code]==[/code] tells only whether it is the same object.
func equals(other: LedgerRecord) -> bool:
	return other != null and other.get_script() == get_script() and other.to_words() == to_words()


## Its fields by name, for a log.
func to_dictionary() -> Dictionary:
	var fields := {}
	for property in get_property_list():
		var field: String = property.name
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and not field.begins_with("_"):
			fields[field] = get(field)
	return fields


## Its values as the library has them. [code]new(words, 0)[/code] makes it again.
func to_words() -> PackedInt64Array:
	return _words.slice(_at, _at + _width())


func _width() -> int:
	return 0
