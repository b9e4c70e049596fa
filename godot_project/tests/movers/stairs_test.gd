extends CourseCase
## Steps that are climbed, and those that are not.

const COUNT = 6


func test_walks_up_and_down_stairs():
	var flights := [Vector2(0.3, 0.17), Vector2(0.2, 0.35), Vector2(0.6, 0.35)]
	var axes := {kind = WALKERS, mesh = BOTH, flight = flights, speed = [2.0, 10.0], off = [0, 60]}
	await sweep(axes.merged({shape = SHAPES}), _stairs)


func test_creeps_up_and_down_stairs():
	await sweep(
		{kind = WALKERS, mesh = BOTH, flight = [Vector2(0.2, 0.3)], speed = [0.5], off = [0, 30]},
		_stairs
	)


func test_takes_other_stairs_at_other_sizes():
	var flights := [Vector2(0.2, 0.08), Vector2(0.28, 0.25), Vector2(0.2, 0.35)]
	var axes := {kind = WALKERS, mesh = BOTH, radius = [0.2, 0.5], flight = flights}
	await sweep(
		axes.merged({treads = ["slabs", "floating"], speed = [4.0], off = [0, 45]}), _stairs
	)


func test_takes_stairs_beside_a_wall():
	var axes := {kind = WALKERS, mesh = BOTH, shape = SHAPES, flight = [Vector2(0.25, 0.2)]}
	await sweep(axes.merged({speed = [5.0], off = [30], wall = [true]}), _stairs)


func _stairs(lane: Lane):
	lane.ground()
	var run: float = lane.given.flight.x
	var rise: float = lane.given.flight.y
	_flight(lane, run, rise)
	if lane.given.has("wall"):
		lane.wall(Vector3(0, 0, -0.4), Vector3.BACK)
	var speed: float = lane.given.speed
	var settings := {move_speed = speed, acceleration = 10000, braking = 10000}
	settings.body_radius = lane.given.get("radius", Lane.RADIUS)
	settings.facing = CharacterMover3D.FACING_FIXED
	var mover = lane.spawn(Vector3(-0.6, 0, 0), settings)
	var length := run * COUNT + 0.6
	var flat_time := (length + 0.6) / (speed * cos(deg_to_rad(lane.given.off)))
	for way in [1, -1]:
		mover.move_direction = heading(lane.given.off) * Vector3(way, 1, 1)
		var arrived := func(): return lane.feet().x > length if way > 0 else lane.feet().x < -0.6
		var seen := await lane.watch(1.5 * flat_time + 2 * lane.delta, arrived)
		lane.check(arrived.call(), "way %d ends at %s" % [way, lane.feet()])
		lane.check(seen.airborne == 0, "way %d: %d ticks in the air" % [way, seen.airborne])
		lane.at_most(seen.fastest, speed * 1.02, "way %d: speed" % way)
		mover.move_direction = Vector3.ZERO
		await ticks(2)
		lane.near(lane.feet().y, rise * COUNT * maxi(way, 0), 0.002 * lane.slack, "height")


func _flight(lane: Lane, run: float, rise: float):
	for step in COUNT:
		var depth := run if step < COUNT - 1 else 5.0
		var height := rise * (step + 1)
		var thickness: float = {slabs = rise, floating = 0.05}.get(lane.given.get("treads"), height)
		if lane.given.get("treads") == "slabs":
			depth = 5.0 + run * (COUNT - 1 - step)
		var centre := Vector3(run * step + depth / 2, height - thickness / 2, 0)
		lane.block(Vector3(depth, thickness, 50), centre)


func test_stands_still_and_lands_on_stairs():
	await sweep({kind = WALKERS, mesh = BOTH, shape = SHAPES, x = [0.3, 0.37, 0.44]}, _stand)


func _stand(lane: Lane):
	lane.ground()
	_flight(lane, 0.2, 0.35)
	lane.spawn(Vector3(lane.given.x, 2.5, 0))
	await lane.run(1)
	lane.at_most(await lane.run(1), 0.002 * lane.slack, "motion")
	lane.check(lane.mover.is_grounded() and lane.feet().y > 0.7, "on the stairs: %s" % lane.feet())


func test_is_blocked_by_what_is_not_a_stair():
	var hazards := ["tall", "lintel", "shallow", "shallow and low"]
	await sweep(
		{kind = WALKERS, mesh = BOTH, shape = SHAPES, hazard = hazards, speed = [1, 10]}, _blocked
	)


func _blocked(lane: Lane):
	lane.ground()
	match lane.given.hazard:
		"tall":
			lane.block(Vector3(4, 0.36, 8), Vector3(2, 0.18, 0))
		"lintel":
			lane.block(Vector3(4, 0.2, 8), Vector3(2, 0.1, 0))
			lane.block(Vector3(4, 1, 8), Vector3(2, 2.4, 0))
		"shallow":
			_flight(lane, 0.05, 0.25)
		"shallow and low":
			_flight(lane, 0.05, 0.1)
	var mover = lane.spawn(Vector3(-1, 0, 0), {move_speed = lane.given.speed, turn_rate = 0})
	mover.move_direction = Vector3.RIGHT
	var seen := await lane.watch(1.5)
	lane.at_most(lane.feet().x, 0, "place")
	lane.at_most(seen.top, 0.2 if lane.given.hazard == "lintel" else 0.005, "height")
	lane.check(seen.airborne == 0, "stays grounded")
	lane.at_most(await lane.run(0.5), 0.005 * lane.slack, "motion")


func test_a_drop_deeper_than_a_step_is_a_fall():
	await sweep({kind = WALKERS, mesh = BOTH, shape = SHAPES, drop = [0.34, 0.45, 1.0]}, _drop)


func _drop(lane: Lane):
	lane.ground()
	lane.block(Vector3(4, lane.given.drop, 4), Vector3(-1, lane.given.drop / 2, 0))
	lane.spawn(Vector3.UP * lane.given.drop).move_direction = Vector3.RIGHT
	var seen := await lane.watch(1)
	var falls := int(lane.given.drop > 0.35)
	lane.check(
		lane.signals.left_ground == falls and lane.signals.landed == falls, str(lane.signals)
	)
	lane.at_most(seen.fastest, 5.1, "speed")


func test_the_visual_rises_smoothly():
	await sweep({kind = WALKERS, shape = SHAPES, way = [1, -1]}, _visual)


func _visual(lane: Lane):
	lane.ground()
	lane.block(Vector3(8, 0.3, 4), Vector3(lane.given.way * 4, 0.15, 0))
	var visual := Node3D.new()
	visual.position = Vector3(0, 0.25, 0)
	var mover = lane.spawn(Vector3(-1, 0.3 * int(lane.given.way < 0), 0), {visual = visual})
	mover.add_child(visual)
	mover.move_direction = Vector3.RIGHT
	var heights := [visual.global_position.y]
	await lane.run(1.2, func(_moved): heights.append(visual.global_position.y))
	var steepest := 0.0
	for tick in range(1, heights.size()):
		steepest = maxf(steepest, absf(heights[tick] - heights[tick - 1]) / lane.delta)
	lane.at_most(steepest, 3.5, "vertical speed of the visual")
	lane.near(heights[-1] - heights[0], 0.3 * lane.given.way, 0.002, "rise")
	lane.near(visual.position, Vector3(0, 0.25, 0), 0.0005, "ends where it was")
