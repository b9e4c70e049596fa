extends CourseCase
## Places and bodies that have stopped, thrown or swallowed a mover.


func _animated(lane: Lane, size: Vector3, centre: Vector3) -> AnimatableBody3D:
	return lane.block(size, centre, Basis(), AnimatableBody3D.new())


func _mesh(lane: Lane, faces: Array):
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(PackedVector3Array(faces))
	var body := StaticBody3D.new()
	Lane.add_shape(body, shape)
	lane.add_child(body)


func test_grazes_a_heavy_crate():
	await sweep({kind = ALL, graze = [0.005, 0.02, 0.1], speed = [2, 5]}, _graze)


func _graze(lane: Lane):
	lane.ground()
	lane.crate(1000, Vector3(0, 0.5, 0))
	lane.spawn(Vector3(2, 0, 0.85 - lane.given.graze), {move_speed = lane.given.speed})
	lane.mover.move_direction = Vector3.LEFT
	await lane.run(5.0 / lane.given.speed)
	lane.at_most(lane.feet().x, -2.4, "gets past")


func test_walks_down_a_gully():
	await sweep({kind = WALKERS, off = [195, 210, 225, 240]}, _gully)


func _gully(lane: Lane):
	var low := Vector3(3, 0.2, 3)
	_mesh(lane, [Vector3.ZERO, Vector3(3, 2.3, 0), low, Vector3.ZERO, low, Vector3(0, 1.9, 3)])
	var mover = lane.spawn(Vector3(0.8, 0.8, 1))
	await lane.run(0.7)
	var start := lane.feet()
	mover.move_direction = Vector3.BACK.rotated(Vector3.UP, deg_to_rad(lane.given.off))
	await lane.run(1)
	lane.check((lane.feet() - start).dot(mover.move_direction) > 3, "ends at %s" % lane.feet())


func test_slides_down_a_steep_slope_as_gravity_says():
	await sweep({kind = WALKERS, mesh = BOTH, angle = [50, 70], presses = BOTH}, _steep_slide)


func _steep_slide(lane: Lane):
	var slope := deg_to_rad(lane.given.angle)
	lane.ramp(Vector3(-cos(slope), -sin(slope), 0) * 12, lane.given.angle, 15)
	var mover = lane.spawn(Vector3(0, Lane.RADIUS / cos(slope) - Lane.RADIUS + 0.005, 0))
	mover.move_direction = Vector3.RIGHT * int(lane.given.presses)
	await lane.run(1)
	var along := 20 * sin(slope)
	lane.near(mover.get_step_velocity().length(), along, 0.02 * along + along * lane.delta, "speed")
	mover.move_direction = Vector3.ZERO
	await lane.watch(1, func(): return mover.get_state() == mover.STATE_FALLING)
	await lane.run(0.3)
	lane.at_most(mover.get_step_velocity().x, -along * cos(slope), "keeps its sideways speed")


func test_a_running_jump_clears_a_slope():
	await sweep({kind = WALKERS, mesh = BOTH}, _uphill_jump)


func _uphill_jump(lane: Lane):
	lane.ground()
	lane.ramp(Vector3(1, 0, 0), 40)
	var mover = lane.spawn(Vector3.ZERO, {move_speed = 8, move_direction = Vector3.RIGHT})
	await lane.run(0.5)
	var over := func(): return lane.feet().y - (lane.feet().x - 1) * tan(deg_to_rad(40))
	var heights := [over.call()]
	mover.jump()
	await lane.run(0.6, func(_moved): heights.append(over.call()))
	lane.check(heights.max() - heights[0] > 0.15, "clears it by %f" % (heights.max() - heights[0]))


func test_a_jump_on_a_moving_lift_is_relative_to_it():
	await sweep({kind = WALKERS, speed = [-12.0, -3.0, 3.0, 8.0]}, _lift_jump)


