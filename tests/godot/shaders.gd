## Makes every shader of every shipped effect, for 3D and for a canvas. Godot prints what it refuses.
## With a display the effects are drawn too, so that the driver compiles them; that takes minutes.
extends "picture_test.gd"


func test_shipped_effects() -> void:
	equal(RenderingServer.get_current_rendering_method(), OS.get_cmdline_user_args()[0], "the renderer")
	var count := 0
	var viewports: Array[SubViewport] = [add_space(32, Color.BLACK, Vector3(0, 2, 12)), add_canvas(32, Color.BLACK)]
	for folder: String in ["res://presets", "res://effects"]:
		for file in DirAccess.get_files_at(folder):
			count += 1
			for viewport in viewports:
				var effect := add_effect(viewport, folder.path_join(file), 0.3)
				await frames(2)
				effect.free()
	check(count > 70, "the shipped effects were found")
	clear()
