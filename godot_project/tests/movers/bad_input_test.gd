extends MoverCase
## Each mistake gets one message, and changes nothing.

const NOWHERE = Vector3(NAN, 0, 0)


func test_bad_calls_are_refused():
	for kind in ALL:
		var lane := lane_for({kind = kind})
		lane.ground()
		var mover = lane.spawn()
		await ticks(2)
		var calls := [
			["set", ["move_direction", NOWHERE], "`move_direction` cannot be"],
			[
				"set",
				["move_speed", -1],
				"`move_speed` cannot be -1; use a number from 0 to 1000 m/s"
			],
			["set", ["body_radius", NAN], "`body_radius` cannot be NaN"],
			["set", ["facing", 7], "`facing` cannot be 7"],
			["teleport", [Vector3.INF], "cannot teleport"],
			["set_desired_velocity", [NOWHERE], "desired velocity cannot be"],
			["add_knockback", [NOWHERE], "knockback cannot be"],
			["launch", [Vector3.ONE * 1e20], "launch cannot be"],
			["add_root_motion", [NOWHERE], "root motion cannot be"],
			["step", [-1.0], "cannot step by -1"],
			["step", [NAN], "cannot step by NaN"],
			["move", [NOWHERE], "cannot move"],
			["can_move", [Vector3.RIGHT * 1e6], "or teleport()"],
			["restore", [PackedByteArray([1, 2])], "not a snapshot"],
			["load_state", ["{"], "not JSON"],
		]
		var before := [mover.save_state(), mover.move_speed, mover.body_radius, mover.facing]
		for call in calls.filter(func(call): return mover.has_method(call[0])):
			expect_error(call[2])
			mover.callv(call[0], call[1])
		check_eq(
			[mover.save_state(), mover.move_speed, mover.body_radius, mover.facing], before, kind
		)
		lane.free()


func test_a_step_needs_a_tree_but_a_save_does_not():
	var mover := CharacterMover3D.new()
	expect_error("not in the scene tree")
	mover.step(0.1)
	mover.teleport(Vector3.ONE)
	check_eq(mover.load_state(mover.save_state()), OK)
	check_eq(mover.position, Vector3.ONE)
	mover.free()


func test_nan_from_a_script_is_survived():
	var lane := lane_for()
	lane.ground()
	var mover = lane.spawn()
	mover.set_script(preload("hooked.gd"))
	mover.hook = func(_velocity, _delta): return NOWHERE
	mover.velocity = NOWHERE
	mover.move_direction = Vector3.RIGHT
	expect_warning("`_modify_velocity` returned NaN")
	expect_warning("set to NaN")
	await lane.run(1)
	check_near(lane.feet(), Vector3(4.8, 0, 0), 0.1, "walks on")


func test_a_freed_visual_is_survived():
	var lane := lane_for()
	lane.ground()
	lane.block(Vector3(9, 0.3, 9), Vector3(5.5, 0.15, 0))
	var visual := Node3D.new()
	var mover = lane.spawn(Vector3.ZERO, {visual = visual, move_direction = Vector3.RIGHT})
	mover.add_child(visual)
	await lane.watch(1, func(): return mover.get_step_offset() != 0)
	visual.free()
	expect_warning("`visual` was freed")
	await lane.run(0.5)
	check(mover.visual == null and lane.feet().y > 0.29)


func test_faults_of_set_up_get_one_warning_each():
	var faults := {
		concave = "is concave",
		scaled = "is scaled",
		shapes = "several",
		layers = "no layer is in both"
	}
	faults.values().map(expect_warning)
	await sweep({fault = faults.keys()}, _faulty)


func _faulty(lane: Lane):
	lane.ground()
	var mover = lane.spawn()
	match lane.given.fault:
		"concave":
			var shape := ConcavePolygonShape3D.new()
			shape.set_faces(Lane.box_faces(Vector3(1, 1.8, 1)))
			Lane.add_shape(mover, shape)
		"scaled":
			mover.scale = Vector3.ONE * 0.5
		"shapes":
			SHAPES.map(func(form): Lane.add_shape(mover, Lane.make_shape(form)))
		"layers":
			mover.ground_mask = 2
	mover.move_direction = Vector3.RIGHT
	await lane.run(1)
	lane.check(lane.feet().x > 4, "still walks")
	lane.near(mover.position.y, 0.9 * mover.scale.y, 0.005, "on the floor")
