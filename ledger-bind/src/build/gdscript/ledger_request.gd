extends RefCounted
## Makes the words of a call's arguments. One that has none spoils the call, which then fails.

const NO_ITEMS := {}
const NO_TAGS: Array[Ledger.Tag] = []

# The most millionths that a float and an int both hold.
const _MOST := 9223372036854774784.0

var _native := LedgerNative.new()


func _number(value: float) -> int:
	return roundi(clampf(_finite(value) * 1e6, -_MOST, _MOST))


func _duration(seconds: float) -> int:
	return _number(seconds * Ledger.RATE)


func _float(value: float) -> int:
	return PackedFloat64Array([_finite(value)]).to_byte_array().decode_s64(0)


func _finite(value: float) -> float:
	if is_finite(value):
		return value
	_native.spoil("%s is not a number that the rules can hold" % value)
	return 0.0


func _words(words: PackedInt64Array) -> PackedInt64Array:
	return words


func _list(items: PackedInt64Array) -> PackedInt64Array:
	return _words([items.size()]) + items


func _target(entity: int) -> PackedInt64Array:
	return _words([1, entity]) if entity else _words([0])


func _bytes(bytes: PackedByteArray) -> PackedInt64Array:
	var padding := PackedByteArray()
	padding.resize(-bytes.size() & 7)
	return _words([bytes.size()]) + (bytes + padding).to_int64_array()


func _record(record: LedgerRecord) -> PackedInt64Array:
	return record.to_words() if record else _wrong("an argument is null")


func _tags(tags: Array[Ledger.Tag]) -> PackedInt64Array:
	var words := PackedInt64Array()
	words.resize((maxi(Ledger.Tag.size(), 1) + 63) >> 6)
	for tag: int in tags:
		if tag < 0 or tag >= Ledger.Tag.size():
			return _wrong("%d is out of range for the enum Tag" % tag)
		words[tag >> 6] |= 1 << (tag & 63)
	return words


func _point(point: Variant) -> PackedInt64Array:
	if point is Vector2 or point is Vector2i:
		var flat: Vector2 = point
		return [_number(flat.x), _number(flat.y), 0]
	if point is Vector3 or point is Vector3i:
		var solid: Vector3 = point
		return [_number(solid.x), _number(solid.y), _number(solid.z)]
	return _wrong("%s is not a vector" % var_to_str(point))


func _placements(points: Dictionary) -> PackedInt64Array:
	var words := _words([points.size()])
	for entity: Variant in points:
		words.append(_id(entity))
		words.append_array(_point(points[entity]))
	return words


func _bases(bases: Dictionary) -> PackedInt64Array:
	var words := _words([bases.size()])
	for stat: Variant in bases:
		words.append_array([_id(stat), _number(_amount(bases[stat]))])
	return words


# An entity and a number may both be ints, so `kinds` says what each parameter is.
func _arguments(arguments: Dictionary, kinds: Variant) -> PackedInt64Array:
	var words := _words([arguments.size()])
	for key: Variant in arguments:
		var parameter := _id(key)
		var value: Variant = arguments[key]
		match kinds[parameter] if kinds and parameter in kinds else Ledger.NONE:
			Ledger.ValueKind.ENTITY:
				words.append_array([parameter, 0, _id(value)])
			Ledger.ValueKind.DURATION:
				words.append_array([parameter, _duration(_amount(value)), 0])
			_:
				words.append_array([parameter, _number(_amount(value)), 0])
	return words


func _id(value: Variant) -> int:
	if value is int:
		return value
	_native.spoil("%s is not an entity or a member of an enum" % var_to_str(value))
	return 0


func _amount(value: Variant) -> float:
	if value is float or value is int:
		return value
	_native.spoil("%s is not a number" % var_to_str(value))
	return 0.0


func _wrong(cause: String) -> PackedInt64Array:
	_native.spoil(cause)
	return []
