extends "camera_fixture.gd"
## A real window and a real cursor, moved by xdotool.

const PHYSICS_3D = false
const DISPLAY = true
const START = Vector2i(300, 200)


func before_each():
	get_viewport().disable_3d = true
	await super()
	await point_at(START)


func after_each():
	await xdotool("mouseup 1 mouseup 3")
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	super()


func test_a_right_drag_hides_the_cursor_has_no_jolt_and_puts_the_cursor_back():
	await xdotool("mousedown 3")
	check_eq([Input.mouse_mode, rig.yaw, rig.pitch], [Input.MOUSE_MODE_CAPTURED, 0.0, 0.0])
	await xdotool("mousemove_relative 100 40")
	await xdotool("mouseup 3")
	check_near(Vector2(rig.yaw, rig.pitch), Vector2(-15, -6) * PI / 180, 0.001)
	check_cursor_is_back()


func test_losing_focus_ends_a_drag_without_a_jolt():
	await xdotool("mousedown 3")
	await xdotool("set_desktop 1")
	await get_tree().create_timer(0.4).timeout
	check(not get_window().has_focus(), "the desktop has the focus")
	check_cursor_is_back()
	await xdotool("mousemove_relative 50 0")
	check_eq(rig.yaw, 0.0)
	await xdotool("set_desktop 0")
	await get_tree().create_timer(0.4).timeout


func test_a_drag_that_starts_on_a_button_leaves_the_cursor_alone():
	var button := Button.new()
	button.size = Vector2(2000, 2000)
	world.add_child(button)
	await xdotool("mousedown 3 mousemove_relative 100 0")
	check_eq([Input.mouse_mode, rig.yaw], [Input.MOUSE_MODE_VISIBLE, 0.0])


func test_captured_look_works_under_a_hud_until_escape_and_again_after_a_click():
	var hud := ColorRect.new()
	hud.position = Vector2(540, 260)
	hud.size = Vector2(200, 200)
	world.add_child(hud)
	await capture()
	await xdotool("mousemove_relative 100 0")
	await xdotool("key Escape")
	check_cursor_is_back()
	await xdotool("mousemove_relative 20 0")
	await xdotool("click 1")
	check_eq(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED)
	check_near(Vector2(rig.yaw, rig.pitch), Vector2(deg_to_rad(-15), 0), 0.001)


func test_pausing_frees_the_cursor_until_play_resumes():
	await capture()
	get_tree().paused = true
	await pause()
	check_cursor_is_back()
	get_tree().paused = false
	await pause()
	check_eq([Input.mouse_mode, rig.yaw], [Input.MOUSE_MODE_CAPTURED, 0.0])


func test_leaving_the_tree_restores_the_games_own_mouse_mode():
	Input.mouse_mode = Input.MOUSE_MODE_HIDDEN
	await capture()
	rig.free()
	check_eq(Input.mouse_mode, Input.MOUSE_MODE_HIDDEN)


func test_a_game_that_toggles_the_cursor_on_escape_is_not_fought():
	await capture()
	var toggle := func(event):
		if event.is_action_pressed("ui_cancel"):
			Input.mouse_mode = Input.MOUSE_MODE_CAPTURED - Input.mouse_mode as Input.MouseMode
	get_window().window_input.connect(toggle)
	for mode in [Input.MOUSE_MODE_VISIBLE, Input.MOUSE_MODE_CAPTURED]:
		await xdotool("key Escape")
		check_eq(Input.mouse_mode, mode)
	get_window().window_input.disconnect(toggle)
	await xdotool("mousemove_relative 100 0")
	check_near(rig.yaw, deg_to_rad(-15), 0.001)


func test_the_cursor_passes_between_rigs_and_comes_back():
	await capture()
	var second := CameraRig3D.new()
	second.mode = CameraRig3D.MODE_FIRST_PERSON
	world.add_child(second)
	for next in [second, rig]:
		next.get_camera().make_current()
		await pause()
		check_eq(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED)
	rig.mode = CameraRig3D.MODE_ORBIT
	await pause()
	check_cursor_is_back()


func test_an_unmanaged_cursor_is_left_to_the_game():
	rig.manage_cursor = false
	rig.mode = CameraRig3D.MODE_FIRST_PERSON
	await xdotool("click 1 mousemove_relative 100 0")
	check_eq([Input.mouse_mode, rig.yaw], [Input.MOUSE_MODE_VISIBLE, 0.0])
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	await pause()
	await xdotool("key Escape mousemove_relative 100 0")
	check_near(rig.yaw, deg_to_rad(-15), 0.001)


func capture():
	rig.mode = CameraRig3D.MODE_FIRST_PERSON
	await pause()
	check_eq(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED)


func check_cursor_is_back():
	check_eq(Input.mouse_mode, Input.MOUSE_MODE_VISIBLE, "mouse mode")
	check_eq(DisplayServer.mouse_get_position() - get_window().position, START, "cursor")


func point_at(point: Vector2i):
	var on_screen := get_window().position + point
	await xdotool("mousemove %d %d" % [on_screen.x, on_screen.y])


func xdotool(commands: String):
	check_eq(OS.execute("xdotool", commands.split(" ")), 0, "xdotool's exit code")
	await pause()


## Long enough for the X server's events to arrive and be acted on.
func pause():
	await get_tree().create_timer(0.15).timeout
	await drawn(3)
