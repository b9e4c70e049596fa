extends NodeCase
## Handlers and hooks may free anything, as a Timer's may.

const THREADED = true
## What the engine says of any node that is freed in its own signal, a Timer too.
const FREED_IN_SIGNAL = "freed or unreferenced while a signal is being emitted"
const WAYS = ["handler", "await", "unload"]
const HOOKS = {
	CharacterMover3D = "func _modify_velocity(velocity, _delta):\n\tACT\n\treturn velocity",
	RigidMover3D = "func _modify_velocity(velocity, _delta):\n\tACT\n\treturn velocity",
	ShapeSlider3D = "func _modify_velocity(velocity, _delta):\n\tACT\n\treturn velocity",
	TileStepper2D = "func _can_enter(_cell):\n\tACT\n\treturn true",
}
## These need two peers, and have their own test with those.
const NETWORK_SIGNALS = ["refused", "corrected"]


func test_a_level_is_freed_from_every_signal():
	for type in MOVING + OTHERS:
		for info in ClassDB.class_get_signal_list(type, true):
			if info.name not in NETWORK_SIGNALS:
				for way in WAYS:
					await _free_from_signal(type, info.name, way)


func test_a_level_is_freed_from_a_signal_under_a_helper():
	for helper in ["IntentRecorder", "MoverSync"]:
		for pair in [["CharacterMover3D", "landed"], ["TileStepper2D", "step_finished"]]:
			await _free_from_signal(pair[0], pair[1], "handler", helper)


func test_a_level_is_freed_from_a_signal_that_a_call_emits():
	var calls := [
		["CharacterMover3D", "jumped", func(it): return [it.jump(), it.step(0.1)]],
		["ShapeSlider3D", "blocked", func(it): it.move(Vector3.RIGHT * 3)],
		["TileStepper2D", "walk_started", func(it): it.try_step(Vector2.RIGHT)],
		[
			"TileStepper2D",
			"step_finished",
			func(it): return [it.move_to(Vector2i(5, 0)), it.step(9)]
		],
	]
	box(Vector3(2, 1, 0), Vector3(1, 2, 9))
	for entry in calls:
		var level := _level()
		var node := add(entry[0], {}, "", level)
		await ticks(3)
		node.connect(entry[1], func(..._arguments): level.free())
		expect_error(FREED_IN_SIGNAL)
		entry[2].call(node)
		check(not is_instance_valid(level), "%s from %s" % entry.slice(0, 2))


func test_a_hook_frees_its_level():
	for type in HOOKS:
		for act in ["get_parent().free()", "get_tree().unload_current_scene()"]:
			var level := _level()
			var node := add(type, {}, HOOKS[type].replace("ACT", act), level)
			node.move_direction = right(node)
			await ticks(5)
			check(not is_instance_valid(node), "%s after %s" % [type, act])


func test_a_handler_frees_the_floor_and_the_other_movers():
	var others := MOVERS.map(
		func(type): return add(type, {position = Vector3(3, 0.9, MOVERS.find(type))})
	)
	var ledge := box(Vector3(0, 0.5, 0), Vector3(2, 1, 2))
	await ticks(3)
	var mover := add("CharacterMover3D", {position = Vector3(0, 2.5, 0)})
	var free_all := func(_speed):
		for node in others + [ledge]:
			node.free()
	mover.landed.connect(free_all, CONNECT_ONE_SHOT)
	await seconds(1.5)
	check_near(mover.position, Vector3(0, 0.9, 0), 0.01, "has fallen to the floor below")


func _level() -> Node:
	var level := Node3D.new()
	get_tree().root.add_child(level)
	get_tree().current_scene = level
	return level


func _free_from_signal(type: String, signal_name: String, way: String, helper := ""):
	var level := _level()
	var node := _provoke(type, signal_name, level)
	if helper:
		var child := add(helper, {}, "", node)
		if child is IntentRecorder:
			child.record()
	var act := func(..._arguments):
		if way == "unload":
			get_tree().unload_current_scene()
		else:
			level.free()
	if way == "await":
		_act_after(Signal(node, signal_name), act)
	else:
		node.connect(signal_name, act)
	expect_error(FREED_IN_SIGNAL)
	for tick in 3 * rate:
		if is_instance_valid(level):
			await ticks()
	if not check(not is_instance_valid(level), "%s.%s by %s" % [type, signal_name, way]):
		level.free()
	await ticks(2)


func _act_after(awaited: Signal, act: Callable):
	await awaited
	act.call()


## Adds a node that will soon emit the signal.
func _provoke(type: String, signal_name: String, level: Node) -> Node:
	var node := add(
		type, {}, "", add("ShapeSlider3D", {}, "", level) if type == "IntentRecorder" else level
	)
	match type:
		"CharacterMover3D", "RigidMover3D":
			get_tree().create_timer(0.1, false, true).timeout.connect(node.jump)
			if signal_name == "crushed":
				var lift := box(Vector3(0, 3, 0), Vector3(9, 2, 9), AnimatableBody3D.new())
				lift.reparent(level)
				var lowering := lift.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
				lowering.tween_property(lift, "position:y", 2.0, 0.3)
		"ShapeSlider3D":
			box(Vector3(2, 1, 0), Vector3(1, 2, 9)).reparent(level)
			node.move_direction = Vector3.RIGHT
		"CameraRig3D":
			node.mode = CameraRig3D.MODE_FIRST_PERSON
		"IntentRecorder":
			node.record()
			get_tree().create_timer(0.1, false, true).timeout.connect(node.play)
		"TileStepper2D":
			if signal_name in ["bumped", "path_failed"]:
				add(type, {cell = Vector2i(2, 0)}, "", level)
			node.on_blocked = TileStepper2D.ON_BLOCKED_STOP
			if signal_name == "bumped":
				node.move_direction = Vector2.RIGHT
			else:
				node.queue_steps([Vector2i.RIGHT, Vector2i.RIGHT])
	return node
