extends RefCounted
## Reads the values of a reply that are more than one word.


static func bytes(words: PackedInt64Array, at: int) -> PackedByteArray:
	return words.slice(at + 1).to_byte_array().slice(0, words[at])


static func float_of(word: int) -> float:
	return PackedInt64Array([word]).to_byte_array().decode_double(0)


static func tags(words: PackedInt64Array, at: int) -> Array[Ledger.Tag]:
	var found: Array[Ledger.Tag] = []
	for tag in Ledger.Tag.size():
		if words[at + (tag >> 6)] & (1 << (tag & 63)):
			found.append(tag)
	return found
