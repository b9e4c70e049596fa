extends CourseCase
## Floors, slopes and ledges, for both walkers.


func test_lands_once_with_its_feet_on_the_floor():
	await sweep(
		{kind = WALKERS, mesh = BOTH, shape = SHAPES + ["sphere"], drop = [0.3, 2, 15]}, _drop
	)


func _drop(lane: Lane):
	var ground := lane.ground()
	var mover = lane.spawn(Vector3.UP * lane.given.drop)
	var speeds := []
	mover.landed.connect(speeds.append)
	var seen := await lane.watch(2)
	lane.near(lane.feet(), Vector3.ZERO, 0.002 * lane.slack, "feet")
	lane.near(seen.bottom, 0, 0.002 * lane.slack, "lowest")
	lane.check(mover.is_grounded() and mover.get_ground_collider() == ground, "grounded")
	lane.near(mover.get_ground_normal(), Vector3.UP, 0.001, "normal")
	if lane.check(speeds.size() == 1, "landed %s" % [speeds]):
		lane.near(speeds[0], sqrt(40 * lane.given.drop), 20 * lane.delta + 0.01, "fall speed")


func test_a_body_placed_with_its_middle_on_the_floor_stands_up():
	await sweep({kind = WALKERS, mesh = BOTH, shape = SHAPES}, _buried)


func _buried(lane: Lane):
	lane.block(Vector3(10, 0.1, 10), Vector3(0, -0.05, 0))
	lane.spawn(Vector3.DOWN * Lane.HEIGHT / 2)
	await lane.run(0.5)
	lane.near(lane.feet(), Vector3.ZERO, 0.002 * lane.slack, "feet")


func test_stands_up_in_a_floor_that_gets_its_collision_late():
	await sweep({kind = WALKERS, shape = SHAPES, late = [0, 1]}, _late_floor)


func _late_floor(lane: Lane):
	lane.spawn(Vector3.DOWN * Lane.HEIGHT / 2)
	await ticks(lane.given.late)
	var slab := CSGBox3D.new()
	slab.size = Vector3(10, 1, 10)
	slab.position.y = -0.5
	slab.use_collision = true
	lane.add_child(slab)
	await lane.run(0.5)
	lane.near(lane.feet().y, 0, 0.002, "feet")
	lane.check(lane.mover.is_grounded(), "grounded")


func test_stands_still_on_a_slope():
	await sweep({kind = WALKERS, mesh = BOTH, shape = SHAPES, angle = [5, 30, 45]}, _stand)


func _stand(lane: Lane):
	lane.ramp(Vector3.ZERO, lane.given.angle)
	var mover = lane.spawn(Vector3(5, 5 * tan(deg_to_rad(lane.given.angle)) + 1, 0))
	await lane.run(1)
	lane.near(lane.feet().x, 5, 0.005 * lane.slack, "lands straight")
	lane.at_most(await lane.run(5), 0.002 * lane.slack, "creep")
	lane.check(mover.is_grounded(), "grounded")
	lane.near(
		mover.get_ground_normal().angle_to(Vector3.UP), deg_to_rad(lane.given.angle), 0.01, "slope"
	)


func test_stays_grounded_over_a_crest():
	await sweep(
		{kind = WALKERS, mesh = BOTH, shape = SHAPES, top = [0, 3], speed = [3, 10]}, _crest
	)


func _crest(lane: Lane):
	lane.ground()
	var top: float = lane.given.top
	lane.ramp(Vector3(2, 0, 0), 45, 4 * sqrt(2))
	lane.ramp(Vector3(6 + top, 4, 0), -45, 4 * sqrt(2))
	if top > 0:
		lane.block(Vector3(top, 1, 20), Vector3(6 + top / 2, 3.5, 0))
	var mover = lane.spawn(Vector3(-1, 0, 0), {move_speed = lane.given.speed, turn_rate = 0})
	mover.move_direction = Vector3.RIGHT
	await lane.run(0.25)
	var seen := await lane.watch(6, func(): return lane.feet().x > 12 + top)
	lane.check(seen.airborne == 0, "%d ticks in the air" % seen.airborne)
	lane.near(seen.fastest, lane.given.speed, 0.02 * lane.given.speed, "fastest")
	lane.near(seen.slowest, lane.given.speed, 0.02 * lane.given.speed, "slowest")
	lane.at_most(seen.top, 4 + 0.02 * lane.slack, "top")
	lane.near(lane.feet().y, 0, 0.002 * lane.slack, "ends on the floor")


