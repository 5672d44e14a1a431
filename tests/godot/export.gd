extends "res://test.gd"


func test_effects_play_from_the_pack() -> void:
	var nodes: Array[MoteEffect3D] = [load("res://level.tscn").instantiate()]
	var files := ["res://fx/in_script.json", "fx/hidden/in_script.json"]
	for title in OS.get_cmdline_user_args():
		files.append("res://fx/%s.json" % title)
	for file: String in files:
		nodes.append(MoteEffect3D.new())
		nodes[-1].file = file
	for node in nodes:
		node.play_sounds = false
		root.add_child(node)
	await frames(30)
	for node in nodes:
		equal(node.get_problems(), PackedStringArray(), "the problems of " + node.file)
		check(node.get_particle_count() > 0 and node.get_files().size() > 1, node.file + " plays")
