extends StepperCase

const ROOM = ["........", ".##.~~#.", ".#..==#.", "........"]


func before_each():
	build(ROOM)


func play(stepper, dice_seed: int) -> Array:
	seed(dice_seed)
	var states := []
	for tick in 300:
		match randi() % 30:
			0:
				stepper.move_to(Vector2i(randi() % 8, randi() % 4))
			1:
				stepper.move_direction = Vector2.from_angle(randf() * TAU) * randf()
			2:
				stepper.move_direction = Vector2.ZERO
				stepper.sprinting = randf() < 0.5
		stepper.step(1.0 / 60)
		states.append([stepper.position, stepper.snapshot()])
	return states


func test_a_restored_snapshot_replays_bit_for_bit_and_can_be_muted():
	var stepper = spawn(Vector2i.ZERO, {auto_step = false, allow_diagonals = true})
	for round in 10:
		stepper.wander_radius = round % 3
		var saved = stepper.snapshot()
		var first := play(stepper, round)
		check(count("step_started") > 0)
		heard.clear()
		stepper.signals_muted = true
		check_eq(stepper.restore(saved), OK)
		check(play(stepper, round) == first, "round %d" % round)
		check_eq(heard, [])
		stepper.signals_muted = false


func test_a_save_carries_a_path_to_a_new_node_in_mid_step():
	var stepper = spawn()
	stepper.move_to(Vector2i(7, 3))
	await seconds(0.5)
	var saved = JSON.stringify(JSON.parse_string(stepper.save_state()))
	var place = stepper.position
	stepper.free()
	var loaded := TileStepper2D.new()
	check_eq(loaded.load_state(saved), OK)
	world.add_child(loaded)
	check_near(loaded.position, place, 0.001)
	check(loaded.is_walking())
	await seconds(1.5)
	check_near(loaded.position, centre(Vector2i(7, 3)), 0.001)


func test_damaged_bytes_and_text_are_refused_whole_or_harmless():
	seed(11)
	var stepper = spawn(Vector2i.ZERO, {auto_step = false})
	stepper.move_to(Vector2i(7, 3))
	stepper.step(0.3)
	var bytes = stepper.snapshot()
	var text = stepper.save_state()
	var refused := 0
	for round in 400:
		stepper.restore(bytes)
		var result: Error
		if round % 2 == 0:
			var damaged = bytes.slice(0, bytes.size() - randi() % 8 / 7)
			damaged[randi() % damaged.size()] = randi() % 256
			result = stepper.restore(damaged)
		else:
			var damaged = text
			damaged[randi() % text.length()] = '0189-e.,"[]{}n'[randi() % 14]
			result = stepper.load_state(damaged)
		if result != OK:
			refused += 1
			expect_error("cannot")
			check_eq(stepper.snapshot(), bytes)
		stepper.step(0.5)
		check(stepper.position.is_finite())
	check(refused in range(100, 390), "%d were refused" % refused)
