extends "test.gd"


func test_every_preset_is_copied() -> void:
	var presets := preload("res://addons/mote/editor/presets.gd").new()
	for folder: String in ["presets", "effects"]:
		for effect in presets.list(folder):
			check(FileAccess.file_exists(presets.copy(effect)), effect + " is copied")
	check(FileAccess.file_exists("res://mote/schemas/effect.schema.json"), "their schema is copied")
