class_name LedgerWorld
extends "ledger_request.gd"
## The rules and their state. A [LedgerWorldNode] runs one in a scene.
##
## An entity is an [int], and [constant Ledger.NOBODY] is none. Durations are in seconds.[br]
## A call that can be refused gives a [LedgerRefusal], or null if it was done.[br]
## A call that cannot be made changes nothing, logs an error, sets [member last_error], and gives
## false, 0, nothing or a refusal.[br]
## Use it on the main thread.

const LedgerReply := preload("ledger_reply.gd")

## Why the last call failed, or empty if it did not.
var last_error: String:
	get:
		return _native.error()

## Is called after each call that changes the world. A [LedgerWorldNode] sets it.
var on_change: Callable


## An empty world, whose seed decides all of its dice. If the library was built from other rules
## than this script, that is an error, and so is each call.
func _init(dice_seed: int = 0) -> void:
	_native.open(Ledger.FINGERPRINT, dice_seed)


## A world that goes on exactly as this one would, and sends no signals.
func clone() -> LedgerWorld:
	var other := LedgerWorld.new()
	other.copy_from(self)
	return other


## Makes this world the same as another, in the memory that it has.
func copy_from(other: LedgerWorld) -> bool:
	var is_done := _native.copy_from(other._native if other else null)
	if on_change:
		_tell()
	return is_done


func _tell() -> void:
	if not last_error:
		on_change.call()
		# What the handlers did wrong is no error of this call.
		_native.forget_error()


# After a failure it is all zeros.
func _reply(width: int) -> PackedInt64Array:
	var words := _native.reply()
	if words.is_empty():
		words.resize(width)
	return words


# Null would say that a call which failed was done.
func _refusal() -> LedgerRefusal:
	var words := _native.reply()
	return LedgerRefusal.new(words, 1) if words else LedgerRefusal.failure(last_error)


func _translated(words: PackedInt64Array) -> String:
	var pattern := LedgerNative.spelling(words[1])
	var translation := tr(pattern, LedgerNative.spelling(words[0])) if words[0] else pattern
	if translation != pattern:
		var filled := fill(translation)
		if not last_error:
			return filled
	return LedgerReply.bytes(words, 2).get_string_from_utf8()
