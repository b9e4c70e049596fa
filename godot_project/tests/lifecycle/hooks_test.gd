extends NodeCase
## Scripts that call their node from a hook, or that get something wrong.

const ONCE = """var done := false
func _modify_velocity(velocity, _delta):
	if is_grounded() and not done:
		done = true
		%s
	return velocity"""
const AT_THIRD_CELL = """func _can_enter(to):
	if to == Vector2i(3, 0) and cell.x == 2:
		%s
	return true"""


func test_a_throw_from_the_hook_rises_as_one_from_outside_does():
	for type in WALKERS:
		for method in ["launch", "add_knockback"]:
			var mover := add(type, {}, ONCE % (method + "(Vector3(0, 10, 0))"))
			var top := 0.0
			for tick in rate:
				await ticks()
				top = maxf(top, mover.position.y - 0.9)
			check_near(top, 2.5, 0.02, "%s by %s" % [type, method])
			mover.free()


func test_a_teleport_from_the_hook_stands():
	for type in WALKERS:
		var mover := add(type, {}, ONCE % "teleport(Vector3(9, 0.9, 0))")
		await seconds(0.3)
		check_near(mover.position, Vector3(9, 0.9, 0), 0.005, type)
		mover.free()


func test_a_stepper_that_its_hook_stops_or_moves_obeys():
	for act in [["stop()", Vector2i(2, 0)], ["teleport(Vector2i(7, 7))", Vector2i(7, 7)]]:
		var stepper := add("TileStepper2D", {}, AT_THIRD_CELL % act[0])
		stepper.move_to(Vector2i(6, 0))
		await seconds(2)
		check_eq(stepper.cell, act[1], act[0])
		check(not stepper.is_walking() and stepper.get_remaining_path().is_empty(), act[0])
		stepper.free()


func test_a_hook_that_returns_nothing_gets_one_error():
	for type in MOVERS:
		for body in ["velocity.y += 1", "return 'up'"]:
			expect_error("`_modify_velocity` returned no Vector3")
			var source: String = "func _modify_velocity(velocity, _delta):\n\t" + body
			var mover := add(type, {move_direction = Vector3.RIGHT}, source)
			await seconds(0.3)
			check_near(await travel(mover, 0.4), 2, 0.04, type + " walks on")
			mover.free()
	expect_error("`_can_enter` returned nothing")
	var stepper := add(
		"TileStepper2D", {move_direction = Vector2.RIGHT}, "func _can_enter(_to):\n\tpass"
	)
	check_eq(await travel(stepper, 0.5), 0.0)


func test_a_freed_visual_gets_one_warning():
	for type in WALKERS + ["MoverSync"]:
		var mover := add("CharacterMover3D" if type == "MoverSync" else type)
		var node := add(type, {}, "", mover) if type == "MoverSync" else mover
		node.visual = add("Node3D", {}, "", mover)
		await ticks(2)
		node.visual.free()
		expect_warning("`visual` was freed")
		check_eq(node.visual, null, type)
		mover.move_direction = Vector3.RIGHT
		check(await travel(mover, 0.6) > 2, type + " walks on")
		mover.free()


func test_a_sub_thread_group_gets_one_error_for_each_node():
	var nodes := []
	for type in MOVING + OTHERS:
		for copy in 4:
			var group := add("Node3D", {position = Vector3(0, 0, nodes.size() * 2)})
			var is_helper: bool = type in ["MoverSync", "IntentRecorder"]
			var parent := add("ShapeSlider3D", {}, "", group) if is_helper else group
			var node := add(type, {player_controlled = true}, "", parent)
			node.process_thread_group = Node.PROCESS_THREAD_GROUP_SUB_THREAD
			if node is IntentRecorder:
				node.record()
			nodes.append(node)
			expect_error("runs only on the main thread")
	press_key(KEY_D)
	await seconds(1)
	for node in nodes.filter(func(it): return it is PhysicsBody3D):
		check_near(node.position, Vector3(0, 0.9, 0), 0.03, node.get_class() + " stays")


func test_no_member_hides_an_inherited_one():
	for type in MOVING + OTHERS:
		var inherited := _members(ClassDB.get_parent_class(type), false)
		var own := _members(type, true)
		check(own.size() > 5 and "get_parent" in inherited, type + " is listed")
		check_eq(own.filter(func(name): return name in inherited), [], type)
		check_eq(own.filter(func(name): return own.count(name) > 1), [], type + " repeats")


## Methods, properties, signals and constants share one name space.
func _members(type: String, only_own: bool) -> Array:
	var is_property := func(info):
		return not info.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP)
	var infos := ClassDB.class_get_property_list(type, only_own).filter(is_property)
	infos += (
		ClassDB.class_get_method_list(type, only_own)
		+ ClassDB.class_get_signal_list(type, only_own)
	)
	var constants := (
		ClassDB.class_get_integer_constant_list(type, only_own)
		+ ClassDB.class_get_enum_list(type, only_own)
	)
	return infos.map(func(info): return info.name) + Array(constants)


func test_errors_from_other_threads_are_never_muted():
	for index in 50:
		var mover := add(
			"CharacterMover3D", {position = Vector3(0, 0.9, index), move_direction = Vector3.RIGHT}
		)
		mover.add_collision_exception_with(box(Vector3(-9, 9, index), Vector3.ONE))
	var seen := {muted = 0, looks = 0, goes_on = true}
	var watch := func():
		while seen.goes_on:
			seen.muted += int(not Engine.print_error_messages)
			seen.looks += 1
	var thread := Thread.new()
	thread.start(watch)
	while seen.looks < 300_000:
		await ticks()
	seen.goes_on = false
	thread.wait_to_finish()
	check_eq(seen.muted, 0)


func test_a_body_that_is_met_late_may_list_freed_exceptions():
	var mover := add("CharacterMover3D")
	var enemy := box(Vector3(3, 1, 0), Vector3(1, 2, 9), CharacterBody3D.new())
	for shot in 20:
		var bullet := box(Vector3(0, 9, 0), Vector3.ONE)
		enemy.add_collision_exception_with(bullet)
		await ticks()
		bullet.free()
	enemy.add_collision_exception_with(mover)
	mover.move_direction = Vector3.RIGHT
	check(await travel(mover, 1.2) > 5, "passes through, and nothing is logged")
