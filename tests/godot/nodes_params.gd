extends "effect_test.gd"

const PARAMS := """{
  "params": {
    "height": { "default": 1, "min": 0.1, "max": 4 }, "more": { "default": 2, "min": 0 },
    "shift": { "default": [0, 0, 3] }, "hue": { "default": "#ff0000" }
  },
  "position": ["shift.x", "height", "shift.z"], "color": "hue", "intensity": "more",
  "bursts": [{ "count": 1 }], "lifetime": "forever", "size": 0.01, "space": "local"
}"""


func listed(node: Node) -> Dictionary:
	var found := {}
	for property in node.get_property_list():
		if property.name.begins_with("params/"):
			found[property.name.trim_prefix("params/")] = [property.type, property.hint_string]
	return found


func saved(node: Node) -> String:
	var scene := PackedScene.new()
	scene.pack(node)
	ResourceSaver.save(scene, "res://saved.tscn")
	return FileAccess.get_file_as_string("res://saved.tscn")


func test_params_are_properties_with_types_ranges_and_defaults() -> void:
	var node := add_3d(PARAMS)
	var wanted := {
		"height": [TYPE_FLOAT, "0.1,4,0.001"],
		"more": [TYPE_FLOAT, "0,4,0.001,or_greater"],
		"shift": [TYPE_VECTOR3, ""],
		"hue": [TYPE_COLOR, ""],
	}
	equal(listed(node), wanted, "the list")
	equal(node.get("params/shift"), Vector3(0, 0, 3), "a vector")
	equal(node.get("params/hue"), Color.RED, "a colour")
	node.set("params/height", 2)
	node.set("params/shift", Vector3(5, 0, 6))
	await frames(2)
	near(node.get_bounds().get_center(), Vector3(5, 2, 6), "the place that they give")
	node.set("params/shift", null)
	await frames(2)
	near(node.get_bounds().get_center(), Vector3(0, 2, 3), "the place with one given back")
	clear_scene()


func test_a_scene_keeps_only_those_that_are_set_even_while_the_file_is_missing() -> void:
	var node := add_3d(PARAMS)
	node.set("params/height", 2.5)
	var text := saved(node)
	check("params/height = 2.5" in text and "params/more" not in text, "only height is saved")
	var again: MoteEffect3D = load("res://saved.tscn").instantiate()
	root.add_child(again)
	await frames(2)
	near(again.get_bounds().get_center(), Vector3(0, 2.5, 3), "the loaded one's place")
	root.remove_child(again)
	again.file = "res://absent.json"
	check("params/height = 2.5" in saved(again), "it is saved with no effect")
	again.free()
	clear_scene()


func test_a_tween_drives_them() -> void:
	var node := add_3d(PARAMS)
	await create_tween().tween_property(node, "params/height", 3.0, 0.1).finished
	await frames(3)
	near(node.get_bounds().get_center().y, 3.0, "the height")
	clear_scene()


func test_an_animation_player_drives_them() -> void:
	var node := add_3d(PARAMS)
	var animation := Animation.new()
	animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(0, ".:params/height")
	animation.track_insert_key(0, 0, 1.0)
	animation.track_insert_key(0, 1, 4.0)
	var library := AnimationLibrary.new()
	library.add_animation("rise", animation)
	var player := AnimationPlayer.new()
	player.add_animation_library("", library)
	node.add_child(player)
	player.play("rise")
	await frames(30)
	near(node.get("params/height"), 2.5, "the param half way", 0.06)
	near(node.get_bounds().get_center().y, 2.5, "the height half way", 0.11)
	clear_scene()
