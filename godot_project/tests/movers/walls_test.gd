extends CourseCase
## Walls, corners and seams, for all three movers.


func test_speed_is_the_throttle_on_any_heading():
	await sweep(
		{kind = ALL, mesh = BOTH, angle = [0, 45, 110, 200], throttle = [0.5, 1, 3]}, _speed
	)


func _speed(lane: Lane):
	lane.ground()
	var mover = lane.spawn()
	var direction := heading(lane.given.angle)
	var speed := 5.0 * minf(lane.given.throttle, 1)
	mover.move_direction = direction * lane.given.throttle
	await lane.run(0.2)
	var start := lane.feet()
	var seen := await lane.watch(1)
	lane.near(lane.feet() - start, direction * speed, 0.02 * speed, "way in a second")
	lane.near(seen.slowest, speed, 0.02 * speed, "speed after 0.2 s")
	lane.check(mover.is_walking(), "walks")
	mover.move_direction = Vector3.ZERO
	await lane.run(0.2)
	lane.at_most(await lane.run(0.2), 0.0001, "way after stopping")
	lane.check(not mover.is_walking(), "stands")


func test_slides_along_a_wall_at_the_projected_speed():
	await sweep(
		{kind = ALL, mesh = BOTH, shape = SHAPES, wall = [0, 37], off = [1, 30, 80]}, _slide
	)


func _slide(lane: Lane):
	lane.ground()
	var inward := heading(lane.given.wall)
	lane.wall(inward * 0.55, -inward)
	lane.spawn().move_direction = heading(lane.given.wall + lane.given.off)
	await lane.run(0.7)
	var seen := await lane.watch(1)
	var speed := 5 * sin(deg_to_rad(lane.given.off))
	lane.near(seen.slowest, speed, 0.02 * speed + 0.01, "slowest")
	lane.near(seen.fastest, speed, 0.02 * speed + 0.01, "fastest")
	lane.near(seen.top, seen.bottom, 0.003 * lane.slack, "height")
	if lane.given.shape != "box":
		lane.near(lane.feet().dot(inward), 0.55 - Lane.RADIUS, 0.005 * lane.slack, "gap")


func test_rests_in_corners_and_backs_out():
	var angles := [15, 30, 60, 90, 120, 165]
	await sweep({kind = ALL, mesh = BOTH, shape = SHAPES, angle = angles, skew = [0, 0.3]}, _corner)


func _corner(lane: Lane):
	lane.ground()
	var half: float = lane.given.angle / 2.0
	for side in [-1, 1]:
		lane.wall(Vector3(6, 0, 0), heading(side * (90 + half)), 24)
	var mover = lane.spawn(Vector3(0, 0, 0.1))
	mover.move_direction = heading(lane.given.skew * (90 - half))
	await lane.run(2.5)
	await _rests_and_backs_out(lane)


func test_rests_in_a_wedge_of_floor_and_ceiling():
	await sweep({kind = ALL, mesh = BOTH, shape = SHAPES, angle = [5, 20, 45]}, _wedge)


func _wedge(lane: Lane):
	lane.ground()
	var turn := Basis(Vector3.BACK, -deg_to_rad(lane.given.angle))
	lane.block(Vector3(20, 1, 20), Vector3(3, Lane.HEIGHT, 0) + turn.y * 0.5, turn)
	lane.spawn().move_direction = Vector3.RIGHT
	await lane.run(1.5)
	lane.near(lane.feet(), Vector3(2.75, 0, 0), 0.3, "place")
	lane.near(lane.feet().y, 0, 0.003 * lane.slack, "height")
	await _rests_and_backs_out(lane)


func _rests_and_backs_out(lane: Lane):
	lane.at_most(await lane.run(1), 0.005 * lane.slack, "motion in a second")
	lane.check(not lane.mover.is_walking(), "stands")
	var stuck := lane.feet()
	lane.mover.move_direction = Vector3.LEFT
	await lane.run(0.5)
	lane.check(stuck.x - lane.feet().x > 1.9, "backs out from %s to %s" % [stuck, lane.feet()])


func test_flush_boxes_do_not_slow_it():
	await sweep({kind = ALL, mesh = BOTH, shape = SHAPES, off = [0, 30]}, _seams)


