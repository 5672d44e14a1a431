extends "effect_test.gd"

const STREAM := '{"release_rate": 600, "lifetime": 0.5, "speed": [1, 2], "spread": 90}'


func test_stop_lets_particles_live_out_and_play_releases_again() -> void:
	var node := add_3d(STREAM)
	await frames(60)
	near(float(node.get_particle_count()), 300.0, "the count", 1)
	node.stop()
	await frames(15)
	near(float(node.get_particle_count()), 150.0, "the count after a stop", 1)
	await frames(20)
	check(not node.is_playing(), "it has finished")
	node.play()
	await frames(6)
	check(node.is_playing() and node.get_particle_count() > 40, "it plays again")
	node.clear()
	equal(node.get_particle_count(), 0, "the count after clear()")
	clear_scene()


func test_seek_and_restart_reach_the_state_that_playing_does() -> void:
	var node := add_3d(STREAM)
	await frames(45)
	var played := node.get_state_hash()
	node.restart()
	equal(node.get_time(), 0.0, "the time after restart()")
	await frames(45)
	equal(node.get_state_hash(), played, "the hash after restart()")
	node.seek(5)
	node.seek(0.75)
	equal(node.get_state_hash(), played, "the hash after seek()")
	node.seed = 1
	node.seek(0.75)
	check(node.get_state_hash() != played, "another seed gives another state")
	clear_scene()


func test_setting_a_property_to_what_it_is_does_not_start_it_again() -> void:
	var node := add_3d(STREAM)
	await frames(30)
	for property: String in ["file", "seed", "follow_targets"]:
		node.set(property, node.get(property))
		near(node.get_time(), 0.5, "the time after setting " + property)
	clear_scene()


func test_without_autoplay_only_a_burst_releases() -> void:
	var node := MoteEffect3D.new()
	node.file = written('{"emitters": {"a": {"size": 0.01}, "b": {"size": 0.01, "release_rate": 50}}}')
	node.autoplay = false
	node.burst(1)
	root.add_child(node)
	await frames(5)
	check(not node.is_playing(), "it waits")
	equal(node.get_emitters(), PackedStringArray(["a", "b"]), "the emitters")
	node.burst_at(Vector3(4, 5, 6), Vector3.UP, 7, "b")
	node.burst(1, "nobody")
	await frames(2)
	near(node.get_bounds().get_center(), Vector3(4, 5, 6), "the place of the burst")
	node.burst(2)
	await frames(10)
	equal(node.get_particle_count(), 9, "the count")
	clear_scene()


func test_quality_thins_it() -> void:
	var node := add_3d(STREAM)
	node.quality = 0.25
	await frames(60)
	near(float(node.get_particle_count()), 75.0, "the count", 3)
	clear_scene()


func test_its_clock_follows_speed_time_scale_and_pauses() -> void:
	var plain := add_3d(STREAM)
	var slow := add_2d(STREAM)
	var always := add_3d(STREAM)
	var held := add_3d(STREAM)
	slow.speed_scale = 0.5
	slow.hide()
	always.process_mode = Node.PROCESS_MODE_ALWAYS
	held.paused = true
	await frames(30)
	paused = true
	await frames(30)
	paused = false
	Engine.time_scale = 2
	await frames(31)  # the frame that has begun keeps its length
	Engine.time_scale = 1
	await frames(1)
	near(plain.get_time(), 1.55, "the plain time", 0.001)
	near(slow.get_time(), 0.775, "the time at half speed", 0.001)
	near(always.get_time(), 2.05, "the time of one that ignores pauses", 0.001)
	equal(held.get_time(), 0.0, "the time of a paused one")
	clear_scene()


func test_a_one_shot_plays_at_its_place_and_frees_itself() -> void:
	var file := written('{"bursts": [{"count": 1}], "lifetime": 0.1, "size": 0.01}')
	var parent := Node3D.new()
	parent.position = Vector3(10, 0, 0)
	root.add_child(parent)
	var shot := MoteEffect3D.spawn(file, Vector3(1, 2, 3), parent)
	var flat := MoteEffect2D.spawn(file, Vector2(300, 200))
	check(shot.seed != flat.seed, "each has a seed of its own")
	await frames(2)
	equal(shot.get_parent(), parent, "its parent")
	near(shot.get_bounds().get_center(), Vector3(1, 2, 3), "its place")
	near(flat.get_bounds().get_center(), Vector2(300, 200), "its place in 2D", 1)
	await frames(10)
	check(not is_instance_valid(shot) and not is_instance_valid(flat), "both are freed")
	clear_scene()


func test_a_one_shot_can_start_as_its_maker_leaves_and_ends_with_its_parent() -> void:
	var file := written(PUFF)
	var shots: Array[Variant] = []
	var enemy := Node.new()
	root.add_child(enemy)
	enemy.tree_exiting.connect(func() -> void: shots.append(MoteEffect3D.spawn(file, Vector3.ZERO)))
	shots.append(MoteEffect3D.spawn(file, Vector3.ZERO, enemy))
	MoteEffect3D.spawn(file, Vector3.ZERO).free()
	enemy.free()
	await frames(2)
	check(not is_instance_valid(shots[0]), "the one whose parent has gone is freed")
	equal(shots[1].get_particle_count(), 5, "the count of the other")
	clear_scene()


func test_the_last_one_shots_of_a_scene_do_not_go_off_in_the_next() -> void:
	var file := written(DOT)
	change_scene_to_node(Node.new())
	await scene_changed
	var enemy := Node.new()
	enemy.tree_exiting.connect(func() -> void: MoteEffect3D.spawn(file, Vector3.ZERO))
	current_scene.add_child(enemy)
	await frames(1)
	change_scene_to_node(Node.new())
	await frames(3)
	equal([root.get_child_count(), current_scene.get_child_count()], [1, 0], "the numbers of nodes")
	clear_scene()


func test_a_node_can_be_built_on_a_thread_but_not_played_from_one() -> void:
	var file := written(PUFF)
	var thread := Thread.new()
	thread.start(
		func() -> Node:
			var made := MoteEffect3D.new()
			made.file = file
			return made
	)
	var node: MoteEffect3D = thread.wait_to_finish()
	root.add_child(node)
	thread.start(node.stop)
	thread.wait_to_finish()
	await frames(2)
	equal(node.get_particle_count(), 5, "the count")
	clear_scene()
