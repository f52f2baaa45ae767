class_name Drawings
extends Object
## What each [Figure] looks like. The water is at 0, and foes face left.


static func ferry(pen: Pen) -> void:
	pen.line(Palette.TAR, 4, "10,-36 10,-166")
	pen.fill(Palette.PAPER, "17,-156 44,-132 66,-98 80,-56 17,-52")
	pen.fill(Palette.PAPER.darkened(0.12), "3,-148 3,-86 -44,-86")
	pen.fill(Palette.RUST, "9,-168 -20,-162 9,-155")
	pen.fill(Palette.PAPER.darkened(0.25), "-76,-30 -76,-68 -22,-68 -22,-30")
	pen.line(Palette.RUST, 7, "-81,-70 -17,-70")
	pen.dots(Palette.GOLD, 6, "-61,-52 -38,-52")
	pen.fill(Palette.WOOD, "-98,-38 -30,-33 40,-34 104,-46 92,-18 74,2 -80,2 -92,-16")
	pen.line(Palette.TAR, 5, "~-98,-38 -30,-33 40,-34 104,-46")
	pen.line(Palette.WOOD.darkened(0.2), 1.5, "~-90,-15 -30,-12 40,-13 90,-19")
	pen.dots(Palette.FOAM, 10, "36,-19")
	pen.dots(Palette.RUST, 5, "36,-19")


static func jetty(pen: Pen) -> void:
	pen.line(Palette.TAR, 9, "-84,-2 -84,-58 | -28,-2 -28,-44 | 28,-2 28,-44 | 84,-2 84,-58")
	pen.line(Palette.TAR, 3, "-84,-8 -28,-38 | 28,-38 84,-8 | -56,-44 -56,-136 -34,-136 -34,-126")
	pen.fill(Palette.WOOD, "-104,-48 104,-48 104,-37 -104,-37")
	pen.fill(Palette.WOOD.lightened(0.2), "8,-49 8,-81 42,-81 42,-49")
	pen.line(Palette.WOOD, 2, "10,-51 40,-79 | 10,-79 40,-51")
	_lantern(pen, "-34,-118")


static func wreck(pen: Pen) -> void:
	pen.line(Palette.TAR, 5, "-4,-20 36,-128 | 4,-112 58,-90")
	pen.fill(Palette.PAPER.darkened(0.2), "8,-107 54,-88 44,-52 34,-70 20,-48 14,-72 0,-66")
	pen.fill(Palette.WOOD, "-84,-66 -20,-38 -8,-20 6,-28 22,-10 38,-14 48,2 -62,2 -80,-28")
	pen.line(Palette.TAR, 5, "-84,-66 -20,-38")
	pen.line(Palette.WOOD, 6, "64,-2 98,-9")


static func chandlery(pen: Pen) -> void:
	pen.line(Palette.TAR, 8, "-76,-2 -76,-30 | -24,-2 -24,-30 | 28,-2 28,-30 | 80,-2 80,-30")
	pen.fill(Palette.WOOD, "-62,-32 -62,-112 72,-112 72,-32")
	pen.fill(Palette.RUST, "-80,-108 -44,-152 54,-152 90,-108")
	pen.fill(Palette.GOLD, "-46,-60 -46,-94 12,-94 12,-60")
	pen.fill(Palette.TAR, "30,-32 30,-94 58,-94 58,-32")
	pen.line(Palette.TAR, 3, "-17,-60 -17,-94 | -52,-58 18,-58 | -62,-100 -92,-100 -92,-92")
	pen.line(Palette.TAR, 8, "-98,-30 98,-30")
	_lantern(pen, "-92,-84")


static func eel(pen: Pen) -> void:
	var skin := Color("35523f")
	pen.line(Palette.MOSS, 16, "~46,-14 54,-42 72,-42 82,-14 | ~14,-30 19,-66 6,-106 -24,-119")
	pen.line(skin, 20, "~40,-7 52,-34 72,-34 84,-7 | ~0,-8 10,-55 0,-96 -30,-108")
	pen.fill(skin, "~-14,-118 -46,-125 -80,-108 -52,-102 -68,-89 -40,-87 -12,-96")
	pen.fill(Palette.FOAM, "-72,-105 -68,-97 -64,-103 -60,-96 -56,-103")
	pen.dots(Palette.MOSS, 2.5, "5,-30 9,-50 8,-70 2,-88 54,-33 68,-35")
	_eyes(pen, "-45,-113")


static func crab(pen: Pen) -> void:
	var shell := Color("96573c")
	var limb := shell.darkened(0.2)
	pen.line(limb, 7, "-40,-28 -76,-30 -90,-2 | -36,-18 -60,-16 -68,-2 | -16,-64 -18,-84")
	pen.line(limb, 7, "40,-28 76,-30 90,-2 | 36,-18 60,-16 68,-2 | 16,-64 18,-84")
	pen.line(limb, 10, "-44,-44 -72,-58 -72,-82 | 44,-44 72,-58 72,-78")
	pen.fill(shell, "-72,-72 -94,-88 -96,-114 -80,-132 -76,-100 -58,-122 -52,-94")
	pen.fill(shell, "72,-70 88,-82 90,-102 78,-116 75,-92 62,-108 57,-86")
	pen.fill(shell, "~-60,-34 -38,-64 0,-72 38,-64 60,-34 34,-8 -34,-8")
	pen.dots(shell.lightened(0.2), 4, "-30,-50 4,-58 32,-46")
	pen.line(Palette.TAR, 2.5, "~-16,-26 0,-32 16,-26")
	_eyes(pen, "-18,-86 18,-86")


