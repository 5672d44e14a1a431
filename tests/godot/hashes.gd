extends "test.gd"


func test_each_shipped_effect_has_its_native_hash() -> void:
	var native: Dictionary[Node, String] = {}
	for line in FileAccess.get_file_as_string("res://native.txt").split("\n", false):
		for node: Node in [MoteEffect3D.new(), MoteEffect2D.new()]:
			node.file = line.get_slice(" ", 0)
			node.seed = 7
			node.play_sounds = false
			root.add_child(node)
			native[node] = line.get_slice(" ", 1)
	check(native.size() > 100, "the shipped effects are listed")
	# With a viewpoint, what follows the camera would be elsewhere. In 2D there always is one.
	root.canvas_transform.origin = root.get_visible_rect().size / 2
	await frames(90)
	for node: Node in native.keys():
		var state: int = node.get_state_hash()
		var text := "%08x%08x" % [(state >> 32) & 0xffffffff, state & 0xffffffff]
		equal(text, native[node], "the hash of %s in a %s" % [node.file, node.get_class()])
		node.free()
