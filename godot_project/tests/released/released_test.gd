extends NodeCase
## What each released version stored must open whole. `expected.json` was written with those files.

const FOLDER = "res://tests/released/0.1.0/"

var expected: Dictionary = JSON.parse_string(
	FileAccess.get_file_as_string(FOLDER + "expected.json")
)


func test_scenes_and_presets_give_their_settings():
	for type in expected:
		var tuned := make(type)
		check_eq(tuned.load_preset(FOLDER + type + ".preset.json"), OK, type)
		for node in [_instance(type), tuned]:
			for setting in expected[type].settings:
				check_near(
					float(node.get(setting)), float(expected[type].settings[setting]), 1e-6, setting
				)
			node.free()


func test_saves_stand_where_they_stood_and_carry_on():
	for type in expected:
		var node := _instance(type)
		world.add_child(node)
		check_eq(
			node.load_state(FileAccess.get_file_as_string(FOLDER + type + ".save.json")), OK, type
		)
		var saved = str_to_var(expected[type].saved)
		if node is CameraRig3D:
			check_near(Vector2(node.yaw, node.pitch), saved, 1e-6, type)
		elif node is TileStepper2D:
			check_eq(node.cell, saved, type)
			await seconds(4)
			check_eq(node.cell, Vector2i(9, 4), "ends its path")
		else:
			check_near(node.position, saved, 1e-6, type)
			await seconds(1)
			check_near(node.get_speed(), 4, 0.02, type + " walks on")
		node.free()


func test_recordings_end_where_they_ended():
	for type in STEPPABLE:
		var node := _instance(type)
		world.add_child(node)
		var recorder := add("IntentRecorder", {}, "", node)
		await ticks(2)
		check_eq(recorder.load_recording(FOLDER + type + ".recording"), OK, type)
		check_eq(recorder.play(), OK, type)
		await recorder.finished
		check_near(node.position, str_to_var(expected[type].recording_ends), 1e-4, type)
		node.queue_free()
		await ticks(2)


func _instance(type: String) -> Node:
	return load(FOLDER + type + ".tscn").instantiate()
