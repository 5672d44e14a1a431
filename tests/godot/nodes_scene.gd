extends "effect_test.gd"

const OFFSET := """{"position": [1, 2, 3], "bursts": [{"count": 1}], "lifetime": "forever",
  "size": 0.001, "space": "local"}"""
const FOLLOWER := """{"follow": "%s", "bursts": [{"count": 1}], "lifetime": "forever",
  "size": 0.01, "space": "local"}"""
const DROP := """{"bursts": [{"count": 1}], "size": 0, "lifetime": 2, "velocity": [0, -5, 0],
  "colliders": [{"type": "host", "response": "die"}]}"""


func test_it_takes_its_nodes_place_turn_and_scale() -> void:
	var node := add_3d(OFFSET)
	var flat := add_2d(OFFSET)
	for turn: Vector3 in [Vector3(0.3, 0.5, 0.7), Vector3(3, 0.1, 0), Vector3(0, 3, 0.1), Vector3(0.1, 0, 3)]:
		node.transform = Transform3D(Basis.from_euler(turn).scaled(Vector3.ONE * 2), turn * 5)
		flat.transform = Transform2D(turn.x, Vector2(2 * signf(1 - turn.y), 2), 0, Vector2(50, 70))
		await frames(2)
		near(node.get_bounds().get_center(), node.to_global(Vector3(1, 2, 3)), "the point")
		near(flat.get_bounds().get_center(), flat.to_global(Vector2(100, -200)), "the 2D point", 1)
	clear_scene()


func test_it_is_not_a_frame_behind_a_tween() -> void:
	var node := add_3d(DOT)
	create_tween().tween_property(node, "position:x", 10.0, 10 / 60.0)
	await frames(5)
	check(node.position.x > 3, "it has moved")
	near(node.get_bounds().get_center(), node.position, "the point")
	await frames(10)
	clear_scene()


func test_a_move_releases_along_the_way_and_a_teleport_does_not() -> void:
	var trail := '{"release_rate": 0, "release_per_meter": 10, "lifetime": 5}'
	var moved := add_3d(trail)
	var jumped := add_3d(trail)
	await frames(2)
	moved.position.x = 10
	jumped.position.x = 10
	jumped.teleport()
	await frames(3)
	near(float(moved.get_particle_count()), 100.0, "the count after a move", 1)
	equal(jumped.get_particle_count(), 0, "the count after a teleport")
	clear_scene()


func test_with_physics_interpolation_it_moves_in_every_frame() -> void:
	Engine.physics_ticks_per_second = 15
	physics_interpolation = true
	var node := add_3d(DOT)
	var flat := add_2d(DOT)
	var tick := func() -> void:
		node.position.x += 4
		flat.position.x += 400
	physics_frame.connect(tick)
	await frames(20)
	for i in 6:
		var before := Vector2(node.get_bounds().position.x, flat.get_bounds().position.x / 100)
		await frames(1)
		var after := Vector2(node.get_bounds().position.x, flat.get_bounds().position.x / 100)
		near(after - before, Vector2.ONE, "a frame's move in 3D and in 2D", 0.05)
	physics_frame.disconnect(tick)
	physics_interpolation = false
	Engine.physics_ticks_per_second = 60
	clear_scene()


func test_it_follows_the_camera_a_node_and_a_bone() -> void:
	var camera := Camera3D.new()
	var hero := Node3D.new()
	var skeleton := Skeleton3D.new()
	hero.name = "Hero"
	hero.add_child(skeleton)
	skeleton.set_bone_pose_position(skeleton.add_bone("hand"), Vector3(0, 1, 0))
	root.add_child(camera)
	root.add_child(hero)
	var nodes: Array[MoteEffect3D] = []
	for target: String in ["camera", "hero", "hero/hand", "stranger"]:
		nodes.append(add_3d(FOLLOWER % target))
		nodes[-1].follow_targets = {"hero": ^"../Hero"}
	await frames(2)
	camera.position = Vector3(7, 8, 9)
	hero.position = Vector3(3, 0, 0)
	await frames(3)
	var wanted := [camera.position, hero.position, Vector3(3, 1, 0), Vector3.ZERO]
	for i in nodes.size():
		near(nodes[i].get_bounds().get_center(), wanted[i], "follower %d" % i)
	hero.free()
	await frames(3)
	near(nodes[2].get_bounds().get_center(), Vector3.ZERO, "the follower of a freed node")
	clear_scene()


func test_a_target_can_be_added_or_changed_in_place() -> void:
	var node := add_3d(FOLLOWER % "hero")
	await frames(2)
	for x: float in [3, 5]:
		var hero := Node3D.new()
		hero.position.x = x
		root.add_child(hero)
		node.follow_targets["hero"] = hero
		await frames(3)
		near(node.get_bounds().get_center(), hero.position, "the follower")
	clear_scene()


func test_a_host_collider_hits_a_3d_body() -> void:
	var body := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	body.add_child(shape)
	body.position.y = -2
	root.add_child(body)
	var hit: Array = await add_3d(DROP).collided
	near(hit[0], Vector3(0, -1.5, 0), "the point")
	near(hit[1], Vector3.UP, "the normal")
	await frames(1)
	clear_scene()


func test_a_host_collider_hits_a_2d_body() -> void:
	var body := StaticBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	body.add_child(shape)
	body.position.y = 160
	root.add_child(body)
	var hit: Array = await add_2d(DROP).collided
	near(hit[0], Vector2(0, 150), "the point", 1)
	near(hit[1], Vector2.UP, "the normal")
	near(hit[2], Vector2(0, 500), "the velocity", 1)
	await frames(1)
	clear_scene()


func test_it_plays_on_in_another_world_and_outlives_its_first() -> void:
	var viewport := SubViewport.new()
	var first := World3D.new()
	viewport.world_3d = first
	root.add_child(viewport)
	var node := add_3d(DOT, viewport)
	var flat := add_2d(DOT, viewport)
	await frames(2)
	viewport.world_3d = World3D.new()
	first = null
	viewport.world_2d = World2D.new()
	await frames(2)
	equal([node.get_particle_count(), flat.get_particle_count()], [1, 1], "the counts")
	node.reparent(root)
	viewport.free()
	await frames(2)
	equal(node.get_particle_count(), 1, "the count")
	clear_scene()


func test_a_new_parent_keeps_its_particles_and_a_frame_outside_the_tree_does_not() -> void:
	var missile := Node3D.new()
	root.add_child(missile)
	var trail := add_3d('{"release_rate": 60, "lifetime": 5}', missile)
	await frames(30)
	var count := trail.get_particle_count()
	trail.reparent(root)
	trail.stop()
	missile.free()
	await frames(5)
	equal(trail.get_particle_count(), count, "the count under a new parent")
	trail.play()
	root.remove_child(trail)
	await frames(1)
	root.add_child(trail)
	check(trail.is_playing() and trail.get_time() == 0, "it starts again")
	clear_scene()
