extends "camera_fixture.gd"

const PHYSICS_3D = false
const FRAME_RATES = [30, 144]
const CENTRE = Vector2(640, 360)


func test_with_no_set_up_it_orbits_only_while_the_right_button_is_held():
	check_eq(get_viewport().get_camera_3d(), camera, "current camera")
	check_near(camera.global_position, TARGET_START + Vector3(0, 0, 5), 0.001)
	move_mouse(Vector2(100, 0))
	check_eq(rig.yaw, 0.0)
	press_mouse(MOUSE_BUTTON_RIGHT)
	move_mouse(Vector2(600, 0))
	release_mouse(MOUSE_BUTTON_RIGHT)
	move_mouse(Vector2(100, 0))
	await drawn()
	check_near(forward(), Vector3.RIGHT, 0.001, "90° to the right")
	check_near(camera.global_position, TARGET_START + Vector3(-5, 0, 0), 0.001)


func test_the_same_pixels_give_the_same_angle_in_any_events_frames_and_window():
	rig.mode = CameraRig3D.MODE_FIRST_PERSON
	rig.mouse_sensitivity = Vector2(0.2, 0.1)
	var size := get_window().size
	for events in [1, 50]:
		for window_size in [size * 2, size / 4, size]:
			get_window().size = window_size
			rig.yaw = 0
			rig.pitch = 0
			for event in events:
				move_mouse(Vector2(200, 100) / events, window_size / 2.0)
				await drawn(1 if event % 7 == 0 else 0)
			check_near(Vector2(rig.yaw, rig.pitch), Vector2(-40, -10) * PI / 180, 0.0001)


func test_pitch_stops_at_its_limits_and_never_tilts_the_flat_basis():
	rig.mode = CameraRig3D.MODE_FIRST_PERSON
	move_mouse(Vector2(-600, -5000))
	check_near(rig.pitch, PI / 2, 0.0001)
	check(rig.get_flat_basis().is_equal_approx(Basis(Vector3.UP, PI / 2)), "flat basis")
	move_mouse(Vector2(0, 100))
	check_near(rig.pitch, deg_to_rad(75), 0.0001, "no travel is stored past the limit")
	rig.mode = CameraRig3D.MODE_CAPTURED_ORBIT
	rig.min_pitch = -0.5
	rig.limit_yaw = true
	rig.min_yaw = -1.0
	move_mouse(Vector2(5000, 5000))
	check_near(Vector2(rig.yaw, rig.pitch), Vector2(-1.0, -0.5), 0.0001)


func test_each_axis_can_be_inverted():
	rig.mode = CameraRig3D.MODE_CAPTURED_ORBIT
	rig.invert_y = true
	move_mouse(Vector2(100, 100))
	check_near(Vector2(rig.yaw, rig.pitch), Vector2(-15, 15) * PI / 180, 0.0001)
	rig.invert_x = true
	move_mouse(Vector2(100, 0))
	check_near(rig.yaw, 0.0, 0.0001)


func test_the_stick_is_a_rate_with_a_dead_zone_and_a_curve():
	for push_and_rate in [[0.1, 0.0], [0.575, PI / 4], [1.0, PI]]:
		rig.yaw = 0
		set_joy_axis(JOY_AXIS_RIGHT_X, push_and_rate[0])
		await drawn_for(0.5)
		check_near(rig.yaw, -push_and_rate[1] / 2, 0.005, "half a second's turn")


func test_an_action_replaces_the_stick():
	InputMap.add_action("look_up")
	Input.action_press("look_up")
	await drawn_for(0.5)
	Input.action_release("look_up")
	InputMap.erase_action("look_up")
	check_near(rig.pitch, deg_to_rad(60), 0.005)


func test_the_wheel_zooms_with_easing_between_the_limits():
	click_mouse(MOUSE_BUTTON_WHEEL_DOWN)
	check_near(rig.distance, 5.75, 0.001)
	await drawn()
	check(arm_length() > 5.0 and arm_length() < 5.4, "eased, not %s" % arm_length())
	for wheel_and_limit in [[MOUSE_BUTTON_WHEEL_DOWN, 10.0], [MOUSE_BUTTON_WHEEL_UP, 2.0]]:
		for notch in 30:
			click_mouse(wheel_and_limit[0])
		await drawn_for(1)
		check_near(arm_length(), wheel_and_limit[1], 0.001)


