extends Node2D

const BLAST := "res://presets/toon_explosion.json"


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		MoteEffect2D.spawn(BLAST, click.position).scale = Vector2(0.6, 0.6)
	elif event.is_action_pressed("ui_accept"):
		get_tree().change_scene_to_file("res://shrine.tscn")
