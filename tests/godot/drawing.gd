## Effects meet the rest of a scene as Godot's own things do.
extends "picture_test.gd"

const SIZE := 48
const MIDDLE := Vector2i(24, 24)
const FRONT := Vector3(0, 0, 6)
const GREY := Color("#606060")

var files := 0


func saved(effect: Dictionary) -> String:
	files += 1
	var path := "user://%d.json" % files
	FileAccess.open(path, FileAccess.WRITE).store_string(JSON.stringify(effect, "", false))
	return path


## The path of an effect of one still square, 2 m wide, with these keys too.
func square(keys: Dictionary) -> String:
	var plain := {"bursts": [{"count": 1}], "lifetime": 1, "size": 2, "texture": "builtin:square"}
	return saved(keys.merged(plain))


func add_solid(viewport: SubViewport, mesh: Mesh, color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.metallic_specular = 0
	material.diffuse_mode = BaseMaterial3D.DIFFUSE_LAMBERT
	var solid := MeshInstance3D.new()
	solid.mesh = mesh
	solid.material_override = material
	viewport.add_child(solid)
	return material


func add_pane(viewport: SubViewport, color: Color) -> void:
	var material := add_solid(viewport, QuadMesh.new(), color)
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA


func color_at(viewport: SubViewport, at := MIDDLE) -> Color:
	return picture_of(viewport).get_pixelv(at)


func shows(viewport: SubViewport, color: Color, what: String, at := MIDDLE) -> void:
	var got := color_at(viewport, at)
	var gap := maxf(absf(got.r - color.r), maxf(absf(got.g - color.g), absf(got.b - color.b)))
	check(gap < 4.5 / 255, "%s: #%s, not #%s" % [what, color.to_html(false), got.to_html(false)])


func test_sorts_among_transparent_things() -> void:
	var space := add_space(SIZE, GREY, FRONT)
	add_pane(space, Color.BLUE)
	var effect := add_effect(space, square({"color": "#f00"}))
	effect.set("position", Vector3(0, 0, 1))
	await drawn()
	shows(space, Color.RED, "in front of a pane")
	effect.set("position", Vector3(0, 0, -1))
	await drawn()
	shows(space, Color.BLUE, "behind it")
	effect.set("sorting_offset", 2.0)
	await drawn()
	shows(space, Color.RED, "brought forward")
	effect.set("layers", 2)
	space.get_camera_3d().cull_mask = 1
	await drawn()
	shows(space, Color.BLUE, "in a layer that the camera leaves out")
	clear()


func test_keeps_its_order_from_far_away() -> void:
	var space := add_space(SIZE, GREY, FRONT * 500)
	var emitters := {}
	for color: String in ["#00f", "#f00", "#ff0", "#0f0"]:
		emitters["c" + color.substr(1)] = {"extends": square({"color": color, "size": 900}).get_file()}
	add_effect(space, saved({"emitters": emitters}))
	await drawn()
	shows(space, Color.GREEN, "the last emitter is on top")
	add_effect(space, square({"color": "#f0f", "size": 900}))
	await drawn()
	shows(space, Color.MAGENTA, "a second node at the same place is on top of all the first")
	clear()


func foggy(density: float) -> SubViewport:
	var space := add_space(SIZE, GREY, FRONT)
	space.world_3d.environment.fog_enabled = true
	space.world_3d.environment.fog_light_color = Color("#2080c0")
	space.world_3d.environment.fog_density = density
	return space


func test_fog() -> void:
	var pane := foggy(0.1)
	add_pane(pane, Color("#ff800080"))
	var matter := foggy(0.1)
	add_effect(matter, square({"color": "#ff800080"}))
	var empty := foggy(2)
	var lost: Dictionary[String, SubViewport] = {}
	for blend: String in ["additive", "multiply", "screen"]:
		lost[blend] = foggy(2)
		add_effect(lost[blend], square({"color": "#c04000", "blend": blend}))
	await drawn()
	shows(matter, color_at(pane), "matter is fogged as a pane is")
	for blend in lost:
		shows(lost[blend], color_at(empty), blend + " does nothing in thick fog")
	clear()


func glowing() -> SubViewport:
	var space := add_space(2 * SIZE, Color.BLACK, FRONT)
	space.world_3d.environment.glow_enabled = true
	space.world_3d.environment.glow_blend_mode = Environment.GLOW_BLEND_MODE_ADDITIVE
	space.world_3d.environment.glow_intensity = 1
	return space


func test_glow() -> void:
	var bright := glowing()
	add_effect(bright, square({"color": "#f00", "blend": "additive", "intensity": 3}))
	var dim := glowing()
	add_effect(dim, square({"color": "#c00", "blend": "additive"}))
	var stained := glowing()
	add_effect(stained, square({"color": "#c0c0c0", "blend": "opaque", "position": [0, 0, -1]}))
	add_effect(stained, square({"color": "#ff80ff", "blend": "multiply"}))
	await drawn()
	var beside := Vector2i(SIZE + 26, SIZE)
	check(color_at(bright, beside).r > 0.1, "an intensity of 3 glows past its edge")
	shows(dim, Color.BLACK, "an intensity of 1 does not", beside)
	shows(stained, Color("#c060c0"), "multiply still multiplies", 2 * MIDDLE)
	clear()


func sunny(eye: Vector3) -> SubViewport:
	var space := add_space(SIZE, Color.BLACK, eye)
	var sun := DirectionalLight3D.new()
	sun.shadow_enabled = true
	sun.light_color = Color("#ffe0c0")
	space.add_child(sun)
	sun.look_at_from_position(Vector3(1, 2, 0.5), Vector3.ZERO)
	return space


func test_lights() -> void:
	var box := sunny(Vector3.ONE * 1.5)
	add_solid(box, BoxMesh.new(), Color("#80c0a0"))
	var cube := sunny(Vector3.ONE * 1.5)
	var keys := {"mesh": "builtin:cube", "size": 1, "blend": "opaque", "color": "#80c0a0", "lit": 1}
	add_effect(cube, square(keys))
	var smoke := add_space(SIZE, Color.BLACK, FRONT)
	add_effect(smoke, square({"lit": 1}))
	await drawn()
	for face: Vector2i in [Vector2i(24, 14), Vector2i(14, 30), Vector2i(34, 30)]:
		shows(cube, color_at(box, face), "a lit mesh is lit as a box is", face)
	shows(smoke, Color.BLACK, "lit smoke with no light")
	var lamp := OmniLight3D.new()
	lamp.light_color = Color.GREEN
	lamp.position = Vector3(0, 0, -1)
	smoke.add_child(lamp)
	await drawn()
	check(color_at(smoke).g > 0.3 and color_at(smoke).r < 0.02, "light passes through smoke")
	clear()


func test_shadows() -> void:
	var space := sunny(Vector3(0, 1, 1))
	add_solid(space, PlaneMesh.new(), Color.WHITE)
	var keys := {"mesh": "builtin:cube", "size": 0.6, "blend": "opaque", "position": [0.5, 1, 0.25]}
	var effect := add_effect(space, square(keys))
	await drawn()
	check(color_at(space).r > 0.5, "there is no shadow by default")
	effect.set("cast_shadows", true)
	await drawn()
	shows(space, Color.BLACK, "an opaque particle casts one")
	clear()


func test_split_screen() -> void:
	var first := add_space(SIZE, Color.BLACK, FRONT)
	var second := add_viewport(SIZE)
	second.world_3d = first.world_3d
	add_camera(second, Vector3(6, 0, 0))
	add_effect(first, square({"color": "#600000", "blend": "additive"}))
	var beam := {"position": [0, -1, 0], "beam": {"to": [0, 2, 0]}, "size": 1}
	add_effect(first, square(beam.merged({"color": "#006000", "blend": "additive"})))
	add_effect(first, square({"color": "#000060", "blend": "additive", "position": [-20, 0, 0]}))
	await drawn()
	shows(first, Color("#606000"), "one camera sees a sprite and a beam, once each")
	shows(second, Color("#606060"), "the other sees them too, and one that the first culls")
	clear()


func test_many_particles_come_and_go() -> void:
	var space := add_space(SIZE, Color.BLACK, FRONT)
	var keys := {"color": "#600000", "blend": "additive"}
	var crowd := add_effect(
		space,
		square({"bursts": [{"count": 20000}], "max_particles": 20000, "size": 0.01, "position": [1.8, 0, 0]})
	)
	add_effect(space, square(keys))
	await drawn()
	shows(space, Color("#600000"), "a batch after a large one")
	check(color_at(space, Vector2i(43, 24)).g > 0.8, "the large one is drawn")
	crowd.set("visible", false)
	var before := RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TEXTURE_MEM_USED)
	space.render_target_update_mode = SubViewport.UPDATE_DISABLED
	await frames(605) # until what drew it has been freed
	space.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	await drawn()
	var after := RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TEXTURE_MEM_USED)
	check(before - after > 20000 * 30, "the data texture shrinks again")
	shows(space, Color("#600000"), "the small batch is still there")
	shows(space, Color.BLACK, "the large one has gone", Vector2i(43, 24))
	crowd.set("visible", true)
	await drawn()
	check(color_at(space, Vector2i(43, 24)).g > 0.8, "it comes back")
	shows(space, Color("#600000"), "and the small batch stays")
	clear()