static func worm(pen: Pen) -> void:
	var skin := Color("dcb9a0")
	pen.line(skin, 22, "~22,-16 30,-52 10,-84 -24,-84")
	pen.line(skin.darkened(0.2), 2, "18,-36 38,-36 | 18,-54 38,-60 | 8,-72 20,-88 | -6,-77 -6,-96")
	pen.dots(skin, 18, "-30,-82")
	pen.dots(Palette.FOAM, 11, "-35,-79")
	pen.dots(Palette.TAR, 8, "-35,-79")
	pen.fill(Palette.WOOD, "-72,-20 70,-26 62,-14 76,-8 68,2 -76,2 -64,-9")
	pen.dots(Palette.TAR, 4, "-44,-10 -20,-14 4,-8 46,-13")


static func hag(pen: Pen) -> void:
	var cloak := Color("3c4a35")
	pen.line(Palette.MOSS, 3, "~-70,0 -72,-50 -82,-92 | ~62,0 66,-60 78,-108 | ~82,0 86,-40 96,-66")
	pen.line(Palette.TAR, 8, "-80,-86 -85,-104 | 76,-102 81,-120")
	pen.fill(cloak, "-50,2 -34,-60 -36,-112 -14,-146 22,-160 20,-136 36,-100 42,-50 56,2")
	pen.fill(Color("a9b98a"), "~-30,-118 -12,-130 6,-114 0,-90 -18,-84 -28,-98 -42,-102")
	pen.line(Palette.MOSS, 4, "~6,-126 16,-90 10,-50 | ~16,-120 28,-80 26,-34")
	pen.line(cloak, 9, "~-26,-66 -48,-58 -66,-68")
	_eyes(pen, "-22,-112 -6,-112")


static func wrecker(pen: Pen) -> void:
	var coat := Color("33384f")
	pen.line(Palette.TAR, 3, "-6,-56 -66,-146 -78,-140 -78,-130")
	pen.fill(coat, "-14,-20 -8,-84 14,-94 36,-84 48,-20")
	pen.line(coat, 10, "0,-78 -20,-74")
	pen.dots(Color("d9ab88"), 15, "12,-104")
	pen.fill(Palette.RUST, "-4,-102 28,-102 22,-88 4,-82")
	pen.fill(Palette.NIGHT, "-16,-112 0,-120 4,-136 24,-136 28,-120 42,-112")
	pen.dots(Palette.NIGHT, 2, "4,-107 15,-107")
	pen.fill(Palette.TAR, "-88,-38 -20,-27 80,-30 66,2 -62,2")
	pen.line(Palette.WOOD, 4, "~-88,-38 -20,-27 80,-30")
	_lantern(pen, "-78,-122")


static func keeper(pen: Pen) -> void:
	var coat := Color("c2953a")
	pen.fill(coat, "4,-54 10,-116 34,-126 58,-116 68,-54")
	pen.dots(Color("d9ab88"), 14, "32,-134")
	pen.fill(Palette.FOAM, "18,-131 44,-131 38,-112 26,-104")
	pen.fill(coat.darkened(0.2), "10,-140 22,-158 42,-158 58,-136")
	pen.dots(Palette.NIGHT, 2, "24,-136 35,-135")
	pen.line(Palette.TAR, 4, "~-36,-118 -12,-94 -36,-70 -60,-94 -36,-118 | -36,-124 -36,-56")
	pen.line(Palette.TAR, 4, "-66,-94 -6,-94")
	pen.line(coat, 10, "16,-106 -10,-96")
	pen.fill(Color("66757a"), "-90,2 -84,-56 84,-56 90,2")
	pen.fill(Palette.NIGHT, "-62,2 -62,-38 -10,-38 -10,2")
	pen.line(Palette.FENDER, 4, "-54,-28 -54,0 | -42,-22 -42,0 | -30,-30 -30,0 | -18,-20 -18,0")
	pen.line(Palette.SLATE.darkened(0.3), 1.5, "0,-38 84,-38 | 0,-18 86,-18 | 40,-38 40,-18")


static func pike(pen: Pen) -> void:
	var skin := Color("47603c")
	pen.fill(Palette.RUST, "26,-122 72,-140 70,-108 96,-96 66,-66")
	pen.fill(
		skin, "-112,-128 -50,-146 -4,-140 36,-116 66,-74 84,2 2,2 -8,-38 -44,-66 -104,-74 -48,-104"
	)
	pen.fill(Color("c5c795"), "-104,-74 -40,-80 2,-50 22,2 2,2 -8,-38 -44,-66")
	pen.fill(
		Palette.FOAM, "-105,-127 -99,-110 -91,-120 -85,-104 -77,-115 -71,-100 -62,-111 -80,-120"
	)
	pen.fill(Palette.FOAM, "-97,-77 -94,-92 -85,-84 -81,-98 -72,-88")
	pen.line(skin.darkened(0.3), 2.5, "~-8,-126 4,-102 -8,-78")
	pen.fill(Palette.RUST, "14,-62 48,-54 36,-26")
	pen.dots(Color("c5c795"), 3.5, "24,-104 40,-88 26,-80 54,-62 60,-34 66,-14 46,-14")
	_eyes(pen, "-38,-125")


static func _eyes(pen: Pen, places: String) -> void:
	pen.dots(Palette.GOLD, 5, places)
	pen.dots(Palette.NIGHT, 2.2, places)


static func _lantern(pen: Pen, place: String) -> void:
	pen.dots(Color(Palette.GOLD, 0.25), 20, place)
	pen.dots(Palette.GOLD, 8, place)
