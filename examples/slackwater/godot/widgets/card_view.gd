class_name CardView
extends Button
## A card or a relic. Its text and its price are read from the world, as they stand.

const WIDTH := 152.0
## How far it rises under the mouse.
const LIFT := 14.0
## A text of no more letters than this is set larger.
const SHORT := 56

var card := Ledger.NOBODY
## Why it cannot be used, which greys it, or null.
var refusal: LedgerRefusal:
	set(value):
		refusal = value
		_face.modulate = Color(0.6, 0.66, 0.7) if value else Color.WHITE
var is_chosen := false:
	set(value):
		is_chosen = value
		_settle()
## A few words above it, such as what the chandler asks.
var caption := "":
	set(value):
		caption = value
		_caption.text = value
		_caption.visible = value != ""

var _cost: LedgerPrice
var _is_hovered := false

@onready var title: Label = %Title
@onready var rules: Label = %Rules
@onready var price: Label = %Price
@onready var _face: CardFace = %Face
@onready var _emblem: Emblem = %Emblem
@onready var _caption: Label = %Caption


func _ready() -> void:
	mouse_entered.connect(_set_hovered.bind(true))
	mouse_exited.connect(_set_hovered.bind(false))


func _get_tooltip(_at: Vector2) -> String:
	var world := Voyage.world
	if not world.contains(card):
		return ""
	var lines: PackedStringArray = [title.text, rules.text]
	if _cost:
		lines.append(tr("Price: %s") % Words.price(_cost))
	if world.has_tag(card, Ledger.Tag.RIGGING):
		lines.append(tr("Rigging works until the fight ends."))
	lines.append(Words.refusal(refusal))
	return Words.tooltip(lines)


func refresh() -> void:
	var world := Voyage.world
	title.text = Words.title(card)
	rules.text = world.text(card)
	rules.theme_type_variation = &"CardText" if rules.text.length() > SHORT else &"ShortCardText"
	_emblem.kind = Emblem.of(card)
	_face.color = Palette.of(card)
	_cost = null
	if world.use_of(card) != Ledger.NONE:
		_cost = world.thing_prices(Voyage.ferry, card).pop_front()
	if _cost:
		price.text = "%d" % _cost.amount
		price.self_modulate = Palette.GOOD if _cost.amount < _cost.original else Palette.GOLD
	price.visible = _cost != null


func _set_hovered(is_on: bool) -> void:
	_is_hovered = is_on
	_settle()


func _settle() -> void:
	var is_up := is_chosen or _is_hovered
	z_index = int(is_up)
	_face.is_lit = is_chosen
	if is_inside_tree():
		create_tween().tween_property(_face, "position:y", -LIFT if is_up else 0.0, 0.08)
