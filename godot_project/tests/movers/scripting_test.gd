extends MoverCase
## What game code reads, writes and hooks.


func _hooked(lane: Lane, hook: Callable) -> PhysicsBody3D:
	lane.ground()
	var mover = lane.spawn()
	mover.set_script(preload("hooked.gd"))
	mover.hook = hook
	return mover


func test_the_hook_sets_the_velocity():
	await sweep({kind = ALL}, _hook)


func _hook(lane: Lane):
	_hooked(lane, func(_velocity, _delta): return Vector3(3, 2, 0))
	await lane.run(0.2)
	var start := lane.feet()
	await lane.run(1)
	lane.near(
		lane.feet() - start, Vector3(3, 0 if lane.given.kind == "slider" else 2, 0), 0.01, "way"
	)


func test_hooks_and_handlers_may_call_anything():
	await sweep({kind = WALKERS}, _reentrant)


func _reentrant(lane: Lane):
	var hook := func(velocity, _delta):
		lane.mover.save_state()
		lane.mover.add_knockback(Vector3.ZERO)
		if lane.signals.jumped == 0:
			lane.mover.jump()
		return velocity
	var mover = _hooked(lane, hook)
	mover.jumped.connect(func(): mover.move_speed = 3)
	mover.landed.connect(func(_speed): mover.teleport(lane.position + Vector3(4, 0.9, 0)))
	await lane.run(1.2)
	lane.near(lane.feet(), Vector3(4, 0, 0), 0.01, "teleported by a handler")
	lane.check(mover.move_speed == 3 and lane.signals.landed == 1, str(lane.signals))


func test_a_desired_velocity_is_reached():
	await sweep({kind = ALL, speed = [2.0, 9.0]}, _desired)


func _desired(lane: Lane):
	lane.ground()
	var mover = lane.spawn(Vector3.ZERO, {facing = CharacterMover3D.FACING_TRAVEL})
	mover.set_desired_velocity(Vector3(lane.given.speed, 3, 0))
	await lane.run(1)
	var speed := minf(lane.given.speed, 5)
	lane.near(mover.get_speed(), speed, 0.02, "speed")
	lane.near(mover.get_local_velocity(), Vector3.FORWARD * speed, 0.02, "local velocity")


func test_turns_right_round_at_its_rate():
	await sweep({kind = ALL, rate = [0, 10]}, _turn)


func _turn(lane: Lane):
	lane.ground()
	var mover = lane.spawn(
		Vector3.ZERO, {turn_rate = lane.given.rate, facing = CharacterMover3D.FACING_TRAVEL}
	)
	mover.move_direction = Vector3.BACK
	await lane.run(0.1)
	lane.near(
		mover.basis.z.angle_to(Vector3.FORWARD),
		PI / exp(1) if lane.given.rate else 0.0,
		0.01,
		"left to turn"
	)


func test_root_motion_drives_the_character_into_walls():
	var lane := lane_for()
	lane.ground()
	lane.wall(Vector3(2, 0, 0), Vector3.LEFT)
	var mover = lane.spawn()
	await lane.run(0.5, func(_moved): mover.add_root_motion(Vector3(0.02, 0, 0)))
	check_near(mover.get_speed(), 1.2, 0.001, "speed")
	await lane.run(1.5, func(_moved): mover.add_root_motion(Vector3(0.02, 0, 0)))
	check_near(lane.feet(), Vector3(2 - Lane.RADIUS, 0, 0), 0.005, "place")


func test_contacts_name_the_collider():
	await sweep({kind = ALL, mesh = BOTH}, _contacts)


func _contacts(lane: Lane):
	lane.ground()
	var wall := lane.wall(Vector3(1, 0, 0), Vector3.LEFT)
	lane.spawn().move_direction = Vector3.RIGHT
	await lane.run(0.5)
	var contacts = lane.mover.get_contacts()
	if lane.check(contacts.size() == 1 and contacts[0].collider == wall, str(contacts)):
		lane.near(contacts[0].normal, Vector3.LEFT, 0.001, "normal")
		lane.near(contacts[0].point.x - lane.position.x, 1, 0.005, "point")


func test_teleport_clears_all_motion():
	await sweep({kind = ALL}, _teleport)


func _teleport(lane: Lane):
	lane.ground()
	var crate := lane.crate(1, Vector3(0, 0.5, 0.87))
	var mover = lane.spawn()
	await lane.run(0.3)
	if mover.has_method("add_knockback"):
		mover.add_knockback(Vector3(9, 9, 0))
	mover.teleport(lane.position + Vector3(0, 0.9, 20))
	lane.near(lane.feet(), Vector3(0, 0, 20), 0.0001, "at once")
	lane.at_most(await lane.run(0.5), 0.005, "motion afterwards")
	lane.near(crate.position, Vector3(0, 0.5, 0.87), 0.03, "the crate that it stood by")


func test_the_users_shape_is_used_at_any_offset():
	await sweep({kind = ALL, form = SHAPES + ["sphere"], late = BOTH}, _offset)


func _offset(lane: Lane):
	lane.ground()
	lane.wall(Vector3(3, 0, 0), Vector3.LEFT)
	var mover = lane.spawn(Vector3.ZERO, {facing = CharacterMover3D.FACING_FIXED})
	await lane.run(0.3 * int(lane.given.late))
	var half := Lane.RADIUS if lane.given.form == "sphere" else Lane.HEIGHT / 2
	Lane.add_shape(
		mover, Lane.make_shape(lane.given.form), Transform3D(Basis(), Vector3(1, half + 0.4, 0))
	)
	mover.move_direction = Vector3.RIGHT
	await lane.run(1)
	var height := 0.9 if lane.given.kind == "slider" else -0.4
	lane.near(mover.position, Vector3(2 - Lane.RADIUS, height, 0), 0.005 * lane.slack, "place")
	lane.check(mover.get_shape_owners().size() == 1, "the fallback is gone")


func test_a_locked_axis_holds():
	await sweep({kind = ALL}, _locked)


func _locked(lane: Lane):
	lane.ground()
	lane.wall(Vector3(2, 0, 0), heading(135))
	lane.spawn(Vector3.ZERO, {axis_lock_linear_z = true}).move_direction = heading(20)
	await lane.run(1)
	lane.near(lane.feet(), Vector3(2 - Lane.RADIUS * sqrt(2), 0, 0), 0.005 * lane.slack, "place")


func test_works_under_a_moved_and_turned_parent():
	await sweep({kind = ALL}, _parented)


func _parented(lane: Lane):
	lane.ground()
	lane.rotation.y = 1
	var mover = lane.spawn()
	var start: Vector3 = mover.global_position
	mover.move_direction = Vector3.RIGHT
	await lane.run(1)
	lane.near(mover.global_position - start, Vector3(4.8, 0, 0), 0.1, "way in the world")


func test_the_debug_view_comes_and_goes():
	await sweep({kind = ALL}, _debug)


func _debug(lane: Lane):
	lane.ground()
	var mover = lane.spawn(Vector3.ZERO, {debug_draw = true})
	var views := func():
		return mover.get_children(true).filter(func(child): return child is MeshInstance3D)
	await lane.run(0.2)
	lane.check(
		views.call().size() == 1 and views.call()[0].mesh.get_surface_count() == 1, "is drawn"
	)
	mover.debug_draw = false
	await lane.run(0.2)
	lane.check(views.call().is_empty(), "is gone")