## The driver takes the largest shaders, and those of features that seldom meet.
func test_rare_shaders() -> void:
	var sum := "1"
	for i in 21: # enough to fill every vector of values that a particle has
		sum += " + 0.001 * sin(u * (life + %d))" % i
	var most := {"lit": 0.5, "softness": 0.1, "material": {"alpha": sum, "sides": "front"}}
	var spaces: Array[SubViewport] = []
	for keys: Dictionary in [
		{"mesh": "builtin:cube", "blend": "opaque"}.merged(most),
		{"position": [0, -1, 0], "beam": {"to": [0, 2, 0]}, "blend": "additive"}.merged(most),
		{"blend": "screen", "lit": 1, "softness": 0.1},
	]:
		spaces.append(sunny(FRONT))
		add_effect(spaces[-1], square(keys))
	await drawn()
	for i in spaces.size():
		check(color_at(spaces[i]).r > 0.3, "shader %d draws" % i)
	clear()


func test_a_canvas_orders_and_modulates() -> void:
	var canvas := add_canvas(SIZE, GREY)
	var red: Node2D = add_effect(canvas, square({"color": "#f00"}))
	var white: Node2D = add_effect(canvas, square({}))
	white.modulate = Color("#00ff80")
	await drawn()
	shows(canvas, Color("#00ff80"), "the later node is on top, and modulated")
	red.z_index = 1
	await drawn()
	shows(canvas, Color.RED, "z_index comes first")
	var child := ColorRect.new()
	child.position = Vector2(-20, -20)
	child.size = Vector2(40, 40)
	red.add_child(child)
	await drawn()
	shows(canvas, Color.WHITE, "a child is over the particles")
	red.hide()
	await drawn()
	shows(canvas, Color("#00ff80"), "a hidden node draws nothing")
	clear()


