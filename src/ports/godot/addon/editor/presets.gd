@tool
extends RefCounted
## The effects that come with the add-on. Godot ignores their folder, so a game holds only those
## that have been copied out of it, and a new version of the add-on undoes no edits.

const COPIES := "res://mote"

var _library := (get_script() as Script).resource_path.path_join("../../library").simplify_path()
var _file_name := RegEx.create_from_string(r'"([\w./-]+\.\w+)"')


## The effects in "presets" or "effects", as paths within the library.
func list(folder: String) -> PackedStringArray:
	var found := PackedStringArray()
	for file in DirAccess.get_files_at(_library.path_join(folder)):
		if file.get_extension() == "json":
			found.append(folder.path_join(file))
	return found


## Copies one into the project with all that it names, and gives its new path. Files that are there
## already are left as they are.
func copy(effect: String) -> String:
	var node := MoteEffect3D.new()
	node.file = _library.path_join(effect)
	var files := node.get_files()
	node.free()
	var done := 0
	while done < files.size():
		_copy_file(files[done])
		for named in _named_in(files[done]):
			if named not in files:
				files.append(named)
		done += 1
	# A game has no use for the schema.
	FileAccess.open(COPIES.path_join("schemas/.gdignore"), FileAccess.WRITE)
	return COPIES.path_join(effect)


func _copy_file(file: String) -> void:
	var to := COPIES + file.trim_prefix(_library)
	if not FileAccess.file_exists(to):
		DirAccess.make_dir_recursive_absolute(to.get_base_dir())
		DirAccess.copy_absolute(file, to)


# The viewer needs the files of the stage, and a text editor the schema. A node loads neither.
func _named_in(file: String) -> PackedStringArray:
	var files := PackedStringArray()
	if file.get_extension() == "json":
		for found in _file_name.search_all(FileAccess.get_file_as_string(file)):
			var path := file.get_base_dir().path_join(found.get_string(1)).simplify_path()
			if FileAccess.file_exists(path):
				files.append(path)
	return files
