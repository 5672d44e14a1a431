## The base of a script that `godot --script` runs. It calls each method named test_*, in order.
extends SceneTree

var failures := 0


func _initialize() -> void:
	await process_frame
	var ran := 0
	for method in get_method_list():
		var title: String = method.name
		if title.begins_with("test_"):
			print(title)
			await call(title)
			ran += 1
	# Godot 4.6 can hang if it quits while pipelines are queued to compile. This waits behind them.
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func() -> void: pass))
	quit(1 if failures > 0 or ran == 0 else 0)


func check(holds: bool, what: String) -> void:
	if not holds:
		failures += 1
		push_error("untrue: " + what)


func equal(got: Variant, wanted: Variant, what: String) -> void:
	check(got == wanted, "%s is %s, not %s" % [what, wanted, got])


func frames(count: int) -> void:
	for i in count:
		await process_frame
