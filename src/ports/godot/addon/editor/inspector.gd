@tool
extends EditorInspectorPlugin
## Puts a row of buttons above an effect node's properties.

const Presets := preload("presets.gd")
const Viewer := preload("viewer.gd")

var _presets := Presets.new()


func _can_handle(object: Object) -> bool:
	return object is MoteEffect3D or object is MoteEffect2D


func _parse_category(node: Object, category: String) -> void:
	if category != node.get_class():
		return
	var row := HFlowContainer.new()
	var file := ResourceUID.ensure_path(node.get("file"))
	row.add_child(_presets_button(node))
	row.add_child(_button("Restart", Callable(node, "restart"), file))
	row.add_child(_button("Open in Viewer", func() -> void: Viewer.open(file), file))
	add_custom_control(row)


func _button(text: String, pressed: Callable, file: String) -> Button:
	var button := Button.new()
	button.text = text
	button.disabled = file.is_empty()
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	button.pressed.connect(pressed)
	return button


func _presets_button(node: Object) -> MenuButton:
	var button := MenuButton.new()
	button.text = "Presets"
	button.tooltip_text = "Copies one of mote's effects into %s, and plays it." % Presets.COPIES
	button.flat = false
	button.theme_type_variation = &"Button"
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	var menu := button.get_popup()
	for folder: String in ["presets", "effects"]:
		menu.add_separator(folder.capitalize())
		for effect in _presets.list(folder):
			menu.add_item(effect.get_file().get_basename().capitalize())
			menu.set_item_metadata(-1, effect)
	menu.index_pressed.connect(func(i: int) -> void: _choose(node, menu.get_item_metadata(i)))
	return button


func _choose(node: Object, effect: String) -> void:
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Choose Preset", UndoRedo.MERGE_DISABLE, node)
	history.add_do_property(node, "file", _presets.copy(effect))
	history.add_undo_property(node, "file", node.get("file"))
	history.commit_action()
	EditorInterface.get_resource_filesystem().scan()