func test_a_steep_slope_cannot_be_climbed():
	await sweep(
		{kind = WALKERS, mesh = BOTH, shape = SHAPES, angle = [48, 60, 80], off = [0, 40]}, _steep
	)


func _steep(lane: Lane):
	lane.ground()
	lane.ramp(Vector3(1, 0, 0), lane.given.angle)
	var mover = lane.spawn(Vector3(0, 0, 8))
	mover.move_direction = heading(lane.given.off)
	var seen := await lane.watch(1.5)
	lane.check(seen.airborne == 0, "%d ticks in the air" % seen.airborne)
	lane.at_most(seen.top, 0.005 * lane.slack, "height by walking")
	var highest := [0.0]
	mover.jump()
	await lane.run(
		3,
		func(_moved):
			mover.jump()
			highest[0] = maxf(highest[0], lane.feet().y)
	)
	lane.near(highest[0], 1, 0.02, "height by jumping")


func test_slides_down_a_steep_slope_and_stands_in_a_trough():
	await sweep({kind = WALKERS, mesh = BOTH, shape = SHAPES, trough = BOTH}, _slide_down)


func _slide_down(lane: Lane):
	lane.ramp(Vector3.ZERO, 60)
	if lane.given.trough:
		lane.ramp(-Vector3.RIGHT.rotated(Vector3.BACK, -PI / 3) * 10, -60, 10)
	else:
		lane.ground()
	var mover = lane.spawn(Vector3(3, 6.2, 0), {facing = CharacterMover3D.FACING_FIXED})
	await lane.run(0.45)
	lane.check(mover.get_state() == mover.STATE_SLIDING, "slides, not %d" % mover.get_state())
	await lane.run(1.5)
	lane.at_most(await lane.run(0.5), 0.005 * lane.slack, "rests")
	lane.check(mover.is_grounded() and lane.signals.landed == 1, "grounded: %s" % lane.signals)
	lane.at_most(lane.feet().y, 0.65, "at the bottom")
	mover.move_direction = Vector3.BACK
	var seen := await lane.watch(1)
	lane.check(lane.feet().z > 4 and seen.airborne == 0, "walks along: %s" % seen)


func test_stands_over_a_crack_and_just_past_a_ledge():
	await sweep({kind = WALKERS, mesh = BOTH, shape = SHAPES, crack = BOTH, dropped = BOTH}, _ledge)


func _ledge(lane: Lane):
	lane.block(Vector3(4, 4, 4), Vector3(-2.1, -2, 0))
	if lane.given.crack:
		lane.block(Vector3(4, 4, 4), Vector3(2.1, -2, 0))
	var mover = lane.spawn(Vector3(0, 0.5, 0) if lane.given.dropped else Vector3(-1, 0, 0))
	if not lane.given.dropped:
		mover.move_direction = Vector3.RIGHT * 0.1
		await lane.watch(3, func(): return lane.feet().x >= -0.01)
		mover.move_direction = Vector3.ZERO
	await lane.run(0.5)
	var seen := await lane.watch(1)
	lane.check(seen.airborne == 0 and seen.fastest == 0, "stands: %s" % seen)
	# A capsule that comes from above hangs on the edge by its round end.
	lane.near(lane.feet(), Vector3.ZERO, 0.03 if lane.given.dropped else 0.02, "place")
	lane.near(mover.get_local_velocity(), Vector3.ZERO, 0.001, "velocity")
	mover.jump()
	lane.near((await lane.watch(0.5)).top, seen.top + 1, 0.02, "jump")


func test_walks_round_a_small_planet():
	await sweep({kind = ["character"], shape = SHAPES, speed = [2, 8]}, _planet)


func _planet(lane: Lane):
	var planet := StaticBody3D.new()
	var ball := SphereShape3D.new()
	ball.radius = 4
	Lane.add_shape(planet, ball)
	lane.add_child(planet)
	var mover = lane.spawn(Vector3.UP * 4, {move_speed = lane.given.speed})
	var steer := func(_moved):
		mover.up_direction = mover.position.normalized()
		mover.move_direction = mover.up_direction.cross(Vector3.BACK)
		lane.near(mover.position.length(), 4 + Lane.HEIGHT / 2, 0.02, "height")
	var lap: float = TAU * 4.9 / lane.given.speed
	await lane.run(lap / 2, steer)
	lane.check(mover.position.y < -4 and mover.basis.y.y < -0.8, "is underneath")
	await lane.run(lap / 2, steer)
	lane.check(mover.position.y > 4 and lane.signals.left_ground == 0, "went round, grounded")
