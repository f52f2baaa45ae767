extends Button
## Switches between English and German. It names the other language, in that language.


func _notification(what: int) -> void:
	if what == NOTIFICATION_READY or what == NOTIFICATION_TRANSLATION_CHANGED:
		text = "English" if _is_german() else "Deutsch"


func _pressed() -> void:
	TranslationServer.set_locale("en" if _is_german() else "de")


func _is_german() -> bool:
	return TranslationServer.get_locale().begins_with("de")
