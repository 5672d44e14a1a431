## The base of tests that write small effects of their own. They run at a fixed 60 frames a second.
extends "test.gd"

## One motionless point that lasts, and moves with its node.
const DOT := '{"bursts": [{"count": 1}], "lifetime": "forever", "size": 0.01, "space": "local"}'
## Five particles that are gone in a tenth of a second.
const PUFF := '{"bursts": [{"count": 5}], "lifetime": 0.1}'

var files_written := 0


func save(path: String, text: String) -> String:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func written(text: String) -> String:
	files_written += 1
	return save("res://effect_%d.json" % files_written, text)


func add_3d(text: String, parent: Node = root) -> MoteEffect3D:
	var node := MoteEffect3D.new()
	node.file = written(text)
	parent.add_child(node)
	return node


func add_2d(text: String, parent: Node = root) -> MoteEffect2D:
	var node := MoteEffect2D.new()
	node.file = written(text)
	parent.add_child(node)
	return node


func near(got: Variant, wanted: Variant, what: String, within := 0.02) -> void:
	var gap: float = absf(got - wanted) if got is float else (got - wanted).length()
	check(gap <= within, "%s is %s, not %s" % [what, wanted, got])


## Files are looked at by the clock on the wall, so this waits on that. The script's own time limit
## ends it.
func until(condition: Callable) -> void:
	while not condition.call():
		OS.delay_msec(5)
		await process_frame


func clear_scene() -> void:
	for child in root.get_children():
		child.free()
