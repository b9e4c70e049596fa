extends "level_fixture.gd"


func test_first_person_looks_with_the_mouse_and_climbs_the_stairs():
	await open("first_person")
	move_mouse(Vector2(-600, 0))
	await hold(KEY_W, 1.4)
	move_mouse(Vector2(600, 0))
	await hold(KEY_W, 3.0)
	check_near(player.position, Vector3(-7, 2.9, -11.5), 0.8)
	check("Grounded" in hud.get_readout(), hud.get_readout())


func test_ground_layers_give_a_jump_on_grass_and_stone_only():
	await open("ground_layers")
	expect_warning("not in `ground_mask`")
	for spot in [[0, 1.0, "Grass"], [-8, 1.0, "Stone"], [8, 0.0, "no jump"]]:
		await place(Vector3(spot[0], 0.9, 1))
		check_near(await try_jump(), spot[1], 0.02, spot[2])
		check_near(player.position.y, 0.9, 0.02, "held up")
		check(spot[2] in hud.get_readout(), hud.get_readout())


func test_open_field_moves_the_way_the_camera_was_dragged():
	await open("open_field")
	press_mouse(MOUSE_BUTTON_RIGHT)
	move_mouse(Vector2(600, 0))
	await hold(KEY_W, 1.0)
	check_near(player.position, Vector3(4.8, 0.9, 0), 0.2)
	check("Speed 5.00" in hud.get_readout(), hud.get_readout())


func test_a_fall_off_the_level_ends_back_on_it():
	await open("open_field")
	await place(Vector3(60, -15, 0))
	await seconds(2)
	check_near(player.position, Vector3(0, 0.9, 0), 0.05)


func test_kitchen_marks_the_faced_counter_and_slides_in_both_modes():
	await open("kitchen")
	for key_and_speed in [[KEY_1, 5 / sqrt(2)], [KEY_2, 5.0]]:
		tap_key(key_and_speed[0])
		await place(Vector3(-5, 1, -3))
		await hold(KEY_W, 0.6)
		check(level.get_node("Highlight").visible, "the counter is marked")
		press_key(KEY_D)
		await hold(KEY_W, 0.6)
		check_near(player.get_speed(), key_and_speed[1], 0.1)
		release_key(KEY_D)


func test_camera_modes_shows_each_mode_and_both_targets():
	await open("camera_modes")
	var rig: CameraRig3D = level.get_node("CameraRig3D")
	for mode in [1, 2, 3, 0]:
		tap_key(KEY_1 + mode)
		await seconds(0.6)
		check_eq([rig.mode, player.get_node("Robot").visible], [mode, mode != 1])
	tap_key(KEY_T)
	await seconds(1.5)
	var gap := rig.get_camera().global_position.distance_to(level.get_node("Drone").position)
	check_near(gap, 5.0, 0.3, "from the drone")


func test_proving_ground_takes_each_mover_into_each_station():
	await open("proving_ground")
	for key_and_kind in [[KEY_2, "RigidMover3D"], [KEY_3, "ShapeSlider3D"], [KEY_1, "Character"]]:
		tap_key(key_and_kind[0])
		tap_key(KEY_F)
		check(key_and_kind[1] in player.get_class(), player.get_class())
		check_eq(player.debug_draw, key_and_kind[0] != KEY_3)
		for station in level.get_node("Stations").get_child_count():
			tap_key(KEY_E)
			var start: Vector3 = player.position
			await hold(KEY_W, 1.3)
			var where := "%s from %s is at %s" % [key_and_kind[1], start, player.position]
			check(player.position.z < start.z - 0.8 and player.position.y > 0.85, where)


func test_the_dash_covers_its_distance_once_in_a_cooldown():
	await open("abilities")
	await place(Vector3(-6, 0.9, 14))
	tap_key(KEY_E)
	await seconds(0.2)
	check_near(player.position.z, 14 - 18 * 0.2, 0.35)
	await seconds(0.2)
	tap_key(KEY_E)
	await seconds(0.1)
	check(player.get_speed() < 10, "no second dash")


