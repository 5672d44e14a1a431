extends "effect_test.gd"

## Sprites, a mesh, a strip and a material, with a light, a cue, a param and a `follow`.
const EVERYTHING := """{
  "params": { "heat": { "default": 1 } },
  "cues": [{ "name": "go", "sound": "effects/sounds/coin.ogg" }],
  "emitters": {
    "sprites": { "bursts": [{ "count": 2 }], "lifetime": 0.05, "size": "0.1 * heat",
      "light": { "radius": 1 }, "velocity": [0, -1, 0], "colliders": [{ "type": "host" }] },
    "meshes": { "bursts": [{ "count": 1 }], "lifetime": 0.05, "size": 0.1, "mesh": "builtin:cube",
      "follow": "root" },
    "strips": { "bursts": [{ "count": 1 }], "lifetime": 0.05, "speed": 3, "size": 0.1,
      "trail": { "lifetime": 0.05 } }
  }
}"""


func spawn_and_free(file: String, count: int) -> void:
	var kept: Array[Node] = []
	for i in count:
		var node: Node = (
			MoteEffect3D.spawn(file, Vector3(0, 0, -3)) if i % 2 else MoteEffect2D.spawn(file, Vector2.ONE)
		)
		node.set("params/heat", 0.5)
		node.follow_targets = {"root": root.get_camera_3d()}
		node.play_sounds = i % 100 == 0
		if i % 4 < 2:
			kept.append(node)
		if i % 100 == 99:
			await frames(2)
			for early in kept:
				early.free()
			kept.clear()
	await until(func() -> bool: return root.get_child_count(true) == 1)
	await frames(10)


func held() -> Array[int]:
	return [int(Performance.get_monitor(Performance.OBJECT_COUNT)), OS.get_static_memory_usage()]


func test_a_thousand_spawns_and_frees_leave_nothing() -> void:
	root.add_child(Camera3D.new())
	var file := written(EVERYTHING)
	await spawn_and_free(file, 1000)
	var before := held()
	await spawn_and_free(file, 1000)
	var after := held()
	for i in 500:  # the mixer may still hold a sound
		if after[0] > before[0]:
			OS.delay_msec(5)
			await frames(1)
			after = held()
	print("objects and bytes: ", before, " then ", after)
	check(after[0] <= before[0], "there are no more objects")
	# Godot's own pools vary a little. The smallest leak for each node would be 16,000 bytes.
	check(after[1] - before[1] < 8000, "memory has not grown")


func test_what_is_playing_or_waiting_at_the_end_is_freed() -> void:
	var file := written(EVERYTHING)
	MoteEffect3D.spawn(file, Vector3(0, 0, -3)).play_sounds = false
	MoteEffect2D.spawn(file, Vector2.ONE).play_sounds = false
	await frames(1)
	root.get_camera_3d().tree_exiting.connect(func() -> void: MoteEffect3D.spawn(file, Vector3.ZERO))
