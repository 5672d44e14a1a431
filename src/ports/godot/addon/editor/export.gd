@tool
extends EditorExportPlugin
## Adds to an export the files that its effects name, as they are. Godot would leave out those that
## it does not know, and replace images, models and sounds with what it imports from them.

const SEARCHED: PackedStringArray = ["gd", "cs", "tscn", "tres"]
const UNPACKED: PackedStringArray = ["scn", "res"]

var _editor_folder := (get_script() as Script).resource_path.get_base_dir()
var _mention := RegEx.create_from_string(r"""["']([^"'\n]+\.json|uid://\w+)["']""")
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
	for text in _texts_in(path):
		var file := ResourceUID.ensure_path(text) if _is_known(text) else text
		if file.get_extension() == "json":
			_add_effect(file)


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


# The strings in a script, scene or resource that may be the paths of effects.
func _texts_in(path: String) -> PackedStringArray:
	var source := ""
	if path.get_extension() in SEARCHED:
		source = FileAccess.get_file_as_string(path)
	elif path.get_extension() in UNPACKED:
		source = _strings_of(load(path))
	var texts := PackedStringArray()
	for found in _mention.search_all(source):
		texts.append(found.get_string(1))
	return texts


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
