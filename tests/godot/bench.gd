## Times whole frames with 100,000 particles: simulating them, building what the GPU needs, and
## handing that to the driver. They are in the camera's view, but the window draws no 3D, so that
## a software rasteriser is not what is timed. The cost of an empty frame is taken off.
## The contestants take turns, and each is given the least of its rounds' medians.
extends "test.gd"

const PARTICLES := 100000
const ROUNDS := 5
const FRAMES := 30


func mote() -> Node:
	var effect: Node = ClassDB.instantiate("MoteEffect3D")
	effect.set("file", "res://fountain.json")
	return effect


## As near to fountain.json as its settings go. It has friction in place of drag.
func cpu_particles() -> Node:
	var particles := CPUParticles3D.new()
	particles.mesh = QuadMesh.new()
	particles.amount = PARTICLES
	particles.lifetime = 2
	particles.direction = Vector3.UP
	particles.spread = 23
	particles.initial_velocity_min = 8
	particles.initial_velocity_max = 12
	particles.gravity = Vector3(0, -9.8, 0)
	particles.damping_min = 1.5
	particles.damping_max = 1.5
	particles.scale_amount_min = 0.02
	particles.scale_amount_max = 0.02
	particles.scale_amount_curve = Curve.new()
	particles.scale_amount_curve.add_point(Vector2(0, 1))
	particles.scale_amount_curve.add_point(Vector2(1, 0.25))
	particles.color_ramp = Gradient.new()
	particles.color_ramp.offsets = [0, 0.5, 1]
	particles.color_ramp.colors = [Color("#ffff80ff"), Color("#ff6600cc"), Color("#33000000")]
	return particles


func median_frame() -> float:
	var times: Array[int] = []
	for i in FRAMES:
		var start := Time.get_ticks_usec()
		await process_frame
		times.append(Time.get_ticks_usec() - start)
	times.sort()
	return times[FRAMES >> 1] / 1000.0


func test_fountain() -> void:
	root.disable_3d = true
	var camera := Camera3D.new()
	camera.position = Vector3(0, 3, 20)
	root.add_child(camera)
	var contestants: Array[Node] = [Node3D.new(), mote(), cpu_particles()]
	var least: Array[float] = [INF, INF, INF]
	for turn in ROUNDS * contestants.size():
		var which := turn % contestants.size()
		root.add_child(contestants[which])
		await frames(130) # until the first particles have died
		least[which] = minf(least[which], await median_frame())
		if which == 1:
			var live: int = contestants[which].call("get_particle_count")
			check(absi(live - PARTICLES) < 1000, "mote has as many particles")
		root.remove_child(contestants[which])
	for contestant in contestants:
		contestant.free()
	var ours := least[1] - least[0]
	var theirs := least[2] - least[0]
	print(
		(
			"%s: mote %.2f ms, CPUParticles3D %.2f ms, %.1fx less (an empty frame is %.2f ms)"
			% [RenderingServer.get_current_rendering_method(), ours, theirs, theirs / ours, least[0]]
		)
	)
