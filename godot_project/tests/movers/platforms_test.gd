extends CourseCase
## Moving floors and loose bodies.

## Each gives a platform's transform at a time.
var _courses := {
	slide = func(t): return Transform3D(Basis(), Vector3(sin(t) * 6, 0, t)),
	lift = func(t): return Transform3D(Basis(), Vector3(0, sin(t * 2) * 3, 0)),
	spin = func(t): return Transform3D(Basis(Vector3.UP, t * TAU), Vector3.ZERO),
	slow = func(t): return Transform3D(Basis(Vector3.UP, t * 0.1), Vector3.ZERO),
}


func _platform(lane: Lane, course: Callable) -> AnimatableBody3D:
	var platform := AnimatableBody3D.new()
	var shape := BoxShape3D.new()
	shape.size = Vector3(20, 1, 20)
	Lane.add_shape(platform, shape, Transform3D(Basis(), Vector3.DOWN * 0.5))
	lane.add_child(platform)
	var clock := [-0.2]
	var drive := func():
		clock[0] += lane.delta
		platform.transform = course.call(maxf(clock[0], 0))
	get_tree().physics_frame.connect(drive)
	platform.tree_exiting.connect(get_tree().physics_frame.disconnect.bind(drive))
	return platform


func test_rides_a_platform_without_drift():
	await sweep({kind = WALKERS, course = _courses.keys(), shape = SHAPES}, _ride)


func _ride(lane: Lane):
	var platform := _platform(lane, _courses[lane.given.course])
	var mover = lane.spawn(Vector3(9, 0, 0))
	await lane.run(0.5)
	var start := await _as_drawn_on(platform, mover)
	var seen := await lane.watch(10)
	var end := await _as_drawn_on(platform, mover)
	lane.near(end.origin, start.origin, 0.02 * lane.slack, "drift")
	lane.near(end.basis.x, start.basis.x, 0.01, "turns with it")
	lane.check(seen.airborne == 0, "%d ticks in the air" % seen.airborne)
	lane.check(not mover.is_walking() and mover.get_speed() < 0.01, "stands, for its animation")


func _as_drawn_on(platform: Node3D, mover: Node3D) -> Transform3D:
	await frames()
	var relative := platform.transform.inverse() * mover.transform
	await ticks()
	return relative


func test_keeps_the_platforms_speed_on_leaving():
	await sweep({kind = WALKERS, way = ["jump", "walk"], belt = BOTH}, _leave)


func _leave(lane: Lane):
	if lane.given.belt:
		lane.ground(20).constant_linear_velocity = Vector3(4, 0, 0)
	else:
		_platform(lane, func(t): return Transform3D(Basis(), Vector3(4 * t, 0, 0)))
	var mover = lane.spawn(Vector3(-5, 0, 9))
	await lane.run(0.5)
	var start := lane.feet()
	await lane.run(0.5)
	lane.near(lane.feet() - start, Vector3(2, 0, 0), 0.02, "is carried")
	if lane.given.way == "jump":
		mover.jump()
	else:
		mover.move_direction = Vector3.BACK
	var carried := func(moved): lane.near(moved.x / lane.delta, 4, 0.08, "speed along the platform")
	await lane.run(1.2, carried)
	lane.check(lane.signals.left_ground == 1, "left it")


func test_a_wall_stops_a_rider():
	await sweep({kind = WALKERS, speed = [2, 40]}, _scraped)


func _scraped(lane: Lane):
	lane.ground().constant_linear_velocity = Vector3.RIGHT * lane.given.speed
	lane.wall(Vector3(1, 0, 0), Vector3.LEFT, 9, 0.02)
	lane.spawn()
	await lane.run(1)
	lane.near(lane.feet(), Vector3(1 - Lane.RADIUS, 0, 0), 0.005 * lane.slack, "place")
	lane.at_most(await lane.run(0.5), 0.005 * lane.slack, "motion")


func test_pushes_crates_by_their_mass():
	await sweep({kind = WALKERS, crate = [1, 10, 500], size = [0.6, 1.0], shape = SHAPES}, _push)


func _push(lane: Lane):
	lane.ground()
	var size: float = lane.given.size
	var crate := lane.crate(lane.given.crate, Vector3(2, size / 2, 0), size)
	lane.spawn(Vector3.ZERO, {turn_rate = 0}).move_direction = Vector3.RIGHT
	var peak := [0.0, 0.0]
	await lane.run(
		1.5,
		func(_moved):
			peak[0] = maxf(peak[0], crate.linear_velocity.length())
			peak[1] = maxf(peak[1], crate.position.y - size / 2)
	)
	lane.at_most(peak[0], 5.5, "the crate's speed")
	lane.at_most(peak[1], 0.25 * size, "the crate's rise")
	if lane.given.crate == 500:
		lane.near(crate.position.x, 2, 0.02, "the crate stays")
	else:
		lane.check(crate.position.x > 4, "the crate is pushed to %s" % crate.position)


func test_stands_on_a_crate_and_walks_off():
	await sweep(
		{kind = WALKERS, crate = [1, 10, 500], size = [0.3, 1.0], shape = SHAPES}, _stand_on
	)


func _stand_on(lane: Lane):
	lane.ground()
	var size: float = lane.given.size
	var crate := lane.crate(lane.given.crate, Vector3(0, size / 2, 0), size)
	var mover = lane.spawn(Vector3(0.05, size + 0.5, 0))
	await lane.run(1.5)
	lane.near(lane.feet(), Vector3(0.05, size, 0), 0.02 * lane.slack, "stands on it")
	lane.check(mover.is_grounded(), "grounded")
	mover.move_direction = Vector3.RIGHT
	var seen := await lane.watch(1)
	lane.at_most(seen.fastest, 5.2, "speed")
	lane.at_most(seen.top, size + 0.02 * lane.slack, "height")
	lane.near(crate.position, Vector3(0, size / 2, 0), 0.05, "the crate stays")
