extends MoverCase
## The built-in controls, with injected events.

var _actions := []


func after_each():
	_actions.map(InputMap.erase_action)


func _player(kind: String, settings := {}, index := 0) -> Lane:
	var lane := lane_for({kind = kind}, index)
	lane.ground()
	lane.spawn(Vector3.ZERO, settings.merged({player_controlled = true}))
	return lane


func _way(lane: Lane) -> Vector3:
	await lane.run(0.3)
	var start := lane.feet()
	await lane.run(0.5)
	return (lane.feet() - start) * 2


func _bind(action: String, key: Key):
	var event := InputEventKey.new()
	event.physical_keycode = key
	InputMap.add_action(action)
	InputMap.action_add_event(action, event)
	_actions.append(action)


func test_each_moves_with_no_set_up_and_with_a_script_of_every_callback():
	for kind in ALL:
		for scripted in BOTH:
			var lane := lane_for()
			lane.ground()
			var mover := Lane.make_mover(kind)
			if scripted:
				mover.set_script(preload("../harness/every_callback.gd"))
			mover.position.y = 0.9
			lane.mover = mover
			lane.add_child(mover)
			press_key(KEY_W)
			check_near(await _way(lane), Vector3(0, 0, -5), 0.1, kind)
			release_key(KEY_W)
			check_near(await _way(lane), Vector3.ZERO, 0.001, kind + " stops")
			var view := -get_viewport().get_camera_3d().global_basis.z
			check(view.z < -0.1 and absf(view.x) < 0.001, kind + " is seen along -Z")
			check_eq(mover.get_child_count(), 0, "children that the game sees")
			if scripted:
				check(mover.calls.has_all(["ready", "physics_process", "input"]), "the script runs")
			lane.free()
			await ticks()


func test_keys_sticks_and_diagonals():
	for kind in ALL:
		var lane := _player(kind)
		for keys in [[KEY_S, KEY_D], [KEY_DOWN, KEY_RIGHT]]:
			keys.map(press_key)
			check_near(await _way(lane), Vector3(1, 0, 1).normalized() * 5, 0.1, "diagonal")
			keys.map(release_key)
		set_joy_axis(JOY_AXIS_LEFT_X, -0.6)
		check_near(await _way(lane), Vector3(-2.5, 0, 0), 0.05, "half way out of the dead zone")
		set_joy_axis(JOY_AXIS_LEFT_X, 0.1)
		check_near(await _way(lane), Vector3.ZERO, 0.001, "in the dead zone")
		set_joy_axis(JOY_AXIS_LEFT_X, 0)
		lane.free()


func test_the_mouse_turns_a_first_person_walk():
	var lane := _player("rigid")
	await ticks(3)
	click_mouse(MOUSE_BUTTON_LEFT)
	await ticks(3)
	move_mouse(Vector2(300, 200))
	press_key(KEY_W)
	var way := await _way(lane)
	var view := get_viewport().get_camera_3d().global_basis
	check(way.x > 1, "turned right: %s" % way)
	check_near(way, Vector3.UP.cross(view.x) * 5, 0.1, "goes the way it looks, at full speed")


func test_forward_follows_any_camera_or_the_world():
	var camera := Camera3D.new()
	world.add_child(camera)
	var lane := _player("character")
	press_key(KEY_W)
	for pitch in [0, -60, -90]:
		camera.rotation_degrees = Vector3(pitch, 90, 0)
		check_near(await _way(lane), Vector3(-5, 0, 0), 0.1, "pitch %d" % pitch)
	check_near(-lane.mover.basis.z, Vector3.LEFT, 0.01, "faces its travel")
	lane.mover.move_relative_to = CharacterMover3D.MOVE_RELATIVE_TO_WORLD
	check_near(await _way(lane), Vector3(0, 0, -5), 0.1, "world axes")
	lane.mover.facing = CharacterMover3D.FACING_VIEW
	await lane.run(0.6)
	check_near(-lane.mover.basis.z, Vector3.LEFT, 0.01, "faces the view")
	check_eq(get_viewport().get_camera_3d(), camera, "the game's camera stays")


func test_a_plain_child_camera_does_not_spin_the_body():
	var lane := _player("character")
	lane.mover.add_child(Camera3D.new())
	press_key(KEY_D)
	check_near(await _way(lane), Vector3(5, 0, 0), 0.1, "strafes")


func test_jump_sprint_and_crouch_keys():
	for kind in WALKERS:
		var lane := _player(kind)
		await lane.run(0.2)
		tap_key(KEY_SPACE)
		check_near((await lane.watch(0.8)).top, 0.25, 0.01, "a tap between ticks hops")
		press_key(KEY_SPACE)
		check_near((await lane.watch(1.5)).top, 1, 0.02, "a held key jumps")
		check_eq(lane.signals.jumped, 4 if kind == "rigid" else 2, "repeats on the rigid mover")
		release_key(KEY_SPACE)
		await lane.run(0.8)
		[KEY_W, KEY_SHIFT].map(press_key)
		check_near((await _way(lane)).length(), 8, 0.1, "sprints")
		press_key(KEY_CTRL)
		check_near((await _way(lane)).length(), 2.5, 0.1, "crouches")
		lane.mover.player_controlled = false
		check_near(await _way(lane), Vector3.ZERO, 0.001, "lets go with the controls")
		check(not lane.mover.sprinting and not lane.mover.is_crouched(), "and of the buttons")
		[KEY_W, KEY_SHIFT, KEY_CTRL].map(release_key)
		lane.free()


func test_an_action_replaces_its_fallback():
	_bind("leap", KEY_J)
	var lane := _player("rigid", {action_jump = "leap"})
	await lane.run(0.2)
	tap_key(KEY_SPACE)
	await lane.run(0.2)
	check_eq(lane.signals.jumped, 0, "Space")
	tap_key(KEY_J)
	await lane.run(0.2)
	check_eq(lane.signals.jumped, 1, "J")
	check(not InputMap.has_action("move_left"), "the Input Map is left alone")


func test_two_players_have_their_own_actions_and_gamepads():
	_bind("p2_right", KEY_L)
	var first := _player("character", {gamepad = 0})
	var second := _player(
		"character", {gamepad = 1, use_keyboard = false, action_right = "p2_right"}, 1
	)
	await ticks(2)
	set_joy_axis(JOY_AXIS_LEFT_Y, 1, 1)
	press_key(KEY_A)
	await ticks(2)
	check_near(first.mover.move_direction, Vector3.LEFT, 0.001, "first")
	check_near(second.mover.move_direction, Vector3.BACK, 0.001, "second")
	set_joy_axis(JOY_AXIS_LEFT_Y, 0, 1)
	release_key(KEY_A)
	press_key(KEY_L)
	await ticks(2)
	check_eq(first.mover.move_direction, Vector3.ZERO, "first")
	check_near(second.mover.move_direction, Vector3.RIGHT, 0.001, "second")


func test_idle_controls_leave_a_scripts_intent_alone():
	var lane := _player("character", {move_direction = Vector3.RIGHT, sprinting = true})
	check_near(await _way(lane), Vector3(8, 0, 0), 0.1, "way")


func test_typing_does_not_move_it():
	var lane := _player("character")
	var line := LineEdit.new()
	world.add_child(line)
	line.grab_focus()
	line.edit()
	press_key(KEY_W)
	check_near(await _way(lane), Vector3.ZERO, 0.001, "way")
