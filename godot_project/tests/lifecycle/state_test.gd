extends NodeCase
## What a save, a pool and a helper must leave behind, and what they must not.


func test_a_key_that_was_held_in_a_save_is_let_go():
	for type in MOVING:
		for is_player in [true, false]:
			for method in ["load_state", "restore"] if type in STEPPABLE else ["load_state"]:
				var node := add(type, {player_controlled = true})
				press_key(KEY_D)
				press_key(KEY_SHIFT)
				check(await travel(node, 0.4) > 1, type + " walks")
				var saved = node.snapshot() if method == "restore" else node.save_state()
				release_key(KEY_D)
				release_key(KEY_SHIFT)
				await seconds(0.4)
				node.player_controlled = is_player
				check_eq(node.call(method, saved), OK)
				await seconds(0.5)
				var what := str([type, is_player, method])
				check_near(await travel(node, 0.5), 0, 0.001, what)
				check(not node.get("sprinting"), what + " sprints")
				node.free()


func test_a_direction_that_a_script_set_is_restored():
	for type in MOVING:
		var node := add(type, {player_controlled = true})
		await ticks(2)
		node.move_direction = right(node)
		await seconds(0.3)
		var saved: String = node.save_state()
		node.free()
		node = add(type, {player_controlled = true})
		node.load_state(saved)
		await seconds(0.3)
		check_near(await travel(node, 1), 5, 0.1, type)
		node.free()


func test_a_snapshot_holds_the_facing_and_the_root_motion():
	var settings := {auto_step = false, facing = CharacterMover3D.FACING_VIEW, turn_rate = 0}
	var mover := add("CharacterMover3D", settings)
	await ticks()
	mover.face_direction = Vector3.RIGHT
	mover.add_root_motion(Vector3(0, 0, 0.5))
	var snapshot: PackedByteArray = mover.snapshot()
	mover.free()
	mover = add("CharacterMover3D", settings)
	mover.restore(snapshot)
	mover.step(0.1)
	check_near(-mover.basis.z, Vector3.RIGHT, 0.001, "facing")
	check_near(mover.position.z, 0.5, 0.001, "root motion")


func test_a_mover_that_misses_ticks_forgets_its_platform():
	for type in WALKERS:
		for way in [Vector3.DOWN * 3, Vector3.RIGHT * 3]:
			for how in ["pooled", "disabled", "not processed", "moved"]:
				await _leave_lift(type, way, how)


func _leave_lift(type: String, way: Vector3, how: String):
	var lift := box(Vector3(0, 12, 0), Vector3(9, 0.2, 9), AnimatableBody3D.new())
	var mover := add(type, {position = Vector3(0, 13, 0)})
	await seconds(0.3)
	mover.set_physics_process(how != "not processed")
	if how == "pooled":
		world.remove_child(mover)
	elif how == "disabled":
		mover.process_mode = Node.PROCESS_MODE_DISABLED
	for tick in rate:
		lift.position += way / rate
		await ticks()
	mover.position = Vector3(-20, 1.5, 20)
	mover.process_mode = Node.PROCESS_MODE_INHERIT
	mover.set_physics_process(true)
	if how == "pooled":
		world.add_child(mover)
	await seconds(1)
	# A rigid body that nothing drives is really dragged along by the lift, and keeps that speed.
	var slack := 1.5 if mover is RigidBody3D and how == "not processed" else 0.01
	check_near(mover.position, Vector3(-20, 0.9, 20), slack, str([type, way, how]))
	mover.free()
	lift.free()


func test_a_mover_is_saved_and_loaded_outside_the_tree():
	var parent := Node3D.new()
	parent.transform = Transform3D(Basis(Vector3.UP, 1), Vector3(10, 0, 0))
	world.add_child(parent)
	for type in MOVERS:
		var mover := add(type, {position = Vector3(1, 0.9, 0)}, "", parent)
		await ticks(5)
		var place: Transform3D = mover.global_transform
		var saves := [mover.save_state()]
		parent.remove_child(mover)
		saves.append(mover.save_state())
		parent.add_child(mover)
		check(mover.global_transform.is_equal_approx(place), type + " comes back")
		mover.free()
		for saved in saves:
			mover = make(type)
			mover.load_state(saved)
			parent.add_child(mover)
			await ticks(5)
			check_near(mover.global_position, place.origin, 0.001, type)
			check_near(mover.global_basis.z, place.basis.z, 0.001, type + " facing")
			mover.free()


func test_a_stepper_is_saved_and_loaded_outside_the_tree():
	var map := TileKit.layer(["........"], Vector2i.ZERO, TileKit.tile_set())
	map.scale = Vector2(3, 3)
	world.add_child(map)
	var stepper := add("TileStepper2D", {cell = Vector2i(5, 0)})
	await ticks(2)
	world.remove_child(stepper)
	var saves := {load_state = stepper.save_state(), restore = stepper.snapshot()}
	stepper.free()
	for method in saves:
		stepper = make("TileStepper2D")
		stepper.call(method, saves[method])
		world.add_child(stepper)
		await ticks(2)
		check_eq(stepper.cell, Vector2i(5, 0), method)
		check_near(stepper.position, map.to_global(map.map_to_local(stepper.cell)), 0.01, method)
		stepper.free()


func test_a_rig_is_saved_and_loaded_outside_the_tree():
	var rig := make("CameraRig3D", {rotation = Vector3(0, 1, 0)})
	var saved: String = rig.save_state()
	rig.free()
	rig = make("CameraRig3D")
	rig.load_state(saved)
	world.add_child(rig)
	await frames(2)
	check_near(rig.yaw, 1, 0.001)


func test_a_mover_steps_by_itself_again_without_its_helper():
	for type in STEPPABLE:
		for helper_type in ["MoverSync", "IntentRecorder"]:
			for how in ["freed", "removed", "packed", "duplicated"]:
				var node := add(type)
				var helper := add(helper_type, {}, "", node)
				if helper is IntentRecorder:
					helper.record()
				await ticks(3)
				node = _without(helper, how)
				node.move_direction = right(node)
				await seconds(0.3)
				check_near(await travel(node, 0.4), 2, 0.04, str([type, helper_type, how]))
				node.free()


func _without(helper: Node, how: String) -> Node:
	var node := helper.get_parent()
	if how in ["packed", "duplicated"]:
		var scene := PackedScene.new()
		scene.pack(node)
		var copy := scene.instantiate() if how == "packed" else node.duplicate()
		copy.get_children().map(func(child): child.free())
		node.free()
		world.add_child(copy)
		return copy
	if how == "removed":
		node.remove_child(helper)
	helper.queue_free()
	return node


func test_a_copy_of_a_replaying_mover_keeps_its_controls():
	var mover := add("CharacterMover3D", {player_controlled = true})
	var recorder := add("IntentRecorder", {}, "", mover)
	recorder.record()
	await ticks(10)
	recorder.play()
	var copy := mover.duplicate()
	check(copy.player_controlled and copy.auto_step)
	copy.free()
