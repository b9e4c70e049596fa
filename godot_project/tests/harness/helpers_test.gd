extends TestCase
## The helpers that every other test leans on.

const RATES = [30, 144]
const THREADED = true


class Probe:
	extends Node
	var elapsed := 0.0
	var events := []

	func _physics_process(delta):
		elapsed += delta

	func _unhandled_input(event):
		events.append(event)


var probe := Probe.new()


func before_each():
	world.add_child(probe)


func test_seconds_are_simulated_at_the_rate():
	await seconds(0.5)
	check_eq(Engine.physics_ticks_per_second, rate)
	check_near(probe.elapsed, 0.5, 1e-6)


func test_injected_input_reaches_nodes_and_is_released_between_tests():
	check(not Input.is_physical_key_pressed(KEY_W), "the key starts released")
	check_eq(Input.get_joy_axis(0, JOY_AXIS_LEFT_X), 0.0)
	press_key(KEY_W)
	set_joy_axis(JOY_AXIS_LEFT_X, 1.0)
	move_mouse(Vector2(3, 4))
	check(Input.is_physical_key_pressed(KEY_W), "the key is held")
	check_eq(probe.events.size(), 3)
	check_eq(probe.events[2].screen_relative, Vector2(3, 4))


func test_expected_messages_pass():
	expect_error("on purpose")
	expect_warning("on purpose")
	push_error("An error on purpose.")
	push_warning("A warning on purpose.")


func test_physics_thread_follows_the_run():
	var setting = ProjectSettings.get_setting_with_override("physics/3d/run_on_separate_thread")
	check_eq(setting, is_threaded)
