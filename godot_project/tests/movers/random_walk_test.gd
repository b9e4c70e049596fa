extends CourseCase
## Random walks through random levels. FOOTWORK_SEED picks other ones.

const TIMEOUT = 600
## The deepest that a mover may be in anything. The slider also passes over what is under 3 cm high.
const DEPTH = {character = 0.015, slider = 0.035, rigid = 0.075}


func test_ten_thousand_ticks_among_tilted_boxes():
	await sweep({kind = ALL, build = ["boxes"], shape = ["capsule"], ticks = [10000]}, _wander)


func test_every_shape_in_every_kind_of_level():
	await sweep({kind = ALL, build = RandomLevels.BUILDS, shape = SHAPES, ticks = [600]}, _wander)


func _wander(lane: Lane):
	var random := RandomNumberGenerator.new()
	random.seed = hash([lane.given.values(), rate, OS.get_environment("FOOTWORK_SEED")])
	var level := RandomLevels.new(lane, random)
	await ticks(2)
	var mover = lane.spawn(Vector3.UP * (0.5 if level.heights else 0.0))
	var body := range(5).map(
		func(index): return Vector3.UP * (Lane.HEIGHT / 2 - Lane.RADIUS) * (index / 2.0 - 1)
	)
	var still_turns := 0
	var turn_ticks := rate / 4
	for turn in lane.given.ticks / turn_ticks:
		mover.move_direction = (
			heading(random.randf() * 360) if turn % 2 or still_turns else mover.move_direction
		)
		mover.move_speed = [2, 5, 12][random.randi() % 3]
		if mover.has_method("jump") and (random.randf() < 0.2 or still_turns > 4):
			mover.jump()
		var start := lane.feet()
		for tick in turn_ticks:
			var before := lane.feet()
			await ticks()
			var place := lane.feet()
			var where := "at %s, tick %d" % [place, turn * turn_ticks + tick]
			var depth := level.depth_of(
				body.map(func(offset): return mover.position + offset), Lane.RADIUS
			)
			var is_fine := (
				lane.check(place.is_finite(), "NaN " + where)
				and lane.at_most(depth, DEPTH[lane.given.kind], "depth " + where)
				and lane.check(absf(place.x) < 7 and absf(place.z) < 7, "left the room " + where)
				and lane.check(place.y > level.terrain_under(place) - 0.1, "fell through " + where)
				and lane.at_most(
					((place - before) * Vector3(1, 0, 1)).length(),
					12 * lane.delta + 0.25,
					"jolt " + where
				)
			)
			if not is_fine:
				return
		still_turns = still_turns + 1 if lane.feet().distance_to(start) < 0.02 else 0
		if not lane.check(still_turns < 30, "stuck at %s" % lane.feet()):
			return
