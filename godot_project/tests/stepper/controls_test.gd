extends StepperCase

var stepper


func before_each():
	build(["#.......", "........", "........", "........", "........"], Vector2i(-2, -2))
	stepper = spawn(Vector2i.ZERO, {player_controlled = true})


func test_the_cell_changes_when_a_step_starts_and_the_step_cannot_be_altered():
	check(stepper.try_step(Vector2i.RIGHT))
	check_eq([stepper.cell, stepper.position], [Vector2i(1, 0), centre(Vector2i.ZERO)])
	await seconds(0.1)
	check(not stepper.try_step(Vector2i.DOWN))
	check_near(stepper.progress, 0.5, 0.001)
	check_eq([stepper.facing, stepper.get_facing_cell()], [Vector2i.RIGHT, Vector2i(2, 0)])
	await seconds(0.1)
	check_eq([stepper.is_walking(), stepper.position], [false, centre(Vector2i(1, 0))])


func test_taps_during_a_step_are_taken_next_in_order():
	tap_key(KEY_D)
	await ticks(3)
	tap_key(KEY_A)
	await ticks()
	tap_key(KEY_S)
	tap_key(KEY_S)
	await seconds(1.5)
	check_eq(trail(), [Vector2i(1, 0), Vector2i(0, 0), Vector2i(0, 1), Vector2i(0, 2)])
	check_eq(count("walk_started"), 1)


func test_the_newer_key_wins_and_the_older_resumes():
	press_key(KEY_RIGHT)
	await ticks(3)
	press_key(KEY_DOWN)
	await seconds(0.45)
	release_key(KEY_DOWN)
	await seconds(0.2)
	press_key(KEY_LEFT)
	await seconds(0.2)
	check_eq(trail().slice(2), [Vector2i(1, 2), Vector2i(2, 2), Vector2i(1, 2)])


func test_two_keys_make_a_diagonal_where_there_are_diagonals():
	stepper.allow_diagonals = true
	press_key(KEY_D)
	press_key(KEY_S)
	await seconds(0.4)
	check_eq(trail(), [Vector2i(1, 1), Vector2i(2, 2)])


func test_a_blocked_step_turns_and_bumps_once():
	stepper.teleport(Vector2i(-1, -2))
	press_key(KEY_A)
	await seconds(1)
	check_eq(heard, [[stepper, "bumped", Vector2i(-2, -2)]])
	check_eq([stepper.facing, stepper.position], [Vector2i.LEFT, centre(Vector2i(-1, -2))])
	check(not stepper.is_walking())
	release_key(KEY_A)
	tap_key(KEY_A)
	await ticks(5)
	check_eq(count("bumped"), 2)


func test_a_tap_turns_and_a_hold_walks():
	stepper.turn_time = 0.1
	press_key(KEY_D)
	await ticks(3)
	release_key(KEY_D)
	await seconds(0.3)
	check_eq([stepper.facing, stepper.cell], [Vector2i.RIGHT, Vector2i.ZERO])
	tap_key(KEY_D)
	await seconds(0.3)
	press_key(KEY_W)
	await seconds(0.2)
	check_eq(trail(), [Vector2i(1, 0), Vector2i(1, -1)])
	check_near(stepper.progress, 0.5, 0.01)


func test_a_gamepad_steps_once_for_one_push():
	for value in [0.3, 0.6, 1.0, 0.0]:
		set_joy_axis(JOY_AXIS_LEFT_Y, value)
		await ticks()
	await seconds(0.5)
	check_eq(trail(), [Vector2i(0, 1)])


func test_a_click_walks_there_under_a_camera_and_a_key_takes_over():
	var camera := Camera2D.new()
	camera.zoom = Vector2(2, 2)
	world.add_child(camera)
	stepper.click_to_move = true
	await frames(2)
	var to_window := get_viewport().get_final_transform() * map.get_canvas_transform()
	click_mouse(MOUSE_BUTTON_LEFT, to_window * centre(Vector2i(5, 0)))
	await seconds(0.3)
	check_eq(stepper.get_remaining_path(), [Vector2i(3, 0), Vector2i(4, 0), Vector2i(5, 0)])
	tap_key(KEY_S)
	await seconds(1)
	check_eq(stepper.cell, Vector2i(2, 1))


func test_a_script_can_steer_while_no_key_is_down_and_keys_can_be_turned_off():
	stepper.move_direction = Vector2.DOWN
	await seconds(0.3)
	check_eq(stepper.cell, Vector2i(0, 2))
	press_key(KEY_D)
	await ticks()
	stepper.player_controlled = false
	stepper.stop()
	await seconds(0.5)
	check_eq([stepper.cell, stepper.move_direction], [Vector2i(0, 2), Vector2.ZERO])
