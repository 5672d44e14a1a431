extends "test.gd"


func documented(title: String, tag: String) -> Array:
	var text := FileAccess.get_file_as_string("res://addons/mote/editor/%s.xml" % title)
	var found := RegEx.create_from_string('<%s name="(\\w+)"' % tag).search_all(text)
	return found.map(func(each: RegExMatch) -> String: return each.get_string(1))


func names(members: Array[Dictionary]) -> Array:
	var found := members.map(func(member: Dictionary) -> String: return member.name)
	found.sort()
	return found


func test_the_help_has_every_member_and_no_other() -> void:
	for title: String in ["MoteEffect2D", "MoteEffect3D"]:
		var properties := names(ClassDB.class_get_property_list(title, true)).filter(
			func(each: String) -> bool: return each == each.to_lower()
		)
		var methods := names(ClassDB.class_get_method_list(title, true)).filter(
			func(each: String) -> bool: return each.substr(4) not in properties
		)
		equal(documented(title, "member"), properties, title + "'s properties")
		equal(documented(title, "method"), methods, title + "'s methods")
		equal(documented(title, "signal"), names(ClassDB.class_get_signal_list(title, true)), "signals")


func test_an_effect_of_the_library_plays() -> void:
	var node := MoteEffect3D.spawn("res://addons/mote/library/effects/campfire.json", Vector3.ZERO)
	await frames(30)
	check(node.get_particle_count() > 0, "it has particles")
