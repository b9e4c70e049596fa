extends StepperCase

const RATES = [30, 60, 144, 240]


func test_a_held_key_keeps_exact_pace_with_one_start_and_one_stop():
	build(TileKit.field(400, 1))
	for pace in [5.0, 7.3, 310.0]:
		heard.clear()
		var stepper = spawn(Vector2i.ZERO, {player_controlled = true, cells_per_second = pace})
		press_key(KEY_D)
		for tick in rate:
			await ticks()
			check_near(stepper.position.x, 16 + 32 * pace * (tick + 1) / rate, 0.01)
			check(stepper.is_walking())
		release_key(KEY_D)
		await seconds(0.3)
		check_eq([count("walk_started"), count("walk_finished")], [1, 1])
		check_eq([count("step_started"), count("step_finished")], [stepper.cell.x, stepper.cell.x])
		stepper.free()


func test_a_long_path_takes_its_cost_over_the_pace():
	build(["..~~==....", "........  "])
	var stepper = spawn(Vector2i(9, 1), {cells_per_second = 4.0, allow_diagonals = true})
	stepper.queue_steps([Vector2i.UP] + [0, 1, 2, 3, 4, 5, 6].map(func(_i): return Vector2i.LEFT))
	stepper.queue_steps([Vector2i(-1, 1)])
	var elapsed := 0.0
	while count("path_finished") == 0 and elapsed < 9:
		await ticks()
		elapsed += 1.0 / rate
	check_near(elapsed, (4 + 2 * 0.5 + 2 * 3 + sqrt(2)) / 4, 1.0 / rate)
	check_eq(stepper.cell, Vector2i(1, 1))
	check_eq([count("walk_started"), count("walk_finished")], [1, 1])


func test_throttle_and_sprint_scale_the_pace():
	build(TileKit.field(30, 3))
	var slow = spawn(Vector2i(0, 0), {move_direction = Vector2(0.5, 0)})
	var capped = spawn(Vector2i(0, 1), {move_direction = Vector2(9, 0)})
	var runner = spawn(Vector2i(0, 2), {player_controlled = true})
	press_key(KEY_SHIFT)
	press_key(KEY_RIGHT)
	await seconds(2)
	for pair in [[slow, 5], [capped, 10], [runner, 20]]:
		check_near(pair[0].position.x, 16.0 + 32 * pair[1], 0.01)


func test_the_classic_preset_is_five_cells_a_second_in_four_directions():
	build(TileKit.field(20, 20))
	var stepper = spawn(Vector2i.ZERO, {cells_per_second = 1, allow_diagonals = true})
	check_eq(stepper.load_preset("res://addons/footwork/presets/stepper_classic.json"), OK)
	check(not stepper.try_step(Vector2i(1, 1)))
	stepper.move_direction = Vector2.DOWN
	await seconds(3)
	check_near(stepper.position, centre(Vector2i(0, 15)), 0.01)
	for feel in ["overworld", "roguelike"]:
		check_eq(stepper.load_preset("res://addons/footwork/presets/stepper_%s.json" % feel), OK)


func test_chaining_steps_from_a_handler_loses_no_time():
	build(TileKit.field(20, 1))
	var stepper = spawn(Vector2i.ZERO, {cells_per_second = 7.0})
	stepper.step_finished.connect(func(_cell): stepper.try_step(Vector2i.RIGHT))
	stepper.try_step(Vector2i.RIGHT)
	await seconds(1.5)
	check_near(stepper.position.x, 16 + 32 * 10.5, 0.01)
