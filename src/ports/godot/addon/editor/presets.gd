@tool
extends RefCounted
## The effects that come with the add-on. Godot ignores their folder, so a game holds only those
## that have been copied out of it, and a new version of the add-on undoes no edits.

const COPIES := "res://mote"

static var library := (preload("viewer.gd") as Script).resource_path.path_join("../../library")


## The effects in "presets" or "effects", as paths within the library.
static func list(folder: String) -> PackedStringArray:
	var found := PackedStringArray()
	for file in DirAccess.get_files_at(library.path_join(folder).simplify_path()):
		if file.get_extension() == "json":
			found.append(folder.path_join(file))
	return found


## Copies one into the project with all that it names, and gives its new path. Files that are there
## already are left as they are.
static func copy(effect: String) -> String:
	var from := library.simplify_path()
	var node := MoteEffect3D.new()
	node.file = from.path_join(effect)
	for file in node.get_files():
		var to := COPIES + file.trim_prefix(from)
		if not FileAccess.file_exists(to):
			DirAccess.make_dir_recursive_absolute(to.get_base_dir())
			DirAccess.copy_absolute(file, to)
	node.free()
	EditorInterface.get_resource_filesystem().scan()
	return COPIES.path_join(effect)
