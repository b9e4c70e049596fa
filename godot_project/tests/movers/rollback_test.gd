extends MoverCase
## Snapshots, replays and saves.

const STEP = 1.0 / 60


func test_a_replay_is_bit_identical():
	await sweep(
		{kind = KINEMATIC, build = ["boxes", "one mesh", "grid map"], shape = SHAPES}, _replay
	)


func _replay(lane: Lane):
	var random := RandomNumberGenerator.new()
	random.seed = hash(lane.given.values())
	RandomLevels.new(lane, random)
	var mover = lane.spawn(Vector3.ZERO, {auto_step = false, air_jumps = 1})
	await ticks(2)
	var history := []
	for step in 240:
		history.append([mover.snapshot(), mover.transform, mover.velocity])
		_act(mover, step)
		if step % 3 == 0:
			await ticks()
	lane.check(history.all(func(entry): return not entry[0].is_empty()), "is written")
	lane.check(history.any(func(entry): return entry[1].origin.length() > 2), "went somewhere")
	var heard := lane.signals.duplicate()
	mover.signals_muted = true
	for start in [0, 47, 133]:
		lane.check(mover.restore(history[start][0]) == OK, "restores")
		for step in range(start, 240):
			if not lane.check(
				[mover.snapshot(), mover.transform, mover.velocity] == history[step],
				"step %d from %d" % [step, start]
			):
				return
			_act(mover, step)
	lane.check(lane.signals == heard, "muted")


func _act(mover: PhysicsBody3D, step: int):
	mover.move_direction = heading(step / 40 * 100)
	if mover is CharacterMover3D:
		mover.crouching = step % 100 > 70
		if step % 45 == 44:
			mover.jump()
		if step == 120:
			mover.add_knockback(Vector3(6, 3, 1))
	mover.step(STEP)


func test_a_replay_on_a_conveyor_is_identical():
	var lane := lane_for()
	lane.ground().constant_angular_velocity = Vector3.UP
	var mover = lane.spawn(Vector3(3, 0, 0), {auto_step = false})
	await ticks()
	mover.step(STEP)
	var start: PackedByteArray = mover.snapshot()
	var ends := []
	for attempt in 2:
		mover.restore(start)
		for step in 60:
			mover.step(STEP)
		ends.append(mover.snapshot())
	check_eq(ends[0], ends[1])
	check_near(lane.feet(), heading(rad_to_deg(1)) * 3, 0.001, "was carried")


func test_a_save_carries_a_jump_to_a_new_node():
	await sweep({kind = ALL}, _save)


func _save(lane: Lane):
	lane.ground()
	var first = lane.spawn(Vector3.ZERO, {move_direction = heading(40)})
	await lane.run(0.3)
	if first.has_method("jump"):
		first.jump()
		first.add_knockback(Vector3.BACK * 4)
	await lane.run(0.2)
	# Games put this text through Godot's own JSON class.
	var saved := JSON.stringify(JSON.parse_string(first.save_state()), "", true, true)
	await lane.run(1)
	var expected: Transform3D = first.transform
	first.free()
	lane.check(lane.spawn(Vector3(9, 0, 9)).load_state(saved) == OK, "loads")
	await lane.run(1)
	lane.near(lane.mover.position, expected.origin, 0.002 * lane.slack, "place")
	lane.near(lane.mover.basis.z, expected.basis.z, 0.001, "facing")


func test_damaged_snapshots_are_refused_or_harmless():
	var random := RandomNumberGenerator.new()
	random.seed = 6
	for kind in KINEMATIC:
		var lane := lane_for({kind = kind})
		lane.ground()
		var mover = lane.spawn(Vector3.ZERO, {auto_step = false, move_direction = Vector3.RIGHT})
		await ticks()
		mover.step(STEP)
		var good: PackedByteArray = mover.snapshot()
		for attempt in 1500:
			var bytes := good.duplicate()
			for flip in random.randi_range(1, 4):
				bytes[random.randi() % bytes.size()] = random.randi() % 256
			bytes.resize(bytes.size() - int(attempt % 50 == 0))
			if mover.restore(bytes) == OK:
				mover.step(STEP)
				check(
					mover.transform.is_finite() and mover.velocity.is_finite(),
					"finite after %s" % bytes
				)
				mover.restore(good)
			else:
				expect_error("cannot restore")
				check_eq(mover.snapshot(), good, "unchanged")
		lane.free()
