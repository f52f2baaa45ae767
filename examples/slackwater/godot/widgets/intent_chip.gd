class_name IntentChip
extends Chip
## What a foe will do next. An attack's blows come from a preview, so heft and fouling count.


func show_plan(foe: int) -> void:
	var world := Voyage.world
	var plan := world.pile(foe, Ledger.Pile.PLAN)
	visible = not plan.is_empty()
	if not visible:
		return
	var intent := plan[0]
	var force := int(world.stat(intent, Ledger.Stat.FORCE))
	var is_attack := world.has_tag(intent, Ledger.Tag.ATTACK)
	var amount := _blows(foe, intent) if is_attack else (str(force) if force else "")
	text = ("%s %s" % [world.label(intent), amount]).strip_edges()
	kind = Emblem.of(intent)
	color = Palette.HARM if is_attack else Palette.GOLD
	tooltip_text = Words.about(intent)


# Such as "7", "3 × 2" or "1 + 2 + 2".
func _blows(foe: int, intent: int) -> String:
	var world := Voyage.world
	if world.begin_thing_preview(foe, intent, Voyage.ferry):
		return ""
	var blows := PackedStringArray()
	for entry in world.journal():
		if entry.what == Ledger.What.DAMAGE and entry.target == Voyage.ferry:
			blows.append("%d" % (entry.amount + entry.excess))
	world.end_preview()
	if blows.size() > 1 and blows.count(blows[0]) == blows.size():
		return "%d × %s" % [blows.size(), blows[0]]
	return " + ".join(blows)
