extends MoverCase
## What CharacterMover3D inherits, and its ground layers.

const THREADED = true


func test_is_on_floor_agrees_through_the_base_type():
	await sweep({mesh = BOTH, shape = SHAPES}, _floor_flag)


func _floor_flag(lane: Lane):
	lane.ground()
	lane.block(Vector3(2, 0.3, 4), Vector3(2, 0.15, 0))
	lane.block(Vector3(2, 1, 4), Vector3(4, 0.5, 0))
	var body: CharacterBody3D = lane.spawn(Vector3.UP * 0.3)
	lane.mover.move_direction = Vector3.RIGHT
	var agree := func(_moved):
		lane.check(body.is_on_floor() == lane.mover.is_grounded(), "flag at %s" % lane.feet())
	await lane.run(0.8, agree)
	lane.mover.jump()
	await lane.run(1.8, agree)
	lane.check(lane.signals.landed == 3, str(lane.signals))


func test_velocity_can_be_read_and_written():
	var lane := lane_for()
	lane.ground()
	var body: CharacterBody3D = lane.spawn()
	lane.mover.move_direction = Vector3.RIGHT
	await lane.run(0.3)
	check_near(body.velocity, Vector3(5, 0, 0), 0.001, "walking")
	lane.mover.move_direction = Vector3.ZERO
	await lane.run(1)
	body.velocity.y = 10
	check_near((await lane.watch(1.2)).top, 2.5, 0.01, "thrown from rest")


func test_inherited_getters_answer_for_the_last_step():
	var lane := lane_for()
	lane.ground()
	var wall := lane.wall(Vector3(1, 0, 0), Vector3.LEFT)
	lane.block(Vector3(40, 1, 40), Vector3(0, 2.5, 0))
	var mover: CharacterMover3D = lane.spawn()
	mover.move_direction = heading(30)
	await lane.run(0.5)
	check(mover.is_on_wall() and not mover.is_on_wall_only() and not mover.is_on_floor_only())
	check_near(mover.get_wall_normal(), Vector3.LEFT, 0.001, "wall normal")
	check_near(mover.get_floor_normal(), Vector3.UP, 0.001, "floor normal")
	check_near(mover.get_real_velocity(), Vector3(0, 0, -2.5), 0.01, "real velocity")
	check_near(mover.get_step_velocity(), Vector3(0, 0, -2.5), 0.01, "step velocity")
	check_near(mover.get_step_motion() * rate, Vector3(0, 0, -2.5), 0.01, "step motion")
	check_eq(mover.get_slide_collision_count(), 1)
	check_eq(mover.get_last_slide_collision().get_collider(), wall)
	mover.jump()
	await lane.watch(0.2, mover.is_on_ceiling)
	check(mover.is_on_ceiling(), "ceiling")


func test_floor_max_angle_is_honoured_and_the_rest_are_hidden():
	var lane := lane_for()
	lane.ground()
	lane.ramp(Vector3(1, 0, 0), 55)
	var mover: CharacterMover3D = lane.spawn()
	mover.floor_max_angle = deg_to_rad(60)
	mover.move_direction = Vector3.RIGHT
	await lane.run(1)
	check(lane.feet().y > 3 and is_equal_approx(mover.max_slope, deg_to_rad(60)), "climbs")
	mover.max_slope = 0.5
	check_near(mover.floor_max_angle, 0.5, 1e-6, "the other way round")
	var shown := mover.get_property_list().filter(func(p): return p.usage & PROPERTY_USAGE_EDITOR)
	var names := shown.map(func(property): return property.name)
	for hidden in ["motion_mode", "floor_constant_speed", "platform_on_leave", "safe_margin"]:
		check(hidden not in names, hidden)
	check("up_direction" in names)


func test_only_ground_layers_give_a_jump():
	expect_warning("not in `ground_mask`")
	expect_warning("not in `ground_mask`")
	await sweep({kind = WALKERS, layer = [7, 8, 1]}, _layers)


func _layers(lane: Lane):
	lane.ground().collision_layer = 1 << (lane.given.layer - 1)
	var mover = lane.spawn(Vector3.UP * 0.2, {collision_mask = 0xC1, ground_mask = 0xC0})
	mover.move_direction = Vector3.RIGHT
	await lane.run(0.5)
	var is_ground: bool = lane.given.layer > 1
	lane.near(lane.feet().y, 0, 0.002, "is held up")
	lane.near(mover.get_speed(), 5, 0.01, "walks")
	lane.check(mover.is_grounded() == is_ground, "grounded")
	lane.check(mover is RigidMover3D or mover.is_on_floor() == is_ground, "on the floor")
	mover.jump()
	await lane.run(0.3)
	lane.check(lane.signals.jumped == int(is_ground), "jumps")
