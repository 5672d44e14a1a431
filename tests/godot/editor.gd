@tool
extends EditorPlugin


# Godot reloads every script when it finds the add-on, which would cancel an `await`.
func _process(_delta: float) -> void:
	var icons := "res://addons/mote/icons/MoteEffect3D.svg.import"
	if FileAccess.file_exists(icons) and not EditorInterface.get_resource_filesystem().is_scanning():
		set_process(false)
		try_all()


func try_all() -> void:
	await frames(20)
	EditorInterface.open_scene_from_path("res://level.tscn")
	EditorInterface.set_main_screen_editor("3D")
	await frames(3)
	for method: Callable in [choose_a_preset, save_it_badly, open_the_viewer, drop_files, read_the_help]:
		print(method.get_method())
		await method.call()
	print("all tried")
	get_tree().quit()


func check(holds: bool, what: String) -> void:
	if not holds:
		push_error("untrue: " + what)


func frames(count: int) -> void:
	for i in count:
		await get_tree().process_frame


func until(condition: Callable) -> void:
	while not condition.call():
		await frames(1)


func screenshot(title: String) -> void:
	await frames(4)
	get_viewport().get_texture().get_image().save_png("res://../editor_%s.png" % title)


func effect() -> MoteEffect3D:
	return EditorInterface.get_edited_scene_root().get_node("Effect")


func in_inspector(type: String, wanted: Callable) -> Node:
	var found := EditorInterface.get_inspector().find_children("*", type, true, false).filter(wanted)
	return null if found.is_empty() else found[-1]


func button(text: String) -> Button:
	return in_inspector("Button", func(each: Button) -> bool: return each.text == text)


# The tooltip of the node's warning sign in the Scene dock.
func warning() -> String:
	for tree: Tree in EditorInterface.get_base_control().find_children("*", "Tree", true, false):
		var top := tree.get_root()
		if top and top.get_text(0) == "Level" and tree.is_visible_in_tree():
			var row := top.get_first_child()
			for i in row.get_button_count(0):
				if "warning" in row.get_button_tooltip_text(0, i):
					return row.get_button_tooltip_text(0, i)
	return ""


func choose_a_preset() -> void:
	check("Set File" in warning(), "a new node says what it needs")
	EditorInterface.get_selection().add_node(effect())
	await until(func() -> bool: return button("Presets") != null)
	var menu := (button("Presets") as MenuButton).get_popup()
	for i in menu.item_count:
		if menu.get_item_text(i) == "Campfire":
			menu.index_pressed.emit(i)
	check(effect().file == "res://mote/effects/campfire.json", "the copy is chosen")
	await until(func() -> bool: return effect().get_time() > 0.5 and warning() == "")
	check(effect().get_particle_count() > 0, "it plays")
	effect().file = "res://mote/presets/fire.json"  # which the campfire extends
	await until(func() -> bool: return ResourceLoader.exists("res://mote/presets/textures/smoke.png"))
	await frames(10)
	var is_height := func(row: EditorProperty) -> bool: return row.get_edited_property() == "params/height"
	await until(func() -> bool: return in_inspector("EditorProperty", is_height) != null)
	(in_inspector("EditorProperty", is_height) as EditorProperty).emit_changed("params/height", 2.0)
	await frames(3)
	EditorInterface.save_scene_as("res://level.tscn", false)
	check("params/height = 2.0" in FileAccess.get_file_as_string("res://level.tscn"), "it is saved")
	for section in EditorInterface.get_inspector().find_children("*", "EditorInspectorSection", true, false):
		if section.call("get_vbox").is_ancestor_of(in_inspector("EditorProperty", is_height)):
			section.call("unfold")
	effect().seek(3)
	effect().paused = true


func save_it_badly() -> void:
	var text := FileAccess.get_file_as_string(effect().file)
	var time := effect().get_time()
	FileAccess.open(effect().file, FileAccess.WRITE).store_string('{\n  "sped": 1\n}')
	await until(func() -> bool: return "res://mote/presets/fire.json:2:3: error" in warning())
	FileAccess.open(effect().file, FileAccess.WRITE).store_string(text)
	await until(func() -> bool: return warning() == "")
	check(effect().get_time() == time, "it is at the same instant")


func open_the_viewer() -> void:
	var program := ProjectSettings.globalize_path("res://viewer")
	var wanted := "view %s\n" % ProjectSettings.globalize_path(effect().file)
	EditorInterface.get_editor_settings().set_setting("mote/viewer/program", program)
	button("Open in Viewer").pressed.emit()
	await until(func() -> bool: return FileAccess.get_file_as_string(program + ".txt") == wanted)


func drop_on(view: SubViewport) -> Node:
	var at := (view.get_parent() as Control).get_global_rect().get_center()
	get_viewport().warp_mouse(at)
	await frames(2)
	EditorInterface.get_base_control().force_drag({"type": "files", "files": ["res://puff.json"]}, null)
	await frames(2)
	var move := InputEventMouseMotion.new()
	var release := InputEventMouseButton.new()
	release.button_index = MOUSE_BUTTON_LEFT
	for event: InputEventMouse in [move, release]:
		event.position = at
		event.global_position = at
		get_viewport().push_input(event)
	await frames(2)
	return EditorInterface.get_edited_scene_root().get_child(-1)


func drop_files() -> void:
	check(effect().get_gizmos().size() == 1, "the node has its icon")
	await screenshot("3d")
	var node := await drop_on(EditorInterface.get_editor_viewport_3d())
	check(node is MoteEffect3D and node.name == "Puff" and node.owner != null, "it makes a 3D node")
	check(node.position.length() < 0.1, "it is where the camera points: %s" % node.position)
	await node.finished
	await node.finished
	EditorInterface.set_main_screen_editor("2D")
	await frames(3)
	node = await drop_on(EditorInterface.get_editor_viewport_2d())
	check(node is MoteEffect2D and node.file == "res://puff.json", "it makes a 2D node")
	node.file = effect().file
	node.seek(2)
	await screenshot("2d")
	var history := get_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(node)).undo()
	check(not node.is_inside_tree(), "the drop is undone")


func read_the_help() -> void:
	EditorInterface.get_script_editor().goto_help("class_name:MoteEffect3D")
	EditorInterface.set_main_screen_editor("Script")
	var has_help := func(page: RichTextLabel) -> bool: return "Plays a particle effect" in page.get_parsed_text()
	await until(
		func() -> bool:
			return EditorInterface.get_script_editor().find_children("*", "RichTextLabel", true, false).any(has_help)
	)
	await screenshot("help")
