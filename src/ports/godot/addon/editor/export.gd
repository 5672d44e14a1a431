@tool
extends EditorExportPlugin
## Adds to an export the files that its effects name, as they are. Godot would leave out those that
## it does not know, and replace images, models and sounds with what it imports from them.

const SEARCHED: PackedStringArray = ["gd", "cs", "tscn", "tres"]
const UNPACKED: PackedStringArray = ["scn", "res"]

var _editor_folder := (get_script() as Script).resource_path.get_base_dir()
var _mention := RegEx.create_from_string(r"""["']([^"'\n]+\.json|uid://\w+)["']""")
# A node's property in a scene, or spawn's first argument. Any other JSON may not be an effect.
var _played := RegEx.create_from_string(r"""(?m)(?:^file = |D\.[sS]pawn\(\s*)["']([^"'\n]+)["']""")
var _examined: Dictionary[String, bool] = {}
var _stored: Dictionary[String, bool] = {}
var _has_library := false
var _has_effects := false


# Plug-ins run in the order of their names, and none sees a script after "GDScript" has taken it.
func _get_name() -> String:
	return "Effects of mote"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	_examined.clear()
	_stored.clear()
	_has_library = false
	_has_effects = false


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.get_base_dir() == _editor_folder:
		skip()
		return
	if _is_stored_as_it_is(path):
		if _stored.has(path):
			skip()
		_stored[path] = true
	_has_library = _has_library or path.get_file() == "mote.gdextension"
	if path.get_extension() == "json":
		_add_effect(path)
	var source := _source_of(path)
	for file in _files_in(source, _mention):
		_add_effect(file)
	if "MoteEffect" in source:
		for file in _files_in(source, _played):
			_warn_if_unplayable(file, path)


func _export_end() -> void:
	if _has_effects and not _has_library:
		push_error(
			"mote: this export lacks the add-on, so its effects will not play. In the preset's "
			+ 'Resources, add "*.gdextension" to the files to export.'
		)


func _is_known(text: String) -> bool:
	return text.begins_with("uid://") and ResourceUID.has_id(ResourceUID.text_to_id(text))


func _is_stored_as_it_is(path: String) -> bool:
	var options := ConfigFile.new()
	return options.load(path + ".import") != OK or options.get_value("remap", "importer") == "keep"


# Text that holds every string of a script, scene or resource.
func _source_of(path: String) -> String:
	if path.get_extension() in SEARCHED:
		return FileAccess.get_file_as_string(path)
	return _strings_of(load(path)) if path.get_extension() in UNPACKED else ""


func _files_in(source: String, pattern: RegEx) -> PackedStringArray:
	var files := PackedStringArray()
	for found in pattern.search_all(source):
		var text := found.get_string(1)
		var file := ResourceUID.ensure_path(text) if _is_known(text) else text
		if file.get_extension() == "json":
			files.append(file)
	return files


func _strings_of(resource: Resource) -> String:
	var values := []
	if resource is PackedScene:
		values = resource.get("_bundled")["variants"]
	elif resource:
		for property in resource.get_property_list():
			values.append(resource.get(property["name"]))
	return str(values.filter(func(value: Variant) -> bool: return value is String or value is Array))


func _add_effect(file: String) -> void:
	if _examined.has(file):
		return
	_examined[file] = true
	var node := MoteEffect3D.new()
	node.file = file
	# Other JSON is none of our business, and is plain from having no emitters.
	if not node.get_emitters().is_empty():
		_has_effects = true
		for named in node.get_files():
			if named.begins_with("res://") and not _stored.has(named):
				_stored[named] = true
				add_file(named, FileAccess.get_file_as_bytes(named), false)
	node.free()


func _warn_if_unplayable(file: String, named_by: String) -> void:
	if file.begins_with("user://") or "%" in file or "{" in file:
		return  # the game makes the file, or fills in its path
	var node := MoteEffect3D.new()
	node.file = file
	for problem in node.get_problems():
		if ": warning: " not in problem:
			var text := "%s names %s, which will not play. %s" % [named_by, file, problem]
			get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "mote", text)
			break
	node.free()
