extends "effects.gd"
## The engine's fourth layer: beats and endings.

# What is due sorts as one number: from the top a holder, an age and an instance.
const HOLDER_SHIFT := 48
const AGE_SHIFT := 16
const DUE_MASK := 0xffff


func advance(ticks: int) -> void:
	if _ended:
		_free.append_array(_ended)
		_ended.clear()
	_depth += 1
	for tick in ticks:
		_now += 1
		var timers := _beat_wheel[_now & WHEEL_MASK]
		if timers:
			for due in _collect(timers, _next_beats):
				var instance := due & DUE_MASK
				var holder := due >> HOLDER_SHIFT
				if _live[instance] and _next_beats[instance] == _now and alive[holder]:
					var effect := _effects[_effect_ids[instance]]
					effect.beat.call(self, instance, _sources[instance], holder)
					var next := _now + effect.period
					_next_beats[instance] = next
					_beat_wheel[next & WHEEL_MASK].append(instance)
		timers = _end_wheel[_now & WHEEL_MASK]
		if timers:
			_end(_collect(timers, _ends))
	_depth -= 1


## Takes what is due out of a slot, by holder and then by age. Timers of a later lap stay.
func _collect(timers: PackedInt32Array, deadlines: PackedInt64Array) -> PackedInt64Array:
	var due: PackedInt64Array
	var staying := 0
	for instance in timers:
		if _live[instance]:
			var left := deadlines[instance] - _now
			if left == 0:
				var rank := holders[instance] << HOLDER_SHIFT | _ages[instance] << AGE_SHIFT
				due.append(rank | instance)
			elif left > 0 and not left & WHEEL_MASK:
				timers[staying] = instance
				staying += 1
	timers.resize(staying)
	due.sort()
	return due


## One holder's instances all go before any removal is heard.
func _end(due: PackedInt64Array) -> void:
	var gone: PackedInt32Array
	for timer in due:
		if gone and holders[gone[0]] != timer >> HOLDER_SHIFT:
			_announce_endings(gone)
		var instance := timer & DUE_MASK
		if _live[instance] and _ends[instance] == _now:
			_detach(instance)
			if _concluding[Kind.REMOVE]:
				gone.append(instance)
	if gone:
		_announce_endings(gone)


func _announce_endings(gone: PackedInt32Array) -> void:
	for instance in gone:
		_announce_removal(holders[instance], instance)
	gone.clear()