func test_the_ladder_holds_the_climber_and_leads_on_to_the_tower():
	await open("abilities")
	await hold(KEY_W, 2.2)
	await seconds(0.1)
	var height: float = player.position.y
	await seconds(1)
	check(height > 2.5, "climbed to %s" % height)
	check_near(player.position.y, height, 0.01, "hanging on")
	await hold(KEY_W, 1.3)
	await seconds(0.5)
	check(player.is_grounded() and player.position.y > 5.8, "on top, not at %s" % player.position)


func test_the_swimmer_floats_dives_and_climbs_out():
	await open("abilities")
	await place(Vector3(11, 5, -10))
	await seconds(3)
	check_near(player.position.y, 2.5, 0.03, "floating")
	await hold(KEY_CTRL, 1.5)
	check(player.position.y < 1.2, "diving")
	await place(Vector3(7.5, 2.5, -8))
	await hold(KEY_S, 1.8)
	check(player.position.y > 3.0, "up the ramp, not at %s" % player.position)


func test_the_navigation_crowd_gathers_on_the_terrace():
	await open("navigation")
	var goal := Vector3(9, 1.7, -4.5)
	level.gather_at(goal)
	await seconds(11)
	for agent in level.get_node("Agents").get_children():
		check_near(agent.position, goal, 5.0, agent.name)


func test_animation_follows_the_player_and_drives_the_marcher():
	await open("animation")
	var tree: AnimationTree = player.get_node("Robot/Animator")
	await hold(KEY_A, 1.0)
	check_near(tree.get("parameters/Gait/blend_position"), 5.0, 0.1)
	await hold(KEY_SPACE, 0.4)
	check(tree.get("parameters/Airborne/blend_amount") > 0.9, "the airborne pose")
	var marcher: Node3D = level.get_node("Marcher")
	var start := marcher.position.x
	await seconds(1.6 * 4)
	check_near(marcher.position.x - start, 8.0, 0.3, "four cycles of 2 m, over the stairs")
	await seconds(5)
	check(marcher.global_basis.z.x > 0.99 and marcher.position.x < 5, "it turned back")


func test_split_screen_players_answer_only_their_own_keys_and_gamepad():
	await open("split_screen")
	var players := [level.get_node("%Player1"), level.get_node("%Player2")]
	for index in 2:
		press_key([KEY_S, KEY_DOWN][index])
		await check_only_walker(players, index)
		release_key([KEY_S, KEY_DOWN][index])
		await seconds(0.3)
		set_joy_axis(JOY_AXIS_LEFT_Y, 1.0, index)
		await check_only_walker(players, index)
		set_joy_axis(JOY_AXIS_LEFT_Y, 0.0, index)


func test_tuning_changes_the_mover_plots_it_and_saves_a_preset_that_loads():
	await open("tuning")
	var panel := level.find_child("TuningPanel")
	panel.save_folder = "user://tuning_test_%d" % OS.get_process_id()
	var slider: HSlider = panel.find_child("jump_height", true, false)
	slider.value = 2.0
	await try_jump()
	check_near(level.get_node("%Plot").heights.max(), 2.0, 0.04, "the plotted apex")
	level.get_node("%PresetName").text = "../moon"
	level.get_node("%Save").pressed.emit()
	slider.value = 0.5
	var presets: OptionButton = level.get_node("%Presets")
	presets.item_selected.emit(presets.item_count - 1)
	check_eq([player.jump_height, slider.value], [2.0, 2.0])
	check_eq(DirAccess.remove_absolute(panel.save_folder + "/character_.._moon.json"), OK)
	DirAccess.remove_absolute(panel.save_folder)


func test_the_crowd_follows_its_slider_and_its_switch():
	await open("crowd")
	level.get_node("%Count").value = 50
	for is_ours in [true, false]:
		await seconds(1)
		var movers := level.get_node("Movers").get_children()
		var walking := movers.filter(func(mover): return mover.velocity.length() > 4)
		check_eq([movers.size(), movers[0] is CharacterMover3D], [50, is_ours])
		check(walking.size() > 40 and level.tick_milliseconds > 0, hud.get_readout())
		tap_key(KEY_TAB)


func check_only_walker(players: Array, index: int):
	await seconds(0.4)
	check_eq(players.map(func(each): return each.is_walking()), [index == 0, index == 1])
