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

## How often a save or another world has taken its place.
var loads := 0
## How often the game has set or taken away positions, which the journal does not list.
var placings := 0

## Is called after each call that changes the world. A [LedgerWorldNode] sets it.
var on_change: Callable

var _spare: LedgerRefusal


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
	loads += int(is_done)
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


func _refusal(first: int) -> LedgerRefusal:
	# Null would say that a call which failed was done.
	if first < 0:
		return LedgerRefusal.failure(last_error)
	# An object costs more than the act did, so one that the game has let go of is used again.
	if _spare == null or _spare.get_reference_count() > 1:
		_spare = LedgerRefusal.new(_native.reply(), 1)
	else:
		_spare._words = _native.reply()
	return _spare


func _translated(words: PackedInt64Array) -> String:
	var pattern := LedgerNative.spelling(words[1])
	var translation := tr(pattern, LedgerNative.spelling(words[0])) if words[0] else pattern
	if translation != pattern:
		var filled := fill(translation)
		if not last_error:
			return filled
	return LedgerReply.bytes(words, 2).get_string_from_utf8()
