extends "effect_test.gd"

const CUES := """{
  "position": [0, 1, 0], "bursts": [{ "count": 1 }], "lifetime": 0.2,
  "cues": [{ "time": 0.1, "name": "bang", "shake": { "strength": 0.25, "duration": 0.5 } },
           { "time": 0.1, "name": "echo" }]
}"""
const SOUND := '{"cues": [{"sound": "%s", "volume": 0.5, "pitch": 2}]}'


func record(node: Node) -> Array:
	var heard := []
	for title: String in ["cue", "shake", "collided", "finished"]:
		node.connect(title, func(...values: Array) -> void: heard.append([title] + values))
	return heard


func test_cues_and_the_finish_are_told_once_each_in_order() -> void:
	var node := add_3d(CUES)
	var flat := add_2d(CUES)
	node.position.x = 2
	flat.position.x = 200
	var heard := record(node)
	var heard_flat := record(flat)
	await frames(30)
	var at := Vector3(2, 1, 0)
	equal(heard, [["cue", "bang", at], ["shake", 0.25, 0.5], ["cue", "echo", at], ["finished"]], "3D")
	equal(heard_flat.slice(0, 2), [["cue", "bang", Vector2(200, -100)], ["shake", 25.0, 0.5]], "2D")
	clear_scene()


func test_no_parameter_of_a_signal_hides_a_property_of_its_handlers_node() -> void:
	var body := CharacterBody3D.new()
	for each in ClassDB.class_get_signal_list("MoteEffect3D", true):
		for parameter: Dictionary in each.args:
			check(parameter.name not in body, "%s is a name of its own" % parameter.name)
	body.free()


func test_collisions_are_told_to_a_listener_that_comes_late() -> void:
	var node := add_3d(
		"""{"bursts": [{"count": 1}], "size": 0, "lifetime": 2, "velocity": [0, -4, 0],
		"colliders": [{"type": "plane", "point": [0, -2, 0], "response": "die"}]}"""
	)
	await frames(10)
	var heard := record(node)
	await frames(30)
	equal(heard.size(), 2, "the number of signals")
	near(heard[0][1], Vector3(0, -2, 0), "the point")
	equal(heard[0].slice(2), [Vector3.UP, Vector3(0, -4, 0), "main"], "the rest")
	clear_scene()


func test_a_handler_may_do_anything_to_its_own_node_or_to_others() -> void:
	var victim := add_3d(CUES)
	var deeds: Array[Callable] = [
		func(node: Node) -> void: node.queue_free(),
		func(node: Node) -> void: root.remove_child(node),
		func(node: Node) -> void: node.restart(),
		func(node: Node) -> void: node.file = "res://presets/fire.json",
	]
	var nodes: Array[Variant] = []
	var records := []
	for deed in deeds:
		var node := add_3d(CUES)
		nodes.append(node)
		records.append(record(node))
		node.cue.connect(deed.bind(node).unbind(2), CONNECT_ONE_SHOT)
	var last := add_3d(CUES)
	var last_heard := record(last)
	victim.cue.connect(func(...__: Array) -> void: last.free(), CONNECT_ONE_SHOT)
	await frames(10)
	equal(records.map(func(heard: Array) -> int: return heard.size()), [3, 1, 1, 1], "the signals")
	equal(last_heard, [], "the signals of the one that was freed first")
	nodes[1].free()
	clear_scene()


func test_a_scene_can_be_changed_from_a_signal() -> void:
	var scene := PackedScene.new()
	var level := MoteEffect3D.new()
	level.file = written(PUFF)
	scene.pack(level)
	level.free()
	change_scene_to_packed(scene)
	for i in 3:
		await scene_changed
		MoteEffect2D.spawn("res://presets/fire.json", Vector2.ZERO)
		await current_scene.finished
		change_scene_to_packed(scene)
	await scene_changed
	await frames(2)
	equal(current_scene.get_particle_count(), 5, "the count in the last scene")
	equal(root.get_child_count(), 1, "the number of scenes")
	clear_scene()


func players() -> Array[Node]:
	return root.get_children(true).filter(func(n: Node) -> bool: return "stream" in n)


func test_a_cue_plays_its_sound_which_outlasts_the_node() -> void:
	var wave := AudioStreamWAV.new()
	wave.data = PackedByteArray(range(4410))
	wave.save_to_wav("res://beep.wav")
	for file: String in ["beep.wav", "effects/sounds/coin.ogg"]:
		add_3d(SOUND % file).play_sounds = false
		var node := add_3d(SOUND % file)
		node.position = Vector3(1, 2, 3)
		node.volume_db = -3
		await frames(2)
		clear_scene()
		equal(players().size(), 1, "the number of players")
		var player: AudioStreamPlayer3D = players()[0]
		check(player.stream.get_length() > 0.09, "%s is decoded" % file)
		near(player.volume_db, -9.02, "its volume")
		equal([player.pitch_scale, player.position], [2.0, Vector3(1, 2, 3)], "its pitch and place")
		await until(func() -> bool: return players().is_empty())


func test_only_so_many_sounds_play_at_once() -> void:
	var file := written(SOUND % "beep.wav")
	for i in 50:
		MoteEffect2D.spawn(file, Vector2.ZERO)
	await frames(1)
	var kept := players().filter(func(n: Node) -> bool: return not n.is_queued_for_deletion())
	equal(kept.size(), 32, "the number of players")
	await until(func() -> bool: return players().is_empty())
