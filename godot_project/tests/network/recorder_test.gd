extends TestCase

const RATES = [60, 144]
const KEYS = [KEY_W, KEY_A, KEY_S, KEY_D, KEY_SPACE, KEY_SHIFT, KEY_CTRL]

var path := "user://recorder test é %d.intents" % OS.get_process_id()


func before_each():
	for box in [
		[Vector3(0, -1.4, 0), Vector3(90, 1, 90)], [Vector3(2, -0.8, 0), Vector3(2, 0.3, 9)]
	]:
		var block = StaticBody3D.new()
		block.set_script(Block)
		block.position = box[0]
		block.size = box[1]
		world.add_child(block)


func after_each():
	DirAccess.remove_absolute(path)


func recorder_on(mover_class: String) -> IntentRecorder:
	var mover = ClassDB.instantiate(mover_class)
	mover.add_child(IntentRecorder.new())
	world.add_child(mover)
	return mover.get_child(0)


func write(bytes: PackedByteArray):
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)


func test_keys_are_replayed_bit_for_bit_on_another_node():
	for mover_class in ["CharacterMover3D", "ShapeSlider3D", "TileStepper2D"]:
		seed(7)
		var recorder := recorder_on(mover_class)
		var mover = recorder.get_parent()
		await ticks(5)
		recorder.record()
		var course := []
		for tick in 3 * rate:
			if randi() % 6 == 0:
				[press_key, release_key, tap_key].pick_random().call(KEYS.pick_random())
			if mover is TileStepper2D and tick % 70 == 0:
				mover.try_step(Vector2i.UP)
				mover.move_to(Vector2i(randi() % 5, 3))
			await ticks()
			course.append(mover.transform)
		recorder.stop()
		check(mover.auto_step and course[0] != course[-1])
		check_near(recorder.get_duration(), 3.0, 0.001)
		check_eq(recorder.save_recording(path), OK)
		mover.free()

		var replayer := recorder_on(mover_class)
		var ghost = replayer.get_parent()
		var endings := []
		replayer.finished.connect(func(): endings.append(ghost.transform))
		check_eq([replayer.load_recording(path), replayer.play()], [OK, OK])
		for tick in course.size():
			await ticks()
			if not check_eq(ghost.transform, course[tick], "%s, tick %d" % [mover_class, tick]):
				break
		await ticks()
		check_eq(endings, [course[-1]])
		check(ghost.player_controlled and not replayer.is_playing())
		KEYS.map(release_key)
		ghost.free()


func test_faulty_files_are_refused_and_the_loaded_recording_stays():
	var recorder := recorder_on("TileStepper2D")
	recorder.record()
	await seconds(1)
	recorder.stop()
	recorder.save_recording(path)
	var good := FileAccess.get_file_as_bytes(path)
	expect_error("recorded on a TileStepper2D")
	check_eq(recorder_on("ShapeSlider3D").load_recording(path), ERR_INVALID_DATA)
	var newer := good.duplicate()
	newer[16] += 1
	var huge := good.duplicate()
	huge.resize(16_000_001)
	var faults := {
		"not a recording": PackedByteArray(),
		"damaged or cut short": good.slice(0, -1),
		"update the addon": newer,
		"limit is 16 MB": huge,
	}
	for message in faults:
		write(faults[message])
		expect_error(message)
		check_eq(recorder.load_recording(path), ERR_INVALID_DATA)
	expect_error("no such file")
	check_eq(recorder.load_recording("user://no such recording"), ERR_FILE_NOT_FOUND)
	check_near(recorder.get_duration(), 1.0, 0.001)


func test_misuse_is_explained():
	expect_error("nothing to play")
	recorder_on("TileStepper2D").play()
	expect_error("cannot record. Its parent")
	recorder_on("Node3D").record()
	var stepper_intent = recorder_on("TileStepper2D").get_parent().get_intent()
	expect_error("not an intent for this kind")
	check_eq(
		recorder_on("CharacterMover3D").get_parent().apply_intent(stepper_intent), ERR_INVALID_DATA
	)


func test_a_handler_may_restart_the_replay_and_the_mover_may_be_freed_during_one():
	var recorder := recorder_on("TileStepper2D")
	var stepper = recorder.get_parent()
	recorder.record()
	stepper.move_direction = Vector2.RIGHT
	await seconds(1)
	recorder.play()
	stepper.step_finished.connect(func(cell): return cell.x == 2 and recorder.play())
	await seconds(3)
	check(recorder.is_playing() and stepper.cell.x <= 2)
	stepper.free()
	await ticks(2)


func test_the_ghost_repeats_the_best_run_and_the_hud_shows_its_time():
	var level = load(LevelList.scene_path("ghost_race")).instantiate()
	level.best_run = path
	world.add_child(level)
	var runner = level.get_node("Runner")
	var ghost = level.get_node("Ghost")
	press_key(KEY_W)
	for tick in 25 * rate:
		await ticks()
		if runner.get_contacts():
			runner.jump()
		if ghost.visible:
			break
	check("Best" in level.get_node("Hud").note)
	release_key(KEY_W)
	await level.get_node("Ghost/Recorder").finished
	check_near(ghost.position.z, -47.5, 1.5)
	check(runner.position.z > -5, "the runner is back at the start")


func test_the_manuals_example_replays_a_lap():
	var race = Manual.example_node("multiplayer")
	world.add_child(race)
	race.recorder = recorder_on("TileStepper2D")
	race.replayer = recorder_on("TileStepper2D")
	race.replayer.get_parent().occupancy_mask = 0
	race.start_lap()
	race.recorder.get_parent().move_to(Vector2i(2, 2))
	await seconds(1)
	race.finish_lap(path)
	await race.replayer.finished
	check_eq(race.replayer.get_parent().cell, Vector2i(2, 2))
