extends "picture_test.gd"

const SIZE := 64
## A green light with no sprite, one metre up. mote gives it (1 - d / 2)² at a distance d.
const LAMP := """{"bursts": [{"count": 1}], "lifetime": "forever", "size": 0, "color": "#00ff00",
  "position": [0, 1, 0], "light": {"radius": 2, "intensity": 1}}"""
const SQUARE := """{"bursts": [{"count": 1}], "lifetime": "forever", "size": 2,
  "texture": "builtin:square", "blend": "alpha"}"""


func add_text(viewport: SubViewport, title: String, text: String) -> Node:
	FileAccess.open("res://%s.json" % title, FileAccess.WRITE).store_string(text)
	return add_effect(viewport, "res://%s.json" % title)


func shows(viewport: SubViewport, wanted: Color, what: String) -> void:
	await drawn()
	var got := picture_of(viewport).get_pixel(SIZE / 2, SIZE / 2)
	var gap := Vector3(got.r - wanted.r, got.g - wanted.g, got.b - wanted.b).length()
	check(gap < 0.05, "%s: %s, not %s" % [what, wanted, got])


func switches_off(viewport: SubViewport, lamp: Node, lit: Color, dark: Color) -> void:
	await shows(viewport, lit, "under the light")
	for property: String in ["visible", "emit_lights"]:
		lamp.set(property, false)
		await shows(viewport, dark, "without " + property)
		lamp.set(property, true)
		await shows(viewport, lit, "with it again")
	lamp.free()
	await shows(viewport, dark, "once it is freed")


func test_a_light_shines_on_a_floor() -> void:
	var space := add_space(SIZE, Color.BLACK, Vector3(0, 8, 1))
	var ground := MeshInstance3D.new()
	var paint := StandardMaterial3D.new()
	paint.specular_mode = BaseMaterial3D.SPECULAR_DISABLED
	paint.diffuse_mode = BaseMaterial3D.DIFFUSE_LAMBERT
	ground.mesh = PlaneMesh.new()
	ground.material_override = paint
	space.add_child(ground)
	var lamp := add_text(space, "lamp", LAMP)
	await switches_off(space, lamp, Color(0, 0.25, 0).linear_to_srgb(), Color.BLACK)
	clear()


func test_a_light_shines_on_a_canvas() -> void:
	var canvas := add_canvas(SIZE, Color.WHITE)
	var night := CanvasModulate.new()
	night.color = Color.BLACK
	canvas.add_child(night)
	await switches_off(canvas, add_text(canvas, "lamp", LAMP), Color(0, 0.25, 0), Color.BLACK)
	clear()


func test_nodes_that_emit_no_light_leave_the_limit_to_others() -> void:
	var canvas := add_canvas(SIZE, Color.WHITE)
	var night := CanvasModulate.new()
	night.color = Color.BLACK
	canvas.add_child(night)
	add_text(canvas, "lamp", LAMP)
	for i in 12:
		var bright := add_text(canvas, "bright", LAMP.replace('"intensity": 1', '"intensity": 50'))
		bright.set("emit_lights", false)
	await shows(canvas, Color(0, 0.25, 0), "under the one light")
	clear()


func test_tint_and_visibility() -> void:
	for viewport in [add_space(SIZE, Color.BLUE, Vector3(0, 0, 5)), add_canvas(SIZE, Color.BLUE)]:
		var square := add_text(viewport, "square", SQUARE)
		square.set("tint", Color.RED)
		square.set("emit_lights", false)
		await shows(viewport, Color.RED, "tinted")
		square.set("visible", false)
		await shows(viewport, Color.BLUE, "hidden")
	clear()
