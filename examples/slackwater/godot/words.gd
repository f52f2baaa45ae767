extends Node
## The autoload [code]Words[/code]: puts what the rules give into the player's language.

const TOOLTIP_COLUMNS := 44


## An entity's label, with a plus if it has been upgraded.
func title(entity: int) -> String:
	var is_upgraded := Voyage.world.stat(entity, Ledger.Stat.GRADE) > 0
	return Voyage.world.label(entity) + ("+" if is_upgraded else "")


func price(cost: LedgerPrice) -> String:
	return "%d %s" % [cost.amount, Voyage.world.pool_label(cost.pool)]


## Why something cannot be done, or nothing if it can.
func refusal(refused: LedgerRefusal) -> String:
	if not refused:
		return ""
	if refused.kind == Ledger.RefusalKind.CANNOT_AFFORD:
		var pool := Voyage.world.pool_label(refused.pool)
		return tr("It takes %d %s, and you have %d.") % [refused.price, pool, refused.have]
	var reasons: Dictionary[Ledger.Reason, String] = {
		Ledger.Reason.NOTHING_TO_THROW: tr("You have no other card to throw."),
		Ledger.Reason.NO_LEAK: tr("That foe has no leak."),
		Ledger.Reason.WRONG_TIDE: tr("The tide is wrong for it."),
		Ledger.Reason.TOO_SOON: tr("Too few cards are in your wake."),
	}
	return reasons.get(refused.reason, tr("That cannot be done."))


## Joins paragraphs and wraps them, which Godot's tooltips do not.
func tooltip(paragraphs: PackedStringArray) -> String:
	var server := TextServerManager.get_primary_interface()
	var lines := PackedStringArray()
	for paragraph in paragraphs:
		if paragraph:
			var breaks := server.string_get_word_breaks(paragraph, "", TOOLTIP_COLUMNS)
			for at in range(0, breaks.size(), 2):
				lines.append(paragraph.substr(breaks[at], breaks[at + 1] - breaks[at]))
	return "\n".join(lines)


func about(entity: int) -> String:
	return tooltip([title(entity), Voyage.world.text(entity)])


func about_pool(pool: Ledger.Pool) -> String:
	return tooltip([Voyage.world.pool_label(pool), Voyage.world.pool_text(pool)])


func about_stat(stat: Ledger.Stat) -> String:
	return tooltip([Voyage.world.stat_label(stat), Voyage.world.stat_text(stat)])


func about_effect(effect: Ledger.Effect) -> String:
	return tooltip([Voyage.world.effect_label(effect), Voyage.world.effect_text(effect)])
