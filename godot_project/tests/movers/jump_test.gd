extends CourseCase
## Jumps, falls, crouching and knockback, for both walkers.


func test_the_apex_is_the_jump_height():
	await sweep(
		{kind = WALKERS, mesh = BOTH, height = [0.5, 1, 4], running = BOTH, mass = [1, 70]}, _apex
	)


func _apex(lane: Lane):
	lane.ground()
	var mover = lane.spawn(Vector3.ZERO, {jump_height = lane.given.height, mass = lane.given.mass})
	mover.move_direction = Vector3.RIGHT * int(lane.given.running)
	await lane.run(0.5)
	mover.jump()
	await ticks()
	lane.check(not mover.is_grounded() and lane.feet().y > 0, "airborne on that tick")
	lane.check(mover.get_state() == mover.STATE_RISING, "rises")
	var seen := await lane.watch(3, mover.is_grounded)
	lane.near(seen.top, lane.given.height, 0.02 * lane.given.height, "apex")
	lane.near(seen.time, 2 * sqrt(lane.given.height / 10.0), 1.5 * lane.delta, "time")
	lane.near(seen.slowest, 5.0 * int(lane.given.running), 0.1, "speed")
	lane.check(lane.signals.values() == [1, 1, 1, 0], str(lane.signals))


func test_a_ceiling_ends_the_rise():
	await sweep({kind = WALKERS, mesh = BOTH, shape = SHAPES}, _ceiling)


func _ceiling(lane: Lane):
	lane.ground()
	lane.block(Vector3(9, 1, 9), Vector3(0, Lane.HEIGHT + 0.8, 0))
	var mover = lane.spawn()
	await lane.run(0.2)
	mover.jump()
	await ticks()
	var seen := await lane.watch(1, mover.is_grounded)
	lane.near(seen.top, 0.3, 0.005 * lane.slack, "top")
	lane.at_most(seen.time, 0.052 + sqrt(0.03) + lane.delta, "time in the air")


func test_coyote_time():
	await sweep({kind = WALKERS, late = [0.1, 0.25]}, _coyote)


func _coyote(lane: Lane):
	lane.ground(2)
	var mover = lane.spawn()
	mover.move_direction = Vector3.RIGHT
	await mover.left_ground
	await lane.run(lane.given.late)
	for attempt in 3:
		mover.jump()
		await ticks()
	await lane.run(0.5)
	lane.check(lane.signals.jumped == int(lane.given.late < 0.15), str(lane.signals))


func test_the_jump_buffer():
	await sweep({kind = WALKERS, early = [0.1, 0.25]}, _buffer)


func _buffer(lane: Lane):
	lane.ground()
	var mover = lane.spawn(Vector3.UP * 2.5)
	await lane.run(0.5 - lane.given.early)
	mover.jump()
	await lane.run(2)
	lane.check(lane.signals.jumped == int(lane.given.early < 0.15), str(lane.signals))


func test_early_release_and_air_jumps():
	await sweep({kind = WALKERS}, _variants)


func _variants(lane: Lane):
	lane.ground()
	var mover = lane.spawn(Vector3.ZERO, {air_jumps = 1})
	await lane.run(0.2)
	mover.jump()
	mover.release_jump()
	lane.near((await lane.watch(1)).top, 0.25, 0.005, "released at once")
	mover.jump()
	await lane.run(1 / 3.0)
	var first := lane.feet().y
	mover.jump()
	await lane.run(0.2)
	mover.jump()
	lane.near((await lane.watch(1.5)).top, first + 1, 0.02, "double jump")
	lane.check(lane.signals.jumped == 3, "no third jump in the air")


func test_a_fall_ends_at_the_terminal_speed():
	await sweep({kind = WALKERS}, _terminal)


func _terminal(lane: Lane):
	var mover = lane.spawn(Vector3.ZERO, {terminal_speed = 8})
	await lane.run(0.5)
	lane.near(await lane.run(1), 8, 0.01, "fall in a second")
	lane.near(mover.get_air_time(), 1.5, 0.01, "air time")
	lane.check(mover.get_state() == mover.STATE_FALLING, "falls")


func test_falls_freely_while_pressing_into_a_wall():
	await sweep({kind = WALKERS, mesh = BOTH, shape = SHAPES}, _wall_fall)