func test_a_trackpad_zooms_by_scrolling_and_by_pinching():
	var pan := InputEventPanGesture.new()
	pan.position = CENTRE
	pan.delta = Vector2(0, 2)
	send_input(pan)
	check_near(rig.distance, 5.75, 0.001)
	var pinch := InputEventMagnifyGesture.new()
	pinch.position = CENTRE
	pinch.factor = 2.0
	send_input(pinch)
	check_near(rig.distance, 5.75 / 2, 0.001)


func test_captured_look_works_under_a_hud():
	cover_screen(ColorRect.new())
	rig.mode = CameraRig3D.MODE_FIRST_PERSON
	move_mouse(Vector2(100, 0))
	check_near(rig.yaw, deg_to_rad(-15), 0.0001)


func test_a_button_keeps_a_drag_and_a_scroll_that_start_on_it():
	var button := Button.new()
	button.mouse_force_pass_scroll_events = false
	cover_screen(button)
	press_mouse(MOUSE_BUTTON_RIGHT)
	move_mouse(Vector2(100, 0))
	click_mouse(MOUSE_BUTTON_WHEEL_UP)
	check_eq([rig.yaw, rig.distance], [0.0, 5.0])


func test_a_drag_that_ends_on_a_button_ends():
	press_mouse(MOUSE_BUTTON_RIGHT)
	cover_screen(Button.new())
	move_mouse(Vector2(100, 0))
	release_mouse(MOUSE_BUTTON_RIGHT)
	move_mouse(Vector2(100, 0))
	check_near(rig.yaw, deg_to_rad(-15), 0.0001)


func test_escape_stops_the_look_and_a_click_resumes_it():
	rig.mode = CameraRig3D.MODE_FIRST_PERSON
	tap_key(KEY_ESCAPE)
	for frame in 2:
		move_mouse(Vector2(100, 0))
		await drawn()
	check_eq(rig.yaw, 0.0)
	click_mouse(MOUSE_BUTTON_LEFT)
	move_mouse(Vector2(100, 0))
	check_near(rig.yaw, deg_to_rad(-15), 0.0001)


func test_a_rig_that_is_not_the_players_view_takes_no_input():
	rig.mode = CameraRig3D.MODE_CAPTURED_ORBIT
	var other := Camera3D.new()
	world.add_child(other)
	var ways := {
		not_controlled = func(off): rig.player_controlled = not off,
		not_current = func(off): (other if off else camera).make_current(),
		not_owned = func(off): rig.set_multiplayer_authority(2 if off else 1),
	}
	set_joy_axis(JOY_AXIS_RIGHT_X, 1.0)
	for way in ways:
		ways[way].call(true)
		await drawn()
		var before := [rig.yaw, rig.distance]
		move_mouse(Vector2(100, 0))
		click_mouse(MOUSE_BUTTON_WHEEL_UP)
		await drawn(2)
		check_eq([rig.yaw, rig.distance], before, way)
		ways[way].call(false)


func test_in_split_screen_the_mouse_turns_its_own_rig_once_wherever_the_cursor_is():
	rig.player_controlled = false
	var rigs := []
	for side in 2:
		var container := SubViewportContainer.new()
		container.stretch = true
		container.position.x = side * 640
		container.size = Vector2(640, 720)
		container.add_child(SubViewport.new())
		rigs.append(CameraRig3D.new())
		rigs[side].mode = CameraRig3D.MODE_CAPTURED_ORBIT
		rigs[side].use_mouse = side == 0
		rigs[side].gamepad = side
		container.get_child(0).add_child(rigs[side])
		world.add_child(container)
	await drawn()
	move_mouse(Vector2(100, 0), Vector2(300, 360))
	move_mouse(Vector2(100, 0), Vector2(900, 360))
	set_joy_axis(JOY_AXIS_RIGHT_X, -1.0, 1)
	await drawn_for(0.5)
	check_near(rigs[0].yaw, deg_to_rad(-30), 0.0001, "the mouse's rig")
	check_near(rigs[1].yaw, PI / 2, 0.005, "the second gamepad's rig")
	check_eq(rigs[1].get_viewport().get_camera_3d(), rigs[1].get_camera())


func cover_screen(control: Control):
	control.size = CENTRE * 2
	world.add_child(control)
