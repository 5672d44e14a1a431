@tool
extends EditorPlugin
## The library starts this, so there is no plug-in to enable.

const Drop := preload("drop.gd")
const Export := preload("export.gd")
const Gizmo := preload("gizmo.gd")
const Inspector := preload("inspector.gd")
const Viewer := preload("viewer.gd")

var _export := Export.new()
var _gizmo := Gizmo.new()
var _inspector := Inspector.new()
var _drops: Array[Drop] = []


func _enter_tree() -> void:
	Viewer.add_setting()
	add_export_plugin(_export)
	add_inspector_plugin(_inspector)
	add_node_3d_gizmo_plugin(_gizmo)


func _exit_tree() -> void:
	remove_export_plugin(_export)
	remove_inspector_plugin(_inspector)
	remove_node_3d_gizmo_plugin(_gizmo)


func _notification(what: int) -> void:
	if what == NOTIFICATION_DRAG_BEGIN:
		_offer_drops(Drop.effects_in(get_viewport().gui_get_drag_data()))
	elif what == NOTIFICATION_DRAG_END:
		for drop in _drops:
			drop.queue_free()
		_drops.clear()


# Godot's views take only the kinds of file that they know, so each is covered for the drag.
func _offer_drops(files: PackedStringArray) -> void:
	if files.is_empty():
		return
	var views: Array[SubViewport] = [EditorInterface.get_editor_viewport_2d()]
	for i in 4:
		views.append(EditorInterface.get_editor_viewport_3d(i))
	for view in views:
		var drop := Drop.new()
		drop.view = view
		view.get_parent().get_parent().add_child.call_deferred(drop)
		_drops.append(drop)