func _lift_jump(lane: Lane):
	var lift := _animated(lane, Vector3(9, 1, 9), Vector3.DOWN / 2)
	var mover = lane.spawn()
	var landings := []
	await lane.run(0.2)
	mover.landed.connect(landings.append)
	var top := -INF
	for tick in roundi(1.4 * rate):
		lift.position.y += lane.given.speed * lane.delta
		if tick == rate / 2:
			mover.jump()
		await ticks()
		# The character is drawn a tick behind its platform's node.
		top = maxf(top, lane.feet().y - lift.position.y - 0.5) if tick > rate / 2 else -INF
	var lag: float = -lane.given.speed * lane.delta if mover is CharacterMover3D else 0.0
	lane.near(top, 1 + lag, 0.03, "over the deck")
	if lane.check(landings.size() == 1, "landings %s" % [landings]):
		lane.near(landings[0], sqrt(40), 0.1 + 20 * lane.delta, "fall speed")


func test_a_floor_that_is_taken_away_gives_a_plain_fall():
	await sweep({kind = WALKERS, way = ["parked", "trapdoor"]}, _taken_away)


func _taken_away(lane: Lane):
	var floor_body := lane.block(Vector3(4, 1, 4), Vector3.DOWN / 2)
	lane.spawn(Vector3(1.5, 0, 0))
	await lane.run(0.5)
	if lane.given.way == "parked":
		floor_body.position.y -= 1000
	else:
		floor_body.rotation.z = -1.2
	await lane.run(0.2)
	lane.near(lane.feet(), Vector3(1.5, -0.35, 0), 0.2, "place")


func test_stays_on_a_platform_that_is_put_back():
	await sweep({kind = WALKERS, way = ["loop", "checkpoint", "shift"]}, _put_back)


func _put_back(lane: Lane):
	var deck := _animated(lane, Vector3(3, 0.2, 3), Vector3.DOWN * 0.1)
	var mover = lane.spawn()
	await lane.run(0.3)
	var saved: String = mover.save_state()
	for tick in rate * (0 if lane.given.way == "shift" else 3):
		deck.position.x = fmod(tick * 3 * lane.delta, 6.0 if lane.given.way == "loop" else 99.0)
		await ticks()
	if lane.given.way == "checkpoint":
		deck.position.x = 0
		mover.load_state(saved)
	elif lane.given.way == "shift":
		deck.position.z += 1000
		mover.position.z += 1000
	await lane.run(0.5)
	lane.near(lane.feet(), deck.position + Vector3.UP * 0.1, 0.01, "place")


func test_a_fast_body_shoves_a_resting_mover():
	await sweep({kind = KINEMATIC, speed = [0.3, 0.5, 0.66], phase = range(5)}, _car)


## The speed is in metres a tick.
func _car(lane: Lane):
	lane.ground()
	var car := _animated(lane, Vector3(1, 2, 6), Vector3(-8 - lane.given.phase * 0.07, 1, 0))
	lane.spawn()
	await ticks(rate + lane.given.phase)
	while car.position.x < 8:
		car.position.x += lane.given.speed
		await ticks()
	await ticks(2)
	lane.check(lane.feet().x > car.position.x + 0.8, "is left at %s" % lane.feet())


func test_is_not_carried_off_by_a_round_prop():
	var axes := {kind = WALKERS, form = ["ball", "log"], radius = [0.05, 0.2, 0.5], mass = [1, 20]}
	await sweep(axes.merged({off = [0.02, 0.1]}), _prop)


func _prop(lane: Lane):
	lane.ground()
	var prop := RigidBody3D.new()
	var shape: Shape3D = SphereShape3D.new() if lane.given.form == "ball" else CylinderShape3D.new()
	shape.radius = lane.given.radius
	Lane.add_shape(prop, shape, Transform3D(Basis(Vector3.RIGHT, PI / 2)))
	prop.mass = lane.given.mass
	prop.position.y = shape.radius
	lane.add_child(prop)
	lane.spawn(Vector3(lane.given.off, 2 * shape.radius + 0.05, 0))
	await lane.run(5)
	lane.at_most(lane.feet().slide(Vector3.UP).length(), 1, "is carried")


func test_a_door_does_not_push_it_through_a_wall():
	await sweep({kind = ALL, mesh = BOTH, turns = [0.25, 1.0]}, _door)