func _seams(lane: Lane):
	for x in range(-1, 12):
		for cell in [Vector3(0, -1, -1), Vector3(0, -1, 0), Vector3(0, 0, -2), Vector3(0, 1, -2)]:
			lane.block(Vector3.ONE, cell + Vector3(x + 0.5, 0.5, 0.5))
	var start := Vector3(0, 0, -0.5 if lane.given.off else 0.0)
	lane.spawn(start, {facing = CharacterMover3D.FACING_FIXED}).move_direction = heading(
		lane.given.off
	)
	await lane.run(0.4)
	var seen := await lane.watch(1.5)
	var speed := 5 * cos(deg_to_rad(lane.given.off))
	lane.near(seen.slowest, speed, 0.02 * speed, "slowest")
	lane.near(seen.fastest, speed, 0.02 * speed, "fastest")
	lane.near(seen.top, seen.bottom, 0.003 * lane.slack, "height")
	lane.check(seen.airborne == 0, "stays grounded")


func test_a_thin_wall_stops_any_speed():
	await sweep({kind = ALL, mesh = BOTH, shape = SHAPES, part = [0.05, 0.37, 1]}, _thin_wall)


func _thin_wall(lane: Lane):
	lane.ground()
	lane.wall(Vector3(25, 0, 0), Vector3.LEFT, 20, 0.02)
	var speed: float = lane.given.part * (120 if lane.given.kind == "rigid" else 600)
	var settings := {move_speed = speed, acceleration = 100000, turn_rate = 0}
	lane.spawn(Vector3(25 - minf(speed / 3, 50), 0, 0), settings).move_direction = Vector3.RIGHT
	await lane.run(0.6)
	lane.near(lane.feet(), Vector3(25 - Lane.RADIUS, 0, 0), 0.005 * lane.slack, "place")


func test_leaves_a_wall_by_the_nearest_face():
	await sweep({kind = ALL, mesh = BOTH, shape = SHAPES}, _starts_inside)


func _starts_inside(lane: Lane):
	lane.ground()
	lane.wall(Vector3(Lane.RADIUS - 0.25, 0, 0), Vector3.LEFT)
	lane.spawn()
	await lane.run(0.5)
	lane.near(lane.feet(), Vector3(-0.25, 0, 0), 0.005 * lane.slack, "place")


func test_stays_ahead_of_a_moving_wall():
	await sweep({kind = ALL, speed = [0.5, 3], animatable = BOTH}, _moving_wall)


func _moving_wall(lane: Lane):
	lane.ground()
	var body = AnimatableBody3D.new() if lane.given.animatable else StaticBody3D.new()
	var wall := lane.block(Vector3(1, 3, 6), Vector3(-2, 1.5, 0), Basis(), body)
	lane.spawn()
	await lane.run(0.5)
	var step: float = lane.given.speed * lane.delta
	var deepest := 0.0
	for tick in roundi(3.0 / step):
		var face := wall.position.x + 0.5
		wall.position.x = -2 + step * (tick + 1)
		await ticks()
		deepest = maxf(deepest, face + Lane.RADIUS - lane.feet().x)
	lane.at_most(deepest, 0.005 * lane.slack, "depth in the wall")
	lane.check(lane.feet().x > 1.7, "was pushed")


func test_walls_block_when_they_are_one_mesh_with_the_floor():
	await sweep({kind = ALL, shape = SHAPES, sunk = [0, 0.05]}, _one_mesh)


func _one_mesh(lane: Lane):
	var shape := ConcavePolygonShape3D.new()
	var faces := Lane.box_faces(Vector3(20, 1, 20), Transform3D(Basis(), Vector3(0, -0.5, 0)))
	shape.set_faces(
		faces + Lane.box_faces(Vector3(1, 4, 20), Transform3D(Basis(), Vector3(3.5, 1, 0)))
	)
	var body := StaticBody3D.new()
	Lane.add_shape(body, shape)
	lane.add_child(body)
	lane.spawn(Vector3(0, -lane.given.sunk, 1), {turn_rate = 0}).move_direction = Vector3.RIGHT
	await lane.run(1.2)
	var height: float = -lane.given.sunk if lane.given.kind == "slider" else 0.0
	lane.near(lane.feet(), Vector3(3 - Lane.RADIUS, height, 1), 0.005 * lane.slack, "place")


func test_does_not_move_at_rest():
	await sweep({kind = ALL, mesh = BOTH, far = [0, 5000], pressing = BOTH}, _rest)


func _rest(lane: Lane):
	lane.position += Vector3(1, 0, -1) * lane.given.far
	lane.ground()
	lane.wall(Vector3(0.5, 0, 0), Vector3.LEFT)
	lane.spawn(Vector3(0, 0.01, 0)).move_direction = Vector3.RIGHT * int(lane.given.pressing)
	await lane.run(1)
	lane.at_most(await lane.run(2), 1e-5, "motion")
