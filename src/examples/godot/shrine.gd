extends Node3D

const HIT := "res://presets/magic_hit.json"

var time := 0.0


func _process(delta: float) -> void:
	time += delta
	($Pivot as Node3D).rotation.y = 0.3 * sin(time / 2)
	# A node that moves leaves its particles behind it.
	($Orbit as Node3D).rotate_y(1.2 * delta)


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		var camera := get_viewport().get_camera_3d()
		var at: Variant = Plane(Vector3.UP, 1.0).intersects_ray(
			camera.project_ray_origin(click.position), camera.project_ray_normal(click.position)
		)
		if at != null:
			MoteEffect3D.spawn(HIT, at).scale = Vector3.ONE * 0.6
	elif event.is_action_pressed("ui_accept"):
		get_tree().change_scene_to_file("res://hills.tscn")
