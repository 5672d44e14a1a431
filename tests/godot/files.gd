extends "effect_test.gd"

const STREAM := '{"release_rate": %d, "lifetime": 1, "speed": [1, 2], "spread": 90}'


func problem(node: Node) -> String:
	return "\n".join(node.get_problems())


func held_at(path: String, time: float) -> MoteEffect3D:
	var node := MoteEffect3D.new()
	node.file = path
	node.paused = true
	root.add_child(node)
	node.seek(time)
	return node


# The saves are of one length and within one second, so only their contents differ.
func test_a_save_shows_the_same_instant_in_every_world() -> void:
	var node := held_at(save("res://live.json", STREAM % 100), 2.5)
	var flat := MoteEffect2D.new()
	flat.file = node.file
	root.add_child(flat)
	for rate: int in [300, 700]:
		save(node.file, STREAM % rate)
		await until(func() -> bool: return absi(node.get_particle_count() - rate) <= 1)
		equal(node.get_time(), 2.5, "the time")
		var fresh := held_at(written(STREAM % rate), 2.5)
		equal(node.get_state_hash(), fresh.get_state_hash(), "the hash")
	flat.seek(2.5)
	equal(flat.get_particle_count(), node.get_particle_count(), "the count in 2D")
	clear_scene()


func test_a_file_that_it_extends_is_watched_too() -> void:
	save("res://base.json", STREAM % 100)
	var node := held_at(written('{"extends": "base.json"}'), 2)
	save("res://base.json", STREAM % 20)
	await until(func() -> bool: return node.get_particle_count() < 50)
	equal(node.get_files(), PackedStringArray([node.file, "res://base.json"]), "its files")
	clear_scene()


func test_a_broken_save_says_where_and_the_old_effect_plays_on() -> void:
	var node := held_at(save("res://typo.json", STREAM % 100), 2)
	var before := node.get_state_hash()
	save(node.file, '{\n  "lifetime": 1,\n  "sped": 2\n}')
	await until(func() -> bool: return problem(node) != "")
	check(problem(node).begins_with("res://typo.json:3:3: error:"), "it has a place: " + problem(node))
	check("speed" in problem(node), "it has the advice")
	equal(node.get_state_hash(), before, "the hash")
	save(node.file, STREAM % 100)
	await until(func() -> bool: return problem(node) == "")
	clear_scene()


func test_a_missing_file_plays_once_it_is_there() -> void:
	var nodes := [held_at("res://absent.json", 0), held_at("absent.json", 0)]
	var shot := MoteEffect3D.spawn("res://absent.json", Vector3.ZERO)
	var finishes := []
	shot.finished.connect(finishes.append.bind(true))
	await frames(3)
	check(not is_instance_valid(shot), "a one-shot of it is freed")
	equal(finishes.size(), 1, "the number of its finishes")
	save("res://absent.json", DOT)
	await until(func() -> bool: return nodes.all(func(n: Node) -> bool: return n.is_playing()))
	clear_scene()


func test_a_missing_texture_is_waited_for() -> void:
	var node := add_3d('{"texture": "late.png"}')
	check("late.png" in problem(node), "it is named")
	Image.create(4, 4, false, Image.FORMAT_RGBA8).save_png("res://late.png")
	await until(node.is_playing)
	clear_scene()


func test_what_an_exported_game_could_not_load_fails_here_too_with_advice() -> void:
	save("res://box.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
	check("as a .glb" in problem(add_3d('{"mesh": "box.obj"}')), "an OBJ model is refused")
	var whole := ProjectSettings.globalize_path("res://presets/fire.json")
	for path: String in ["../files/presets/fire.json", whole]:
		var node := add_3d('{"extends": "%s"}' % path)
		check("mote pack" in problem(node) and not node.is_playing(), path + " is refused")
	check(held_at(whole, 1).is_playing(), "an effect that is itself outside res:// plays")
	clear_scene()


func test_no_kind_of_bad_file_harms_a_node() -> void:
	save("res://noise.png", "not a picture")
	save("res://noise.ogg", "OggS")
	save("res://noise.glb", "glTF")
	var paths := ["", "res://presets", "uid://nothing"]
	for text: String in [
		"", "[", "[1]", '{"texture": "noise.png"}', '{"mesh": "noise.glb"}',
		'{"cues": [{"sound": "noise.ogg"}]}'
	]:
		paths.append(written(text))
	for path: String in paths:
		var node := held_at(path, 1)
		node.burst(3)
		node.restart()
		node.set("params/heat", 1)
		await frames(1)
		node.stop()
		node.clear()
		check(problem(node) != "", '"%s" has a problem' % path)
		equal([node.is_playing(), node.get_particle_count(), node.get_bounds()], [false, 0, AABB()], path)
	clear_scene()