func test_a_canvas_darkens_only_what_is_lit() -> void:
	var canvas := add_canvas(SIZE, GREY)
	var night := CanvasModulate.new()
	night.color = Color.BLACK
	canvas.add_child(night)
	add_effect(canvas, square({"color": "#f80", "position": [-1, 0, 0]}))
	add_effect(canvas, square({"color": "#f80", "position": [1, 0, 0], "lit": 1}))
	await drawn()
	shows(canvas, Color("#ff8800"), "fire in the dark", Vector2i(12, 24))
	shows(canvas, Color.BLACK, "smoke in the dark", Vector2i(36, 24))
	clear()


func test_a_canvas_keeps_an_outline_behind() -> void:
	var canvas := add_canvas(SIZE, GREY)
	var ball := {"mesh": "builtin:sphere", "blend": "opaque", "color": "#f00"}
	var shell := {"size": 3, "color": "#00f", "material": {"sides": "back"}}.merged(ball)
	var emitters := {
		"ball": {"extends": square(ball).get_file()}, "shell": {"extends": square(shell).get_file()}
	}
	add_effect(canvas, saved({"emitters": emitters}))
	# This one is a ball up to a v of 0.5, and from there a larger one that is inside out.
	var radius := "(v < 0.5 ? 0.5 : 0.75)"
	var both := {
		"type": "surface",
		"x": radius + " * abs(sin(360 * v)) * cos(360 * u)",
		"y": radius + " * cos(360 * v)",
		"z": radius + " * -abs(sin(360 * v)) * sin(360 * u)",
	}
	var inked := {"sides": "front", "color": ["v < 0.5 ? 1 : 0", 0, "v < 0.5 ? 0 : 1"]}
	var one_mesh := add_canvas(SIZE, GREY)
	add_effect(one_mesh, square({"mesh": both, "blend": "opaque", "material": inked}))
	await drawn()
	for viewport: SubViewport in [canvas, one_mesh]:
		shows(viewport, Color.RED, "the ball")
		shows(viewport, Color.BLUE, "its outline", Vector2i(39, 24))
	clear()


func test_a_canvas_sorts_opaque_meshes() -> void:
	var canvas := add_canvas(SIZE, GREY)
	var keys := {
		"bursts": [{"count": 1}, {"time": 0.1, "count": 1}],
		"offset": [0, 0, "time < 0.05 ? 3 : 0"],
		"color": ["time < 0.05 ? 1 : 0", 0, 0],
	}
	add_effect(canvas, square(keys.merged({"mesh": "builtin:cube", "blend": "opaque"})))
	await drawn()
	shows(canvas, Color.RED, "the first is nearer")
	clear()


func test_a_linear_canvas() -> void:
	if is_compatibility:
		return
	var canvas := add_canvas(SIZE, GREY)
	canvas.use_hdr_2d = true
	add_effect(canvas, square({"color": "#ff80ff"})).set("modulate", Color("#ffff40"))
	await drawn()
	shows(canvas, Color("#ff8040").srgb_to_linear(), "it holds linear light")
	clear()
