class_name TestCase
extends Node
## Base of every `*_test.gd`. Each `test_*` method runs on a fresh instance, and may await.
##
## A test starts inside a physics tick, before any node's turn. It fails on a failed check,
## on an engine error or warning that it did not expect, or if it checks nothing.
## A file, or a script that it extends, may declare these constants:
## [codeblock]
## const RATES = [30, 60, 144]    # physics ticks a second; default [60]
## const FRAME_RATES = [30, 144]  # frames a second; default [60]
## const PHYSICS_3D = false       # run on one physics engine, not both
## const THREADED = true          # also run with physics on its own thread
## const DISPLAY = true           # run in real time, in a window under Xvfb
## const TIMEOUT = 300            # real seconds before a test counts as hung; default 120
## [/codeblock]

## An empty parent for the test's nodes, freed afterwards.
var world: Node3D
## Physics ticks a second in this run.
var rate := 60
## Whether this run is on Jolt rather than Godot Physics.
var is_jolt := not OS.has_feature("godot_physics")
## Whether physics has its own thread in this run.
var is_threaded := OS.has_feature("physics_thread")

var _check_count := 0
var _failures: Array[String] = []
var _expected_logs: Array[Dictionary] = []
var _held_inputs := {}
## A benchmark's results.
var _rows: Array[Dictionary] = []


## Runs before each test; may await.
func before_each() -> void:
	pass


## Runs after each test, passed or failed; may await.
func after_each() -> void:
	pass


func check(ok: bool, message := "check failed") -> bool:
	_check_count += 1
	if not ok:
		_failures.append("%s: %s" % [_calling_line(), message])
	return ok


func check_eq(actual: Variant, expected: Variant, message := "value") -> bool:
	if _are_comparable(actual, expected) and actual == expected:
		return check(true)
	return check(false, "%s: expected %s, got %s" % [message, expected, actual])


## Compares numbers, or vectors by their distance. NaN is near nothing.
func check_near(actual: Variant, expected: Variant, tolerance: float, message := "value") -> bool:
	var gap: Variant = actual - expected
	var distance: float = absf(gap) if gap is float or gap is int else gap.length()
	if distance <= tolerance:
		return check(true)
	return check(false, "%s: expected %s ± %s, got %s" % [message, expected, tolerance, actual])


## Exactly one error containing [param substring] must be logged during this test, for each call.
func expect_error(substring: String) -> void:
	_expect_log("error", substring)


## As [method expect_error], for a warning.
func expect_warning(substring: String) -> void:
	_expect_log("warning", substring)


## Resumes at the start of a physics tick, before any node's turn.
func ticks(count := 1) -> void:
	for tick in count:
		await get_tree().physics_frame


func seconds(duration: float) -> void:
	await ticks(roundi(duration * Engine.physics_ticks_per_second))


## Resumes at the start of a frame, before any node's turn.
func frames(count := 1) -> void:
	for frame in count:
		await get_tree().process_frame


func press_key(key: Key) -> void:
	_send_key(key, true)


func release_key(key: Key) -> void:
	_send_key(key, false)


## Presses and releases a key within one tick.
func tap_key(key: Key) -> void:
	press_key(key)
	release_key(key)


func press_mouse(button: MouseButton, at := Vector2(640, 360)) -> void:
	_send_mouse_button(button, true, at)


func release_mouse(button: MouseButton, at := Vector2(640, 360)) -> void:
	_send_mouse_button(button, false, at)


## Presses and releases a button; with a wheel "button", scrolls one notch.
func click_mouse(button: MouseButton, at := Vector2(640, 360)) -> void:
	press_mouse(button, at)
	release_mouse(button, at)


func move_mouse(pixels: Vector2, at := Vector2(640, 360)) -> void:
	var event := InputEventMouseMotion.new()
	event.position = at
	event.global_position = at
	event.relative = pixels
	event.screen_relative = pixels
	event.button_mask = Input.get_mouse_button_mask()
	send_input(event)


func set_joy_axis(axis: JoyAxis, value: float, device := 0) -> void:
	var event := InputEventJoypadMotion.new()
	event.device = device
	event.axis = axis
	event.axis_value = value
	send_input(event)
	_held_inputs[["axis", device, axis]] = set_joy_axis.bind(axis, 0.0, device)


## Delivers any event at once, as if it came from the device.
func send_input(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func _send_key(key: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	_send_button(event, pressed, ["key", key])


func _send_mouse_button(button: MouseButton, pressed: bool, at: Vector2) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.position = at
	event.global_position = at
	_send_button(event, pressed, ["mouse", button])


func _send_button(event: InputEvent, pressed: bool, id: Array) -> void:
	event.pressed = pressed
	if pressed:
		_held_inputs[id] = _send_button.bind(event.duplicate(), false, id)
	else:
		_held_inputs.erase(id)
	send_input(event)


func _release_inputs() -> void:
	for release: Callable in _held_inputs.values():
		release.call()


func _expect_log(kind: String, substring: String) -> void:
	_check_count += 1
	_expected_logs.append({kind = kind, text = substring})


## Why this test failed, given what the engine logged during it. Empty if it passed.
func _verdict(logged: Array[Dictionary]) -> Array[String]:
	var failures := _failures.duplicate()
	for expected in _expected_logs:
		var found := logged.find_custom(
			func(entry): return entry.kind == expected.kind and expected.text in entry.text
		)
		if found < 0:
			failures.append('expected %s "%s" was not logged' % [expected.kind, expected.text])
		else:
			logged.remove_at(found)
	for entry in logged:
		failures.append("unexpected %s: %s (%s)" % [entry.kind, entry.text, entry.place])
	if _check_count == 0:
		failures.append("the test checked nothing")
	return failures


func _calling_line() -> String:
	for frame: Dictionary in get_stack():
		if not frame.source.ends_with("/test_case.gd"):
			return "%s:%d" % [frame.source.get_file(), frame.line]
	return "?"


## GDScript's == raises an error on unrelated types.
static func _are_comparable(a: Variant, b: Variant) -> bool:
	for family in [
		[TYPE_INT, TYPE_FLOAT], [TYPE_STRING, TYPE_STRING_NAME], [TYPE_NIL, TYPE_OBJECT]
	]:
		if typeof(a) in family and typeof(b) in family:
			return true
	return typeof(a) == typeof(b)
