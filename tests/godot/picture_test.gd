## The base of a test that looks at what is drawn. Each picture has a viewport of its own.
extends "test.gd"

var is_compatibility := RenderingServer.get_current_rendering_method() == "gl_compatibility"


func add_viewport(size: int) -> SubViewport:
	var viewport := SubViewport.new()
	viewport.size = Vector2i(size, size)
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(viewport)
	return viewport


## A world of its own, whose camera looks at the origin.
func add_space(size: int, background: Color, eye: Vector3) -> SubViewport:
	var viewport := add_viewport(size)
	viewport.world_3d = World3D.new()
	viewport.world_3d.environment = Environment.new()
	viewport.world_3d.environment.background_mode = Environment.BG_COLOR
	viewport.world_3d.environment.background_color = background
	add_camera(viewport, eye)
	return viewport


func add_camera(viewport: SubViewport, eye: Vector3) -> void:
	var camera := Camera3D.new()
	camera.fov = 40
	viewport.add_child(camera)
	camera.look_at_from_position(eye, Vector3.ZERO)


## A canvas that shows four metres about its origin.
func add_canvas(size: int, background: Color) -> SubViewport:
	var viewport := add_viewport(size)
	viewport.disable_3d = true
	viewport.canvas_transform = Transform2D(0, Vector2.ONE * size / 400, 0, viewport.size / 2.0)
	var backdrop := ColorRect.new()
	backdrop.color = background
	backdrop.position = Vector2(-200, -200)
	backdrop.size = Vector2(400, 400)
	backdrop.z_index = -10
	viewport.add_child(backdrop)
	return viewport


## Adds an effect that stands still at `time`.
func add_effect(viewport: SubViewport, file: String, time := 0.5) -> Node:
	var effect: Node = ClassDB.instantiate("MoteEffect2D" if viewport.disable_3d else "MoteEffect3D")
	effect.set("file", file)
	effect.set("speed_scale", 0.0)
	viewport.add_child(effect)
	effect.call("seek", time)
	return effect


## Waits until all that has been set up is in the pictures.
func drawn() -> void:
	for i in 2:
		await RenderingServer.frame_post_draw


func picture_of(viewport: SubViewport) -> Image:
	var image := viewport.get_texture().get_image()
	image.convert(Image.FORMAT_RGB8)
	return image


func clear() -> void:
	for child in root.get_children():
		child.free()
