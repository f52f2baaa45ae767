class_name Palette
extends Object
## The colours of all that is drawn. Those of the controls are in theme.tres.

const NIGHT := Color("0f242e")
const SLATE := Color("55737d")
const FOAM := Color("e9f2ec")
const PAPER := Color("f3ead3")
const GOLD := Color("f2c463")
const RUST := Color("b0503c")
const HARM := Color("ff8f75")
const GOOD := Color("8fdc9a")
const FENDER := Color("9ad4f0")
const WOOD := Color("7a4e32")
const TAR := Color("43302a")
const MOSS := Color("587a45")

## The colour of a card with each tag. The first that it has counts.
const SUITS: Dictionary[Ledger.Tag, Color] = {
	Ledger.Tag.ATTACK: RUST,
	Ledger.Tag.RIGGING: Color("6b5b95"),
	Ledger.Tag.JUNK: Color("66694f"),
	Ledger.Tag.RELIC: Color("a87a2a"),
}


static func of(card: int) -> Color:
	for tag in SUITS:
		if Voyage.world.has_tag(card, tag):
			return SUITS[tag]
	return Color("2f7585")
