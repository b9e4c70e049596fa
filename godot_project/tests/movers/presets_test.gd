extends MoverCase
## Preset files, and the numbers of those that ship.

const SHIPPED = "res://addons/footwork/presets/"
const CLASSES = [
	"CharacterMover3D", "RigidMover3D", "ShapeSlider3D", "CameraRig3D", "TileStepper2D"
]

var _folder := "user://préréglages 日本 %d" % OS.get_process_id()


func before_each():
	DirAccess.make_dir_recursive_absolute(_folder)


func after_each():
	for file in DirAccess.get_files_at(_folder):
		DirAccess.remove_absolute(_folder.path_join(file))
	DirAccess.remove_absolute(_folder)


func _write(text: String) -> String:
	var path := _folder.path_join("é.json")
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func _preset(settings: String, node := "CharacterMover3D", version := 1) -> String:
	return _write('{"version": %d, "node": "%s", "settings": {%s}}' % [version, node, settings])


func _node(type := "CharacterMover3D") -> Node:
	var node: Node = ClassDB.instantiate(type)
	world.tree_exiting.connect(node.free)
	return node


func test_every_node_saves_and_loads_its_tuning():
	var path := _folder.path_join("saved.json")
	for type in CLASSES:
		var tuned := _node(type)
		check_eq(tuned.save_preset(path), OK, type)
		var settings: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(path)).settings
		var names := settings.keys().filter(func(name): return tuned.get(name) is float)
		names.map(func(name): tuned.set(name, tuned.get(name) * 0.9))
		tuned.player_controlled = false
		check_eq(tuned.save_preset(path), OK, type)
		var fresh := _node(type)
		check_eq(fresh.load_preset(path), OK, type)
		check_eq(names.map(fresh.get), names.map(tuned.get), type)
		check(names.size() > 1 and fresh.player_controlled, "wiring stays")


func test_a_partial_preset_as_windows_saves_it():
	var mover := _node()
	mover.gravity = 7
	var preset := {version = 1, node = "CharacterMover3D", settings = {move_speed = 3}}
	var text := "\ufeff" + JSON.stringify(preset, "\t").replace("\n", "\r\n")
	check_eq(mover.load_preset(_write(text)), OK)
	check_eq([mover.move_speed, mover.gravity], [3.0, 7.0])


func test_a_faulty_preset_is_refused_whole():
	var mover := _node()
	var faults := [
		[
			_preset.bind('"gravity": 1, "move_sped": 3'),
			"no setting `move_sped`; did you mean `move_speed`?"
		],
		[
			_preset.bind('"gravity": 1, "air_jumps": "two"'),
			'`air_jumps` cannot be "two"; use a whole number'
		],
		[
			_preset.bind('"gravity": 1, "air_control": 4'),
			"`air_control` cannot be 4; use a number from 0 to 1"
		],
		[_preset.bind('"gravity": 1, "ground_mask": 4'), "`ground_mask` belongs to the scene"],
		[_preset.bind('"gravity": 1', "RigidMover3D"), 'use one made for "CharacterMover3D"'],
		[_preset.bind('"gravity": 1', "CharacterMover3D", 2), "update the addon"],
		[_preset.bind('"gravity": 1' + " ".repeat(1_000_000)), "the limit is 1 MB"],
		[_write.bind("[".repeat(100_000)), "not JSON"],
		[_folder.path_join.bind("é missing.json"), "no such file"],
	]
	for fault in faults:
		expect_error(fault[1])
		check(mover.load_preset(fault[0].call()) != OK and mover.gravity == 20, fault[1])
	expect_error('"%s": it is not JSON' % _write(""))
	mover.load_preset(_write(""))


func test_a_failed_save_leaves_the_old_file():
	var path := _write("old")
	# A folder where the draft would go.
	var draft := "%s.%d.tmp" % [path, OS.get_process_id()]
	DirAccess.make_dir_absolute(draft)
	expect_error("cannot save the preset")
	check(_node().save_preset(path) != OK)
	check_eq(FileAccess.get_file_as_string(path), "old")
	DirAccess.remove_absolute(draft)


func test_all_shipped_presets_load():
	var files := Array(DirAccess.get_files_at(SHIPPED)).filter(
		func(file): return file.ends_with(".json")
	)
	check(files.size() >= 8, "presets are there")
	for file in files:
		var type: String = JSON.parse_string(FileAccess.get_file_as_string(SHIPPED + file)).node
		check_eq(_node(type).load_preset(SHIPPED + file), OK, file)


func _classic(kind: String, height := Lane.HEIGHT) -> Lane:
	var lane := lane_for({kind = kind})
	lane.ground()
	check_eq(
		lane.spawn(Vector3.UP * (height - Lane.HEIGHT) / 2).load_preset(
			SHIPPED + kind + "_classic.json"
		),
		OK
	)
	return lane


func test_the_classic_character():
	var lane := _classic("character")
	var mover = lane.mover
	mover.move_direction = Vector3.RIGHT
	await lane.run(0.1)
	check_near(mover.basis.z.angle_to(Vector3.LEFT), PI / 2 / exp(1), 0.01, "turns at 10/s")
	await lane.run(0.1)
	check_near(mover.get_speed(), 1.2, 0.01, "ramps at 6 m/s²")
	await lane.run(0.2)
	check_near(mover.get_speed(), 2, 0.001, "speed")
	mover.jump()
	await ticks()
	var seen := await lane.watch(1, mover.is_grounded)
	check_near(Vector2(seen.top, seen.time), Vector2(1, 2 * sqrt(0.1)), 0.02, "jump at gravity 20")
	mover.move_direction = Vector3.ZERO
	await lane.run(0.2)
	check_near(mover.get_speed(), 0.8, 0.01, "ramps down")
	check_near(maxf(mover.ground_reach, mover.step_height), 0.2, 1e-6, "reach")


func test_the_classic_rigid_mover():
	var lane := _classic("rigid", 2)
	var mover = lane.mover
	mover.player_controlled = true
	await lane.run(0.5)
	check_near(mover.position.y, 1, 0.005, "a 2 m capsule")
	check_near(get_viewport().get_camera_3d().global_position.y, 1.74, 0.005, "eyes")
	check_near(mover.air_control, 1 / (mover.ground_drag + 1), 0.001, "air control")
	mover.move_direction = Vector3.RIGHT
	check_near((await lane.watch(1)).fastest, 7, 0.01, "the cap is not overshot")
	mover.move_direction = Vector3.ZERO
	await lane.run(0.2)
	check_near(mover.get_speed(), 7 * exp(-0.2 * mover.ground_drag), 0.05, "ground drag")
	mover.teleport(Vector3.UP * 30)
	mover.add_knockback(Vector3.RIGHT * 20)
	await lane.run(0.5)
	check_near(mover.get_speed(), 20 * exp(-0.5), 0.4, "air drag of 1")
	check_near(mover.position.y, 30 - mover.gravity / 8, 0.05, "which does not slow the fall")


func test_the_classic_slider():
	var lane := _classic("slider", 2)
	lane.wall(Vector3(2, 0, 0), Vector3.LEFT)
	lane.mover.move_direction = heading(17)
	await lane.run(1)
	check_near(lane.mover.position.x, 1.3, 0.005, "a radius of 0.7")
	check(not lane.mover.is_walking(), "under 0.3")
	lane.mover.move_direction = heading(18)
	await lane.run(0.2)
	check_near(lane.mover.get_speed(), lane.mover.move_speed, 0.01, "over 0.3")
	check_eq([lane.mover.body_height, lane.mover.turn_rate], [2.0, 10.0])
