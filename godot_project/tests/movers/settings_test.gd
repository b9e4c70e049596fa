extends CourseCase
## Each setting does what its help says, whatever the others are.


func test_braking_alone_decides_the_slide():
	await sweep({kind = ALL, braking = [0.0, 1.0, 10.0, 100000.0]}, _braking)


func _braking(lane: Lane):
	lane.ground(68)
	var mover = lane.spawn(Vector3.LEFT * 30, {braking = lane.given.braking})
	mover.move_direction = Vector3.RIGHT
	await lane.run(0.3)
	mover.move_direction = Vector3.ZERO
	var expected := minf(30, 12.5 / lane.given.braking)
	lane.near(await lane.run(6), expected, 0.01 * expected + 3 * lane.delta, "slide")


func test_a_jump_with_no_air_control_cannot_be_changed():
	await sweep({kind = WALKERS, then = [Vector3.ZERO, Vector3.LEFT], sprints = BOTH}, _no_control)


func _no_control(lane: Lane):
	lane.ground()
	var mover = lane.spawn(Vector3.ZERO, {air_control = 0, sprinting = lane.given.sprints})
	mover.move_direction = Vector3.RIGHT
	await lane.run(0.4)
	mover.jump()
	await ticks()
	mover.move_direction = lane.given.then
	mover.sprinting = false
	var seen := await lane.watch(0.55)
	lane.near(seen.slowest, 8 if lane.given.sprints else 5, 0.02, "speed")


func test_knockback_lasts_with_no_drag():
	await sweep({kind = WALKERS}, _no_drag)


func _no_drag(lane: Lane):
	lane.ground()
	lane.spawn(Vector3.ZERO, {ground_drag = 0})
	await lane.run(0.1)
	lane.mover.add_knockback(Vector3.RIGHT * 5)
	lane.near(await lane.run(2.5), 12.5, 0.05, "way")


func test_a_launch_lands_where_its_velocity_says():
	await sweep({kind = WALKERS, held = [Vector3.ZERO, Vector3.RIGHT], drag = [0, 50]}, _launch)


func _launch(lane: Lane):
	lane.ground()
	var mover = lane.spawn(Vector3.ZERO, {air_drag = lane.given.drag})
	mover.move_direction = lane.given.held
	await lane.run(0.3)
	var start := lane.feet().x
	mover.launch(Vector3(8, 10, 0))
	await ticks()
	await lane.watch(2, mover.is_grounded)
	lane.near(lane.feet().x - start, 8, 8.5 * lane.delta, "range")


func test_letting_go_cuts_only_a_jump():
	await sweep({kind = WALKERS, way = ["launch", "knockback", "velocity"]}, _pad)


func _pad(lane: Lane):
	lane.ground()
	var mover = lane.spawn()
	await lane.run(0.1)
	mover.jump()
	await ticks(2)
	match lane.given.way:
		"launch":
			mover.launch(Vector3.UP * 22)
		"knockback":
			mover.add_knockback(Vector3.UP * 17)
		"velocity":
			mover.set(
				"velocity" if mover is CharacterBody3D else "linear_velocity", Vector3.UP * 22
			)
	await ticks(2)
	mover.release_jump()
	await ticks(2)
	lane.check(mover.get_step_velocity().y > 18, "rises at %s" % mover.get_step_velocity())


func test_velocity_is_the_real_one_against_a_wall():
	var lane := lane_for()
	lane.ground()
	lane.wall(Vector3(1, 0, 0), Vector3.LEFT)
	var mover = lane.spawn(Vector3.ZERO, {move_direction = Vector3.RIGHT})
	await lane.run(0.5)
	mover.add_knockback(Vector3.LEFT * 6)
	await lane.run(0.2)
	check_near(mover.get_step_velocity(), Vector3.ZERO, 0.01, "is back at the wall")
	check_near(mover.velocity, Vector3.ZERO, 0.01)


func test_an_area_changes_gravity_unless_told_not_to():
	var pulls := [Vector3.DOWN / 4, Vector3.UP, Vector3.RIGHT, Vector3.ZERO]
	await sweep({kind = WALKERS, pull = pulls, obeys = BOTH}, _area_gravity)


func _area_gravity(lane: Lane):
	var area := Area3D.new()
	var shape := BoxShape3D.new()
	shape.size = Vector3.ONE * 40
	Lane.add_shape(area, shape)
	area.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	area.gravity = 9.8 * lane.given.pull.length()
	area.gravity_direction = lane.given.pull.normalized()
	lane.add_child(area)
	var mover = lane.spawn(Vector3.ZERO, {area_gravity = lane.given.obeys})
	await lane.run(0.2)
	var before: Vector3 = mover.get_step_velocity()
	await lane.run(0.5)
	var pull: Vector3 = lane.given.pull if lane.given.obeys else Vector3.DOWN
	lane.near(mover.get_step_velocity() - before, pull * 10, 0.2, "speed gained")


func test_upward_gravity_lifts_a_resting_body():
	await sweep({kind = WALKERS}, _lifted)


func _lifted(lane: Lane):
	lane.ground()
	lane.spawn()
	await lane.run(0.6)
	var area := Area3D.new()
	Lane.add_shape(area, Lane.make_shape("box")).position.y = 1
	area.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	area.gravity_direction = Vector3.UP
	lane.add_child(area)
	lane.check((await lane.watch(0.7)).top > 1, "rises")


func test_every_number_works_at_both_ends_of_its_range():
	for kind in ALL:
		var sample := Lane.make_mover(kind)
		var cases := []
		for info in ClassDB.class_get_property_list(sample.get_class(), true):
			if info.hint == PROPERTY_HINT_RANGE and info.name != "gamepad":
				for end in 2:
					var value: float = info.hint_string.split_floats(",")[end]
					cases.append(
						{info.name: deg_to_rad(value) if "radians" in info.hint_string else value}
					)
		sample.free()
		check(cases.size() >= 18, "the settings were found")
		await sweep({kind = [kind], settings = cases}, _at_an_end)


## In a closed room, it neither gets out nor breaks, and covers no more than its speed allows.
func _at_an_end(lane: Lane):
	var is_huge: bool = (
		lane.given.settings.get("body_radius", 0) > 1
		or lane.given.settings.get("body_height", 0) > 2
	)
	var layer := 2 if is_huge else 1
	lane.ground(400 if is_huge else 60).collision_layer = layer
	if not is_huge:
		lane.wall(Vector3(4, 0, 0), Vector3.LEFT)
		lane.block(Vector3(60, 1, 60), Vector3.UP * 5)
	var mover = lane.spawn(
		Vector3.ZERO, lane.given.settings.merged({collision_layer = 0, collision_mask = layer})
	)
	mover.position.y = maxf(mover.body_height / 2, mover.body_radius)
	mover.move_direction = Vector3.RIGHT
	for turn in 4:
		mover.set("sprinting", turn == 1)
		mover.set("crouching", turn == 2)
		if mover.has_method("jump"):
			mover.jump()
		var top: float = mover.move_speed * (20 if turn else 1)
		lane.at_most((await lane.watch(0.3)).fastest, 1.02 * top + 0.01, "speed")
	lane.check(
		mover.position.y > 0 and (is_huge or mover.position.x < 4 and mover.position.y < 4.5),
		"at %s" % mover.position
	)
