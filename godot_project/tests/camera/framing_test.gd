extends "camera_fixture.gd"

const PHYSICS_3D = false


func test_first_person_sits_at_the_head_that_the_rig_marks():
	rig.position.y = 0.74
	rig.mode = CameraRig3D.MODE_FIRST_PERSON
	rig.yaw = 1.0
	rig.pitch = -0.5
	rig.snap()
	check_near(camera.global_position, TARGET_START + Vector3(0, 0.74, 0), 0.0001)
	check_near(camera.global_rotation, Vector3(-0.5, 1.0, 0), 0.0001)


func test_a_turning_or_scaled_target_does_not_turn_or_scale_the_view():
	target.rotation = Vector3(0.3, 2, 0.1)
	target.scale *= 3
	await drawn()
	check(camera.global_transform.is_equal_approx(Transform3D(Basis(), Vector3(0, 2, 5))))


func test_a_rig_with_no_yaw_starts_the_way_it_was_placed():
	target.rotation.y = 1.0
	var placed := CameraRig3D.new()
	var aimed := CameraRig3D.new()
	aimed.yaw = 0
	target.add_child(placed)
	target.add_child(aimed)
	check_near(Vector2(placed.yaw, aimed.yaw), Vector2(1, 0), 0.0001)


func test_follow_mode_keeps_its_angle_and_still_zooms():
	rig.mode = CameraRig3D.MODE_FOLLOW
	press_mouse(MOUSE_BUTTON_RIGHT)
	move_mouse(Vector2(200, 200))
	set_joy_axis(JOY_AXIS_RIGHT_X, 1)
	click_mouse(MOUSE_BUTTON_WHEEL_DOWN)
	await drawn_for(1)
	check_near(camera.global_rotation, Vector3(deg_to_rad(-55), 0, 0), 0.0001)
	check_near(arm_length(), 5.75, 0.001)


func test_straight_above_the_target_the_view_is_level():
	for mode in [CameraRig3D.MODE_ORBIT, CameraRig3D.MODE_FOLLOW]:
		for look_at_height in [0.0, -1.0]:
			rig.mode = mode
			rig.look_at_height = look_at_height
			rig.yaw = 0.7
			rig.pitch = -PI / 2
			rig.snap()
			check_near(camera.global_position, TARGET_START + Vector3(0, 5, 0), 0.001)
			check_near(forward(), Vector3.DOWN, 0.001)
			check_near(camera.global_basis.x, Vector3.RIGHT.rotated(Vector3.UP, 0.7), 0.001)


func test_a_change_of_mode_blends_and_says_when_to_hide_the_model():
	var model := Node3D.new()
	target.add_child(model)
	rig.hide_in_first_person = model
	var heard := []
	rig.first_person_changed.connect(func(active): heard.append([active, arm_length() < 1.2]))
	rig.mode = CameraRig3D.MODE_FIRST_PERSON
	await check_blends_to(TARGET_START)
	check(not model.visible and rig.is_first_person(), "inside")
	rig.mode = CameraRig3D.MODE_ORBIT
	await check_blends_to(TARGET_START + Vector3(0, 0, 5))
	check(model.visible and not rig.is_first_person(), "outside")
	check_eq(heard, [[true, true], [false, true]])


func test_zooming_past_the_limit_enters_first_person_only_if_asked():
	for is_allowed in [false, true]:
		rig.zoom_to_first_person = is_allowed
		for notch in 12:
			click_mouse(MOUSE_BUTTON_WHEEL_UP)
		await drawn_for(1)
		check_near(arm_length(), 0.0 if is_allowed else 2.0, 0.001)
	click_mouse(MOUSE_BUTTON_WHEEL_DOWN)
	await check_blends_to(TARGET_START + Vector3(0, 0, 2))


func test_the_shoulder_swaps_with_a_blend():
	rig.shoulder_offset = 0.6
	await drawn()
	tap_key(KEY_V)
	await check_blends_to(TARGET_START + Vector3(-0.6, 0, 5))
	rig.swap_shoulder()
	await check_blends_to(TARGET_START + Vector3(0.6, 0, 5))


func test_a_new_target_is_blended_to_however_far():
	var other := Node3D.new()
	other.position = Vector3(100, 2, 0)
	world.add_child(other)
	rig.target = other
	await check_blends_to(Vector3(100, 2, 5))
	rig.target = null
	await check_blends_to(Vector3(0, 2, 5))


func test_a_freed_target_leaves_the_camera_in_place_with_one_warning():
	detach_rig()
	await drawn()
	expect_warning("assign a new `target`")
	target.free()
	await drawn(10)
	check_near(camera.global_position, Vector3(0, 2, 5), 0.0001)
	check_eq(rig.target, null)
	rig.target = world
	await check_blends_to(Vector3(0, 0, 5))


func test_horizontal_and_vertical_lag_each_halve_in_their_own_time():
	rig.horizontal_half_life = 0.5
	rig.vertical_half_life = 0.25
	target.position += Vector3(2, 2, 0)
	await drawn_for(0.5)
	check_near(camera.global_position, target.position + Vector3(-1, -0.5, 5), 0.02)
	rig.snap()
	check_near(camera.global_position, target.position + Vector3(0, 0, 5), 0.0001)


func test_look_ahead_leads_by_its_time():
	rig.look_ahead_time = 0.5
	await walk(Vector3(4, 1, 0), 3)
	check_near(camera.global_position, target.position + Vector3(2, 0, 5), 0.01)


func test_recentring_waits_for_the_player_then_swings_behind_the_target():
	target.rotation.y = 2.0
	await drawn_for(2)
	check_eq(rig.yaw, 0.0, "off by default")
	rig.auto_recenter = true
	rig.turn(Vector2(1, 0))
	await drawn_for(1.4)
	check_near(rig.yaw, 1.0, 0.0001, "during the delay")
	await drawn_for(0.6)
	check_near(rig.yaw, 1.5, 0.02, "after one half-life")


func test_shake_swings_the_view_and_dies_away_without_moving_the_aim():
	rig.shake(1)
	var widest := 0.0
	for frame in 40:
		await drawn()
		widest = maxf(widest, forward().angle_to(Vector3.FORWARD))
	check(widest > 0.01 and widest < rig.shake_angle * sqrt(2), "swing of %s" % widest)
	check_eq([forward(), rig.yaw, rig.pitch], [Vector3.FORWARD, 0.0, 0.0])


func test_the_head_bobs_only_when_asked_and_walking():
	rig.mode = CameraRig3D.MODE_FIRST_PERSON
	rig.snap()
	check_near(await walk(Vector3(4, 0, 0), 1), 2.0, 0.0001, "off by default")
	rig.bob_height = 0.05
	check_near(await walk(Vector3(4, 0, 0), 2), 1.95, 0.002, "the lowest point")
	await drawn_for(1)
	check_near(camera.global_position.y, 2.0, 0.0001, "at rest")


## Returns the camera's lowest height.
func walk(velocity: Vector3, duration: float) -> float:
	var lowest := INF
	for frame in roundi(duration * 60):
		target.position += velocity / 60
		await drawn()
		lowest = minf(lowest, camera.global_position.y)
	return lowest


func check_blends_to(goal: Vector3):
	var whole := camera.global_position.distance_to(goal)
	var longest := 0.0
	for frame in roundi(rig.blend_time * 60) + 1:
		var before := camera.global_position
		await drawn()
		longest = maxf(longest, before.distance_to(camera.global_position))
	check_near(camera.global_position, goal, 0.001, "the blend's end")
	check(longest < whole * 0.07, "%s m of %s in one frame" % [longest, whole])