func _wall_fall(lane: Lane):
	lane.block(Vector3(1, 30, 9), Vector3(1, -10, 0))
	lane.spawn().move_direction = Vector3.RIGHT
	await lane.run(1)
	lane.near(lane.feet().y, -10, 0.05, "fall")
	lane.check(lane.mover.get_contacts().size() == 1, "presses")


func test_knockback_fades_and_is_not_capped():
	await sweep({kind = WALKERS, mass = [1, 70]}, _knockback)


func _knockback(lane: Lane):
	lane.ground()
	var mover = lane.spawn(Vector3.ZERO, {mass = lane.given.mass})
	await lane.run(0.2)
	mover.add_knockback(Vector3.RIGHT * 30)
	var speeds := []
	await lane.run(1.5, func(moved): speeds.append(moved.x / lane.delta))
	lane.check(speeds[0] > 25 and speeds[roundi(0.2 * rate)] > 8, "is not capped: %s" % speeds[0])
	lane.check(
		range(1, speeds.size()).all(func(i): return speeds[i] <= speeds[i - 1] + 0.01), "fades"
	)
	lane.near(speeds[-1], 0, 0.001, "ends")
	lane.near(lane.feet().x, 5.86, 0.02 * 5.86, "distance")


func test_a_launch_follows_its_arc():
	await sweep({kind = WALKERS}, _launch)


func _launch(lane: Lane):
	lane.ground()
	var mover = lane.spawn()
	await lane.run(0.2)
	mover.launch(Vector3(8, 10, 0))
	await ticks()
	var seen := await lane.watch(2, mover.is_grounded)
	lane.near(seen.top, 2.5, 0.02, "apex")
	lane.near(lane.feet().x, 8, 8.5 * lane.delta, "range")


func test_sprints_and_crouches():
	await sweep({kind = WALKERS}, _paces)


func _paces(lane: Lane):
	lane.ground()
	var mover = lane.spawn()
	mover.move_direction = Vector3.RIGHT
	for pace in [
		["sprinting", 8, mover.STATE_SPRINTING], ["crouching", 2.5, mover.STATE_CROUCHING]
	]:
		mover.set(pace[0], true)
		await lane.run(0.3)
		lane.near(await lane.run(0.5) * 2, pace[1], 0.02 * pace[1], pace[0])
		lane.check(mover.get_state() == pace[2], "state")


func test_stays_down_under_a_beam():
	await sweep({kind = WALKERS, mesh = BOTH, shape = SHAPES, thickness = [0.05, 2]}, _beam)


func _beam(lane: Lane):
	lane.ground()
	lane.block(Vector3(2, lane.given.thickness, 9), Vector3(2, 1.2 + lane.given.thickness / 2, 0))
	var mover = lane.spawn(Vector3.ZERO, {turn_rate = 0})
	var shape: Shape3D = mover.get_child(0).shape
	mover.move_direction = Vector3.RIGHT
	await lane.run(0.5)
	lane.at_most(lane.feet().x, 1, "blocked while standing")
	mover.crouching = true
	await lane.run(0.5)
	mover.crouching = false
	mover.move_direction = Vector3.ZERO
	await lane.run(0.5)
	lane.check(mover.is_crouched() and lane.feet().x > 1.5, "down at %s" % lane.feet())
	lane.near(lane.feet().y, 0, 0.002 * lane.slack, "feet")
	lane.check(not _is_hit_at(lane, 1.15) and _is_hit_at(lane, 0.9), "others meet the low shape")
	lane.near(shape.get_debug_mesh().get_aabb().size.y, Lane.HEIGHT, 0.001, "the resource")
	mover.move_direction = Vector3.RIGHT
	await lane.run(1)
	mover.move_direction = Vector3.ZERO
	await lane.run(0.3)
	lane.check(not mover.is_crouched() and _is_hit_at(lane, 1.6), "stands again")


func _is_hit_at(lane: Lane, height: float) -> bool:
	var query := PhysicsPointQueryParameters3D.new()
	query.position = lane.position + lane.feet() + Vector3.UP * height
	var found := lane.get_world_3d().direct_space_state.intersect_point(query)
	return found.any(func(hit): return hit.collider == lane.mover)
