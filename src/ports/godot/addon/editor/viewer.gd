@tool
extends RefCounted
## Opens effects in mote's viewer, which is a program of its own.

const SETTING := "mote/viewer/program"


static func add_setting() -> void:
	var settings := EditorInterface.get_editor_settings()
	if not settings.has_setting(SETTING):
		settings.set_setting(SETTING, "mote")
	settings.set_initial_value(SETTING, "mote", false)
	settings.add_property_info(
		{"name": SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE}
	)


## If the program does not run, this asks where it is, and remembers that.
static func open(file: String) -> void:
	var settings := EditorInterface.get_editor_settings()
	var program: String = settings.get_setting(SETTING)
	if OS.execute(program, ["--version"]) == 0:
		OS.create_process(program, ["view", ProjectSettings.globalize_path(file)])
		return
	var dialog := EditorFileDialog.new()
	dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
	dialog.file_mode = EditorFileDialog.FILE_MODE_OPEN_FILE
	dialog.title = '"%s" did not run. Where is the mote program?' % program
	dialog.canceled.connect(dialog.queue_free)
	dialog.file_selected.connect(
		func(chosen: String) -> void:
			dialog.queue_free()
			settings.set_setting(SETTING, chosen)
			open.call_deferred(file)
	)
	EditorInterface.get_base_control().add_child(dialog)
	dialog.popup_file_dialog()
