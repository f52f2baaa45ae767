class_name Emblem
extends Control
## A small line drawing, for a card, a relic, an intent or a number.

enum Kind {
	HULL,
	FENDER,
	CREW,
	COIN,
	HEFT,
	LEAK,
	NET,
	FLOOD,
	EBB,
	TURN,
	OAR,
	HOOK,
	WAVES,
	SAIL,
	KNOT,
	ANCHOR,
	WEED,
	KEG,
	BELL,
	CHEST,
	HAMMOCK,
	SPIKE,
	BIRD,
	SCALES,
	CLAWS,
}

const RING := "~0,-9 6.4,-6.4 9,0 6.4,6.4 0,9 -6.4,6.4 -9,0 -6.4,-6.4 0,-9"
## The paths of a [Pen], from -10 to 10.
const PATHS: Dictionary[Kind, String] = {
	Kind.HULL: "-9,1 9,1 6,7 -6,7 -9,1 | 0,1 0,-9 6,-3 0,-3",
	Kind.FENDER: "-7,0 -7,-6 0,-9 7,-6 7,0 | ~-7,0 -5,5 0,9 | ~7,0 5,5 0,9",
	Kind.CREW: "~0,-9 4,-5 0,-1 -4,-5 0,-9 | ~-7,9 -5,3.5 0,2 5,3.5 7,9",
	Kind.COIN: RING + "| 0,-4 3,0 0,4 -3,0 0,-4",
	Kind.HEFT: "-7,0 0,-7 7,0 | -7,7 0,0 7,7",
	Kind.LEAK: "~0,-9 4,-3 6,3 4,7.5 0,9 -4,7.5 -6,3 -4,-3 0,-9.1",
	Kind.NET: "-9,-3 3,9 | -3,-9 9,3 | -9,3 3,-9 | -3,9 9,-3",
	Kind.FLOOD: "~-9,7 -4,5 0,7 4,9 9,7 | 0,2 0,-9 | -5,-4 0,-9 5,-4",
	Kind.EBB: "~-9,7 -4,5 0,7 4,9 9,7 | 0,2 0,-9 | -5,-3 0,2 5,-3",
	Kind.TURN: "-8,-4 8,-4 | 4,-8 8,-4 4,0 | 8,4 -8,4 | -4,0 -8,4 -4,8",
	Kind.OAR: "9,-9 -5,5 | ~0,0 -5,1.5 -9,6 -8.7,8.7 -6,9 -1.5,5 0,0.1",
	Kind.HOOK: "~4,-9 4,-2 4,5 -1,9 -6,5 -6,0 | -6,0 -3,3 | 1,-6 7,-6",
	Kind.WAVES: "~-9,3 -5,0 -2,-6 3,-8 7,-5 | ~7,-5 3,-4 3,1 9,3 | ~-9,8 -4,6.5 0,8 4,9 9,8",
	Kind.SAIL: "-1,9 -1,-9 | ~-1,-9 6,-3 8,5 | 8,5 -1,5 | -4,-5 -9,5 -4,5 -4,-5",
	Kind.KNOT: "~-9,7 -2,5 4,-1 4,-6 0,-8 -4,-6 -4,-1 2,5 9,7",
	Kind.ANCHOR: "0,-5 0,9 | -4,-2 4,-2 | ~-8,2 -5,7 0,9 5,7 8,2 | ~0,-9 2,-7 0,-5 -2,-7 0,-9",
	Kind.WEED: "~0,9 -1,3 1,-3 0,-9 | ~-4,9 -7,4 -5,0 -8,-4 | ~4,9 7,4 5,0 8,-5",
	Kind.KEG: "~-5,-8 -7,0 -5,8 | ~5,-8 7,0 5,8 | -5,-8 5,-8 | -5,8 5,8 | -6,-3 6,-3 | -6,3 6,3",
	Kind.BELL: "~-8,5 -5,1 -4,-5 0,-8 4,-5 5,1 8,5 | -8,5 8,5 | -1,8.5 1,8.5",
	Kind.CHEST: "-8,-1 8,-1 8,7 -8,7 -8,-1 | ~-8,-1 -6,-6 0,-7 6,-6 8,-1 | 0,-1 0,3",
	Kind.HAMMOCK: "-9,-7 -9,8 | 9,-7 9,8 | ~-9,-5 -4,3 4,3 9,-5 | ~-9,-5 0,-1 9,-5",
	Kind.SPIKE: "-8,8 3,-7 7,-3 -8,8 | 5,-5 8,-8",
	Kind.BIRD: "~-9,-2 -5,-5 0,2 | ~9,-2 5,-5 0,2 | ~-6,8 -2,7 2,8.5 6,8",
	Kind.CLAWS: "~-2,-9 -5,-2 -9,3 | ~5,-9 1,1 -5,9 | ~9,-3 6,4 2,9",
	Kind.SCALES: "0,-8 0,8 | -4,8 4,8 | -6,-5 6,-5 | -6,-5 -9,2 -3,2 -6,-5 | 6,-5 9,2 3,2 6,-5",
}
## Any other thing has an oar if it is an attack, a sail if it is rigging, or else an anchor.
const THINGS: Dictionary[Ledger.Archetype, Kind] = {
	Ledger.Archetype.AUGER: Kind.LEAK,
	Ledger.Archetype.BAIL: Kind.LEAK,
	Ledger.Archetype.BALLAST: Kind.KEG,
	Ledger.Archetype.BILGE: Kind.LEAK,
	Ledger.Archetype.BOATHOOK: Kind.HOOK,
	Ledger.Archetype.BOW_WAVE: Kind.WAVES,
	Ledger.Archetype.BRACE: Kind.FENDER,
	Ledger.Archetype.CAULK: Kind.HULL,
	Ledger.Archetype.COME_ABOUT: Kind.TURN,
	Ledger.Archetype.CORK_LINING: Kind.FENDER,
	Ledger.Archetype.CORMORANT: Kind.BIRD,
	Ledger.Archetype.DECOY: Kind.HOOK,
	Ledger.Archetype.DREDGE: Kind.HOOK,
	Ledger.Archetype.EDDY: Kind.TURN,
	Ledger.Archetype.FOG_BELL: Kind.BELL,
	Ledger.Archetype.GAFF: Kind.HOOK,
	Ledger.Archetype.GNAW: Kind.LEAK,
	Ledger.Archetype.HAMMOCK: Kind.HAMMOCK,
	Ledger.Archetype.HAND_PUMP: Kind.LEAK,
	Ledger.Archetype.HUNKER: Kind.FENDER,
	Ledger.Archetype.JETTISON: Kind.KEG,
	Ledger.Archetype.LASH: Kind.KNOT,
	Ledger.Archetype.LUNGE: Kind.CLAWS,
	Ledger.Archetype.MARLINSPIKE: Kind.SPIKE,
	Ledger.Archetype.MUDBANK: Kind.FENDER,
	Ledger.Archetype.NET: Kind.NET,
	Ledger.Archetype.OAK_KEEL: Kind.HULL,
	Ledger.Archetype.OLD_KEG: Kind.KEG,
	Ledger.Archetype.PILFER: Kind.COIN,
	Ledger.Archetype.RAM: Kind.HULL,
	Ledger.Archetype.ROUSE: Kind.CREW,
	Ledger.Archetype.SCUTTLE: Kind.LEAK,
	Ledger.Archetype.SEA_CHEST: Kind.CHEST,
	Ledger.Archetype.SHANTY: Kind.CREW,
	Ledger.Archetype.SIFT: Kind.NET,
	Ledger.Archetype.SLIPSTREAM: Kind.WAVES,
	Ledger.Archetype.SLUICE: Kind.TURN,
	Ledger.Archetype.SNARE: Kind.NET,
	Ledger.Archetype.SURGE: Kind.WAVES,
	Ledger.Archetype.SWAMP: Kind.LEAK,
	Ledger.Archetype.SWELL: Kind.HEFT,
	Ledger.Archetype.TANGLE: Kind.WEED,
	Ledger.Archetype.TAR_POT: Kind.KEG,
	Ledger.Archetype.THRASH: Kind.CLAWS,
	Ledger.Archetype.TIDAL_BORE: Kind.WAVES,
	Ledger.Archetype.TRAWL: Kind.NET,
	Ledger.Archetype.TRUE_SCALES: Kind.SCALES,
	Ledger.Archetype.UNDERTOW: Kind.WAVES,
	Ledger.Archetype.WASH: Kind.WAVES,
	Ledger.Archetype.WEED: Kind.WEED,
	Ledger.Archetype.WHITTLE: Kind.SPIKE,
}

@export var kind := Kind.HULL:
	set(value):
		kind = value
		queue_redraw()
@export var color := Palette.FOAM:
	set(value):
		color = value
		queue_redraw()


static func of(thing: int) -> Kind:
	var world := Voyage.world
	var archetype := world.archetype_of(thing)
	if archetype in THINGS:
		return THINGS[archetype]
	if world.has_tag(thing, Ledger.Tag.ATTACK):
		return Kind.OAR
	return Kind.SAIL if world.has_tag(thing, Ledger.Tag.RIGGING) else Kind.ANCHOR


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE


func _draw() -> void:
	var zoom := minf(size.x, size.y) / 22
	Pen.new(self, Transform2D(0, Vector2.ONE * zoom, 0, size / 2)).line(color, 1.1, PATHS[kind])
