extends MoverCase
## CharacterBody3D's own getters, read through the base type, and its `move_and_slide()`.

const THREADED = true
const RATES = [30, 60, 144]
## More than the movers that are all kept exact.
const CROWD = 110


func test_walls_are_true_on_every_tick():
	await sweep({kind = KINEMATIC, mesh = BOTH, shape = SHAPES, angle = [0, 30, 70]}, _walls)


func _walls(lane: Lane):
	lane.ground()
	var wall := lane.wall(Vector3(1, 0, 0), Vector3.LEFT)
	var body: CharacterBody3D = lane.spawn(Vector3.ZERO, {facing = CharacterMover3D.FACING_FIXED})
	var agree := func(_moved):
		var touches: bool = not lane.mover.get_contacts().is_empty()
		lane.check(body.is_on_wall() == touches, "wall flag at %s" % lane.feet())
		lane.check(body.is_on_floor() == (body is CharacterMover3D), "floor flag")
		lane.check((body.get_slide_collision_count() > 0) == touches, "slide collisions")
		lane.check(not body.is_on_ceiling(), "ceiling flag")
	lane.mover.move_direction = heading(lane.given.angle)
	await lane.run(0.8, agree)
	if lane.check(body.is_on_wall(), "has reached the wall"):
		lane.near(body.get_wall_normal(), Vector3.LEFT, 0.005, "wall normal")
		lane.check(body.get_last_slide_collision().get_collider() == wall, "collider")
	# Godot Physics meets a wall with a cylinder only to a couple of millimetres.
	var slack: float = 0.002 * rate if lane.given.shape == "cylinder" and not is_jolt else 0.02
	lane.near(body.get_real_velocity(), lane.mover.get_step_velocity(), slack, "wall velocity")
	lane.mover.move_direction = Vector3.LEFT
	await lane.run(0.4, agree)
	lane.near(body.get_real_velocity(), Vector3.LEFT * 5, 0.02, "velocity in the open")


func test_the_floor_normal_follows_the_ground():
	await sweep({mesh = BOTH, shape = SHAPES, slope = [10, 40]}, _floor_normal)


func _floor_normal(lane: Lane):
	lane.ground()
	lane.ramp(Vector3(1, 0, 0), lane.given.slope)
	var body: CharacterBody3D = lane.spawn()
	lane.mover.move_direction = Vector3.RIGHT
	await lane.run(0.8)
	var slope := deg_to_rad(lane.given.slope)
	lane.near(body.get_floor_normal(), Vector3.UP.rotated(Vector3.BACK, slope), 0.01, "normal")
	lane.near(body.get_floor_angle(), slope, 0.01, "angle")
	lane.check(body.is_on_floor_only(), "only on the floor")


func test_a_ceiling_is_true_for_the_tick_that_meets_it():
	await sweep({mesh = BOTH, shape = SHAPES}, _ceiling)


func _ceiling(lane: Lane):
	lane.ground()
	var roof := lane.block(Vector3(9, 1, 9), Vector3(0, 2.8, 0))
	var body: CharacterBody3D = lane.spawn()
	await lane.run(0.1)
	lane.mover.jump()
	await lane.watch(0.5, body.is_on_ceiling)
	if lane.check(body.is_on_ceiling_only(), "meets it"):
		lane.check(body.get_last_slide_collision().get_collider() == roof, "collider")
	await lane.run(0.1)
	lane.check(not body.is_on_ceiling(), "has left it")


func test_a_crowd_keeps_its_flags():
	await sweep({kind = KINEMATIC, copy = range(CROWD / 2)}, _in_crowd)


func _in_crowd(lane: Lane):
	lane.ground()
	var wall := lane.wall(Vector3(1, 0, 0), Vector3.LEFT)
	var body: CharacterBody3D = lane.spawn()
	lane.mover.move_direction = heading(lane.given.copy)
	await lane.run(0.6)
	if lane.check(body.is_on_wall() and body.is_on_floor() == (body is CharacterMover3D), "flags"):
		lane.near(body.get_wall_normal(), Vector3.LEFT, 0.005, "wall normal")
		lane.check(body.get_slide_collision(0).get_collider() == wall, "collider")
	lane.mover.move_direction = Vector3.LEFT
	await lane.run(0.2)
	lane.check(not body.is_on_wall() and body.get_slide_collision_count() == 0, "has left it")


func test_a_stray_move_and_slide_does_not_move_it_twice():
	await sweep({kind = KINEMATIC, course = ["flat", "wall", "stairs", "lift"]}, _stray)


## Two movers side by side, of which one also gets the call that a ported script makes.
func _stray(lane: Lane):
	var is_lift: bool = lane.given.course == "lift"
	var ground := lane.block(
		Vector3(60, 1, 60), Vector3.DOWN / 2, Basis(), AnimatableBody3D.new() if is_lift else null
	)
	if lane.given.course == "wall":
		lane.wall(Vector3(2, 0, 0), Vector3.LEFT)
	for stair in 5 if lane.given.course == "stairs" else 0:
		lane.block(Vector3(20, 0.2, 20), Vector3(11 + stair * 0.4, 0.1 + stair * 0.2, 0))
	var plain := lane.spawn(Vector3.BACK * 3, {move_direction = heading(20)})
	var body: CharacterBody3D = lane.spawn(Vector3.ZERO, {move_direction = heading(20)})
	await ticks(2)
	for tick in rate:
		ground.position.x += lane.delta * int(is_lift)
		if tick == rate * 2 / 3 and body is CharacterMover3D:
			body.velocity.y = 4
			plain.velocity.y = 4
		body.move_and_slide()
		await ticks()
	lane.near(body.position, plain.position - Vector3.BACK * 3, 0.03, "place")


func test_a_respawn_after_a_stray_move_stands():
	var lane := lane_for()
	lane.ground()
	var body: CharacterBody3D = lane.spawn(Vector3.ZERO, {move_direction = Vector3.RIGHT})
	await lane.run(0.5)
	body.move_and_slide()
	body.position.z = 9
	await ticks()
	check_near(body.position.z, 9, 0.001)
