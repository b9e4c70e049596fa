extends "camera_fixture.gd"
## The rig as a node in somebody's game: scripts, cameras, bad input, presets and saves.

const PHYSICS_3D = false


func test_a_script_with_every_callback_extends_the_rig():
	await ticks()
	rig.free()
	rig = CameraRig3D.new()
	rig.set_script(preload("../harness/every_callback.gd"))
	target.add_child(rig)
	press_mouse(MOUSE_BUTTON_RIGHT)
	move_mouse(Vector2(600, 0))
	target.position.z = 3
	await drawn(2)
	check_near(camera.global_position, Vector3(-5, 2, 3), 0.001)
	rig.reparent(world)
	check_eq(rig.calls.size(), 8, "callbacks called")


func test_the_manuals_example_shoots_what_it_aims_at():
	await ticks()
	rig.free()
	rig = Manual.example_node("camera_rig_3d")
	target.add_child(rig)
	var victims := []
	rig.connect("shot", victims.append)
	var can := add_box(TARGET_START + Vector3(0.6, 0, -20), Vector3.ONE * 0.3)
	await drawn(3)
	press_key(KEY_SPACE)
	await ticks(3)
	check_eq(victims, [can])


func test_a_signal_handler_may_call_any_method():
	rig.hide_in_first_person = target
	rig.first_person_changed.connect(
		func(_active):
			rig.load_state(rig.save_state())
			rig.aim(10)
			rig.mode = CameraRig3D.MODE_FOLLOW
			rig.player_controlled = false
			detach_rig()
	)
	rig.mode = CameraRig3D.MODE_FIRST_PERSON
	await drawn_for(1)
	check_near(arm_length(), 5.0, 0.001)
	check(target.visible, "the model is shown again")


func test_a_child_camera_is_used_and_replaced_if_it_goes():
	var own := Camera3D.new()
	own.fov = 50
	rig.add_child(own)
	await drawn(2)
	check_eq([camera, get_viewport().get_camera_3d(), own.fov], [own, own, 50.0])
	check_near(own.global_position, Vector3(0, 2, 5), 0.001)
	own.free()
	await drawn()
	check_near(get_viewport().get_camera_3d().global_position, Vector3(0, 2, 5), 0.001)


func test_a_second_rig_takes_neither_the_camera_nor_the_mouse():
	var second := CameraRig3D.new()
	second.mode = CameraRig3D.MODE_FIRST_PERSON
	world.add_child(second)
	await drawn()
	move_mouse(Vector2(100, 0))
	check_eq([get_viewport().get_camera_3d(), second.yaw], [camera, 0.0])


func test_only_the_owners_rig_takes_the_camera():
	rig.free()
	var remote := CameraRig3D.new()
	remote.set_multiplayer_authority(2)
	world.add_child(remote)
	check_eq(get_viewport().get_camera_3d(), null)
	rig = CameraRig3D.new()
	target.add_child(rig)
	check_eq(get_viewport().get_camera_3d(), camera)


func test_a_copy_and_a_packed_scene_each_get_one_camera_and_the_same_view():
	rig.yaw = 1.0
	rig.owner = target
	var scene := PackedScene.new()
	scene.pack(target)
	for copy in [target.duplicate(), scene.instantiate()]:
		world.add_child(copy)
		await drawn()
		check_eq(copy.find_children("*", "Camera3D", true, false).size(), 1)
		check_near(copy.get_child(0).get_camera().global_position, camera.global_position, 0.001)


