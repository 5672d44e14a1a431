@tool
extends Control
## Lies over one of the editor's views, and makes a node of each effect file that is dropped on it.

## Metres from the camera, for a drop that points at no body and not at the ground.
const DISTANCE := 5.0

var view: SubViewport


static func effects_in(data: Variant) -> PackedStringArray:
	if data is not Dictionary or data.get("type") != "files":
		return []
	var files := PackedStringArray(data["files"])
	for file in files:
		if file.get_extension() != "json":
			return []
	return files


func _ready() -> void:
	set_anchors_and_offsets_preset(PRESET_FULL_RECT)


func _can_drop_data(_at: Vector2, _data: Variant) -> bool:
	return true


func _drop_data(at: Vector2, data: Variant) -> void:
	var scene := EditorInterface.get_edited_scene_root()
	if scene == null:
		EditorInterface.get_editor_toaster().push_toast("Give the scene a root node first.")
		return
	var history := EditorInterface.get_editor_undo_redo()
	var selection := EditorInterface.get_selection()
	history.create_action("Add Effect", UndoRedo.MERGE_DISABLE, scene)
	history.add_do_method(selection, "clear")
	for file in effects_in(data):
		var is_2d := view == EditorInterface.get_editor_viewport_2d()
		var node: Node = MoteEffect2D.new() if is_2d else MoteEffect3D.new()
		node.set("file", file)
		node.name = file.get_file().get_basename().to_pascal_case()
		history.add_do_reference(node)
		history.add_do_method(scene, "add_child", node, true)
		history.add_do_property(node, "owner", scene)
		if is_2d:
			history.add_do_property(node, "global_position", _point_2d(at))
		else:
			history.add_do_property(node, "global_position", _point_3d(at))
		history.add_do_method(selection, "add_node", node)
		history.add_undo_method(scene, "remove_child", node)
	history.commit_action()


func _point_2d(at: Vector2) -> Vector2:
	return (view.global_canvas_transform.affine_inverse() * at).round()


func _point_3d(at: Vector2) -> Vector3:
	var camera := view.get_camera_3d()
	var pixel := at * Vector2(view.size) / size
	var from := camera.project_ray_origin(pixel)
	var way := camera.project_ray_normal(pixel)
	var query := PhysicsRayQueryParameters3D.create(from, from + way * camera.far)
	var hit := camera.get_world_3d().direct_space_state.intersect_ray(query)
	if not hit.is_empty():
		return hit["position"]
	var on_ground: Variant = Plane.PLANE_XZ.intersects_ray(from, way)
	return from + way * DISTANCE if on_ground == null else on_ground
