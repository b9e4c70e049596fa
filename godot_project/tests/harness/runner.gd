extends SceneTree
## The engine's half of `cargo xtask test` and `bench`. Its one argument is a JSON request: either
## {describe: [files]}, or {file, cases: [{method, rate}]} to run. It prints a record for each.

const ErrorLog = preload("error_log.gd")
const RECORD_PREFIX = "@footwork "
const SETTINGS = ["RATES", "FRAME_RATES", "PHYSICS_3D", "THREADED", "DISPLAY", "TIMEOUT"]

var _log := ErrorLog.new()


func _initialize() -> void:
	OS.add_logger(_log)
	var request: Dictionary = JSON.parse_string(OS.get_cmdline_user_args()[0])
	if request.has("describe"):
		for file: String in request.describe:
			_print_record(_describe(file))
	else:
		var script: GDScript = load(request.file)
		for case: Dictionary in request.cases:
			_print_record(await _run(script, case.method, int(case.rate)))
	OS.remove_logger(_log)
	quit()


func _print_record(record: Variant) -> void:
	print(RECORD_PREFIX, JSON.stringify(record))


func _describe(file: String) -> Dictionary:
	var script: GDScript = load(file)
	var description := {methods = []}
	if script == null or not script.can_instantiate():
		return description
	for method in script.get_script_method_list():
		if method.name not in description.methods:
			description.methods.append(method.name)
	while script != null:
		var constants := script.get_script_constant_map()
		for setting: String in SETTINGS:
			if constants.has(setting):
				description.get_or_add(setting.to_lower(), constants[setting])
		script = script.get_base_script()
	return description


func _run(script: GDScript, method: String, rate: int) -> Dictionary:
	_reset_engine(rate)
	await physics_frame
	var test: TestCase = script.new()
	test.rate = rate
	test.world = Node3D.new()
	test.world.name = "World"
	root.add_child(test)
	root.add_child(test.world)
	var engine := test.world.get_world_3d().direct_space_state.get_class()
	if engine.begins_with("Jolt") != test.is_jolt:
		push_error("The run is on the wrong physics engine: %s." % engine)

	await test.before_each()
	await test.call(method)
	await test.after_each()

	# The test may have ended inside a signal of a node that is about to be freed.
	await process_frame
	test._release_inputs()
	for node in root.get_children():
		if node != test:
			node.queue_free()
	await process_frame
	var outcome := {failures = test._verdict(_log.take()), rows = test._rows}
	test.free()
	return outcome


func _reset_engine(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	Engine.time_scale = 1.0
	paused = false
	# The sample turns this on, but a test starts from what a new project has.
	physics_interpolation = false
	root.size = root.content_scale_size
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	for action in InputMap.get_actions():
		Input.action_release(action)
	InputMap.load_from_project_settings()
	seed(0)