func test_bad_input_gets_one_error_and_changes_nothing():
	var before := rig.save_state()
	var attempts := {
		"`yaw` cannot": func(): rig.yaw = NAN,
		"`pitch` cannot": func(): rig.pitch = INF,
		"`distance` cannot": func(): rig.distance = -1,
		"`mouse_sensitivity` cannot": func(): rig.mouse_sensitivity = Vector2(NAN, 1),
		"`mode` cannot": func(): rig.set("mode", 9),
		"`target` cannot": func(): rig.target = camera,
		"turn() cannot": func(): rig.turn(Vector2(NAN, 0)),
		"zoom() cannot": func(): rig.zoom(NAN),
		"shake() cannot": func(): rig.shake(NAN),
		"finite reach": func(): rig.aim(-1),
		"it is not JSON": func(): rig.load_state(before.left(30)),
		"`pitch` is out": func(): rig.load_state(before.replace('"pitch":0.0', '"pitch":9')),
		"cannot be -5": func(): rig.load_state(before.replace('ance":5.0', 'ance":-5')),
	}
	for message in attempts:
		expect_error(message)
		attempts[message].call()
	await drawn()
	check_eq(rig.save_state(), before)
	check_near(camera.global_position, Vector3(0, 2, 5), 0.001)


func test_a_value_and_its_limits_can_be_set_in_any_order():
	rig.distance = 30
	rig.min_distance = 20
	rig.max_distance = 40
	await drawn()
	check_near(arm_length(), 30.0, 0.001)
	rig.distance = 90
	await drawn()
	check_eq(rig.distance, 40.0)


func test_a_saved_state_gives_another_rig_the_same_view():
	rig.mode = CameraRig3D.MODE_CAPTURED_ORBIT
	rig.shoulder_offset = 0.5
	rig.swap_shoulder()
	rig.turn(Vector2(2.5, -0.6))
	rig.zoom(3)
	await drawn_for(2)
	var other := CameraRig3D.new()
	other.shoulder_offset = 0.5
	check_eq(other.load_state(rig.save_state()), OK)
	target.add_child(other)
	check(other.get_camera().global_transform.is_equal_approx(camera.global_transform), "pose")
	check_eq(other.mode, rig.mode)


func test_the_classic_preset_has_the_classic_numbers():
	check_eq(rig.load_preset("res://addons/footwork/presets/camera_classic.json"), OK)
	rig.position.y = 0.7
	press_mouse(MOUSE_BUTTON_RIGHT)
	for pixels_pitch_distance in [[5000, -50, 40], [-5000, 20, 20]]:
		move_mouse(Vector2(0, pixels_pitch_distance[0]))
		rig.zoom(pixels_pitch_distance[0] / 100.0)
		await drawn_for(1.5)
		var arm := Vector3.BACK.rotated(Vector3.RIGHT, deg_to_rad(pixels_pitch_distance[1]))
		var place: Vector3 = TARGET_START + Vector3.UP * 15 + arm * pixels_pitch_distance[2]
		check_near(camera.global_position, place, 0.002)
		check_near(forward(), place.direction_to(TARGET_START + Vector3.UP * 10), 0.001)


func test_the_other_presets_load_and_set_their_mode():
	var modes := {
		shooter = CameraRig3D.MODE_CAPTURED_ORBIT,
		platformer = CameraRig3D.MODE_ORBIT,
		top_down = CameraRig3D.MODE_FOLLOW,
	}
	for feel in modes:
		check_eq(rig.load_preset("res://addons/footwork/presets/camera_%s.json" % feel), OK)
		check_eq(rig.mode, modes[feel])


func test_the_inspector_shows_only_what_the_mode_uses():
	var shown_in := {
		CameraRig3D.MODE_ORBIT: ["distance", "pitch", "orbit_button", "mouse_sensitivity"],
		CameraRig3D.MODE_FIRST_PERSON: ["pitch", "bob_height", "mouse_sensitivity"],
		CameraRig3D.MODE_CAPTURED_ORBIT: ["distance", "pitch", "mouse_sensitivity"],
		CameraRig3D.MODE_FOLLOW: ["distance", "follow_pitch"],
	}
	for mode in shown_in:
		rig.mode = mode
		var shown := rig.get_property_list().filter(
			func(it): return it.usage & PROPERTY_USAGE_EDITOR
		)
		for names in shown_in.values():
			for property in names:
				var is_shown := shown.any(func(it): return it.name == property)
				check_eq(is_shown, property in shown_in[mode], "%s in mode %d" % [property, mode])