func _door(lane: Lane):
	lane.ground()
	lane.wall(Vector3.ZERO, Vector3.RIGHT, 20, 0.2)
	lane.wall(Vector3.ZERO, Vector3.BACK, 20, 0.2)
	var door := AnimatableBody3D.new()
	var leaf := BoxShape3D.new()
	leaf.size = Vector3(1, 2, 0.1)
	Lane.add_shape(door, leaf, Transform3D(Basis(), Vector3(0.5, 1, 0)))
	door.position = Vector3(0.05, 0, 1.1)
	lane.add_child(door)
	lane.spawn(Vector3(0.5, 0, 0.55))
	await lane.run(0.2)
	for tick in 2 * rate:
		door.rotation.y = minf(tick * lane.delta * lane.given.turns * TAU, PI / 2)
		await ticks()
		if not lane.check(lane.feet().x > 0.1 and lane.feet().z > 0.1, "is at %s" % lane.feet()):
			return
	lane.at_most(lane.feet().length(), 4, "is thrown")


func test_a_lift_crushes_it_and_says_so():
	await sweep({kind = WALKERS, mesh = BOTH, speed = [0.5, 3.0], thickness = [0.2, 2.0]}, _crush)


func _crush(lane: Lane):
	lane.ground()
	var half: float = lane.given.thickness / 2
	var lift := _animated(lane, Vector3(6, 2 * half, 6), Vector3.UP * (2 + half))
	var mover = lane.spawn()
	var crushers := []
	mover.crushed.connect(crushers.append)
	var lowest := 0.0
	for tick in 4 * rate:
		lift.position.y = maxf(lift.position.y - lane.given.speed * lane.delta, 0.3 + half)
		await ticks()
		lowest = minf(lowest, lane.feet().y)
	lane.check(not crushers.is_empty() and crushers[0] == lift, "crushed by %s" % [crushers])
	lane.at_most(-lowest, 0.35, "sinks into the floor")
	lane.near(lane.feet().y, 0, 0.35, "stays under the lift")


func test_walks_through_a_mesh_from_behind():
	await sweep({kind = ALL, off = [0, 30, 70], speed = [1, 5, 10]}, _back_face)


func _back_face(lane: Lane):
	lane.ground()
	var wall := StaticBody3D.new()
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces([Vector3(0, -5, -30), Vector3(0, -5, 30), Vector3(0, 30, 0)])
	Lane.add_shape(wall, shape)
	lane.add_child(wall)
	var mover = lane.spawn(Vector3.LEFT * 0.5, {move_speed = lane.given.speed})
	mover.move_direction = heading(lane.given.off)
	await lane.run(3.5 / lane.given.speed + 0.2)
	lane.check(lane.feet().x > 0.5, "stops at %s" % lane.feet())
	mover.move_direction = Vector3.LEFT
	await lane.run(5.0 / lane.given.speed + 1)
	lane.near(lane.feet().x, Lane.RADIUS, 0.01, "the front still blocks")


func test_slivers_do_not_throw_it():
	await sweep({kind = WALKERS, z = range(4, 12)}, _sliver)


func _sliver(lane: Lane):
	var a := Vector3(3, 0, 0)
	var b := Vector3(-4.5, 0, 0)
	_mesh(
		lane,
		[a, Vector3(-3.4, -1.05, 2.35), b, a, a, b, a, b, b, a, b, Vector3(-1.15, 0.365, -1.5)]
	)
	await ticks(2)
	lane.spawn(Vector3(-2.9, 1, 0.3 + lane.given.z * 0.02)).move_direction = Vector3(
		0.931, 0, -0.363
	)
	lane.at_most((await lane.watch(0.45)).fastest, 6, "speed")


func test_movers_on_one_spot_are_not_launched():
	await sweep({kind = ALL, count = [2, 5], shape = ["capsule", "cylinder"]}, _one_spot)


func _one_spot(lane: Lane):
	lane.ground()
	var movers := range(lane.given.count).map(func(_index): return lane.spawn())
	var farthest := [0.0]
	var watch := func(_moved):
		for mover in movers:
			farthest[0] = maxf(farthest[0], mover.position.length())
	await lane.run(3, watch)
	lane.at_most(farthest[0], 2 * lane.given.count, "distance")


func test_a_stack_is_not_launched_by_a_jump():
	await sweep({kind = WALKERS, shape = ["cylinder"]}, _stack)


func _stack(lane: Lane):
	lane.ground()
	var movers := range(10).map(func(index): return lane.spawn(Vector3.UP * 1.82 * index))
	await lane.run(1.5)
	movers[0].jump()
	lane.at_most((await lane.watch(3)).top, 9 * 1.82 + 1.5, "the top one's height")
