@tool
extends EditorNode3DGizmoPlugin
## Gives each MoteEffect3D an icon in the 3D view, by which it can be picked.


func _init() -> void:
	# Godot has not imported the icon yet when the add-on is new.
	var path := (get_script() as Script).resource_path.path_join("../../icons/MoteEffect3D.svg")
	var image := Image.new()
	image.load_svg_from_buffer(FileAccess.get_file_as_bytes(path.simplify_path()), 4)
	create_icon_material("icon", ImageTexture.create_from_image(image))


func _get_gizmo_name() -> String:
	return "MoteEffect3D"


func _has_gizmo(node: Node3D) -> bool:
	return node is MoteEffect3D


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	gizmo.add_unscaled_billboard(get_material("icon", gizmo), 0.025)
