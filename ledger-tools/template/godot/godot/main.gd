extends Node2D
## A mage, a troll and one spell. The rules are in content/game.ledger, beside this project.

@onready var rules: LedgerWorldNode = $Rules
@onready var mage: LedgerLink = $Mage/Link
@onready var troll: LedgerLink = $Troll/Link
@onready var mana: Label = $Mage/Label
@onready var health: Label = $Troll/Label
@onready var button: Button = $Firebolt
@onready var news: Label = $News


func _ready() -> void:
	button.pressed.connect(_cast)
	troll.damaged.connect(_on_troll_damaged)
	troll.died.connect(_on_troll_died)


func _process(_delta: float) -> void:
	var world := rules.world
	mana.text = "Mage\n%d mana" % world.pool(mage.entity, Ledger.Pool.MANA)
	health.text = "Troll\n%d health" % world.pool(troll.entity, Ledger.Pool.HEALTH)
	var prices := world.prices(mage.entity, Ledger.Ability.FIREBOLT)
	button.text = "Firebolt: %d mana" % (prices[0].amount if prices else 0.0)


func _cast() -> void:
	var refusal := rules.world.act(mage.entity, Ledger.Ability.FIREBOLT, troll.entity)
	if refusal:
		news.text = "Refused: %s." % refusal


func _on_troll_damaged(entry: LedgerEntry) -> void:
	news.text = "The troll takes %d damage." % entry.amount


func _on_troll_died(_entry: LedgerEntry) -> void:
	news.text = "The troll falls."
