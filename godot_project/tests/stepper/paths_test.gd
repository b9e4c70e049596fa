extends StepperCase

const DETOUR = [".....#.....", ".###.#.###.", "..........."]


func test_hopeless_goals_give_nothing_and_log_nothing():
	build(["..#.."])
	var stepper = spawn()
	for goal in [Vector2i(2, 0), Vector2i(4, 0), Vector2i(0, -70_000)]:
		check_eq(stepper.find_path(goal), [])
		check(not stepper.move_to(goal))
	check_eq(stepper.find_path(Vector2i.ZERO), [])
	check(stepper.move_to(Vector2i.ZERO))
	await ticks(2)
	check_eq(heard, [[stepper, "path_finished"]])


func test_a_wall_painted_on_the_way_is_walked_round():
	build(TileKit.field(8, 3))
	var stepper = spawn()
	stepper.move_to(Vector2i(7, 0))
	await seconds(0.3)
	paint(Vector2i(3, 0), "#")
	paint(Vector2i(3, 1), " ")
	check(Vector2i(3, 2) in stepper.find_path(Vector2i(7, 0)))
	paint(Vector2i(5, 2), "S")
	await seconds(3)
	check_eq([stepper.cell, count("path_finished"), count("walk_finished")], [Vector2i(7, 0), 1, 1])
	check(trail().all(stepper.can_enter), "it kept to the floor")


func test_a_path_that_is_cut_off_fails_once():
	build(["......"])
	var stepper = spawn()
	stepper.move_to(Vector2i(5, 0))
	paint(Vector2i(3, 0), "#")
	await seconds(0.5)
	check_eq([stepper.cell, count("path_failed"), count("path_finished")], [Vector2i(2, 0), 1, 0])


func test_the_only_door_is_used_at_once():
	build(["..#..", "..#.."])
	var stepper = spawn()
	for round in 3:
		check_eq(stepper.find_path(Vector2i(4, 0)), [])
		paint(Vector2i(2, 1), ".")
		check_eq(stepper.find_path(Vector2i(4, 0)).size(), 6)
		paint(Vector2i(2, 1), "#")
	for x in range(1, 4):
		paint(Vector2i(x, -1), ".")
	check_eq(stepper.find_path(Vector2i(4, 0)).size(), 6, "a bridge outside the old map")


func test_a_shortcut_is_taken_within_a_second():
	build(TileKit.field(120, 120))
	for y in 119:
		paint(Vector2i(60, y), "#")
	var stepper = spawn(Vector2i(59, 0))
	stepper.move_to(Vector2i(61, 0))
	paint(Vector2i(60, 3), ".")
	await seconds(1)
	check(stepper.get_remaining_path().size() < 10, "the path was planned again")
	await seconds(2)
	check_eq(stepper.cell, Vector2i(61, 0))


func test_a_refresh_finds_a_shortcut_at_once():
	build(DETOUR)
	var stepper = spawn(Vector2i(4, 0))
	check_eq(stepper.find_path(Vector2i(6, 0)).size(), 6)
	paint(Vector2i(5, 0), ".")
	stepper.refresh_map()
	check_eq(stepper.find_path(Vector2i(6, 0)).size(), 2)


func test_a_map_that_was_left_alone_is_read_afresh():
	build(DETOUR)
	var first = spawn(Vector2i(4, 0))
	first.find_path(Vector2i(6, 0))
	await ticks(3)
	first.free()
	paint(Vector2i(5, 0), ".")
	check_eq(spawn(Vector2i(4, 0)).find_path(Vector2i(6, 0)).size(), 2)


func test_a_blocked_path_can_wait_or_stop_instead():
	build(TileKit.field(5, 2))
	var waiter = spawn(Vector2i(0, 0), {on_blocked = TileStepper2D.ON_BLOCKED_WAIT, max_wait = 2})
	var quitter = spawn(Vector2i(0, 1), {on_blocked = TileStepper2D.ON_BLOCKED_STOP})
	waiter.move_to(Vector2i(4, 0))
	quitter.move_to(Vector2i(4, 1))
	paint(Vector2i(2, 0), "#")
	paint(Vector2i(3, 1), "#")
	await seconds(1.5)
	check_eq([waiter.cell, quitter.cell], [Vector2i(1, 0), Vector2i(2, 1)])
	check_eq([count("path_failed", waiter), count("path_failed", quitter)], [0, 1])
	paint(Vector2i(2, 0), ".")
	await seconds(0.7)
	check_eq(count("path_finished", waiter), 1)


func test_an_unreachable_goal_can_go_to_the_nearest_cell():
	build(["...#.", "...#."])
	var stepper = spawn(Vector2i.ZERO, {go_to_nearest = true})
	check(stepper.move_to(Vector2i(4, 1)))
	await seconds(1)
	check_eq([stepper.cell, count("path_finished")], [Vector2i(2, 1), 1])


func test_reachable_cells_follow_the_costs():
	build(["==.~.", "#.###"])
	var cells = spawn(Vector2i(2, 0)).get_reachable_cells(3)
	check_eq(cells, [Vector2i(1, 0), Vector2i(0, 0), Vector2i(1, 1), Vector2i(3, 0)])


func test_a_teleport_ends_the_step_and_the_path_and_frees_the_cell():
	build(DETOUR)
	var stepper = spawn()
	var other = spawn(Vector2i(0, 2))
	stepper.move_to(Vector2i(10, 0))
	await seconds(0.3)
	stepper.teleport(Vector2i(7, 2))
	check(not stepper.is_walking() and other.can_enter(Vector2i(2, 0)))
	check_eq(stepper.position, centre(Vector2i(7, 2)))
	await seconds(0.5)
	check_eq([stepper.cell, count("path_finished"), count("walk_finished")], [Vector2i(7, 2), 0, 1])


func test_any_handler_may_teleport_remove_or_restore_the_stepper():
	build(DETOUR)
	var other = spawn(Vector2i(0, 2))
	for signal_name in ["walk_started", "step_started", "step_finished"]:
		for action in ["teleport", "remove", "restore"]:
			var stepper = spawn(Vector2i(9, 2), {cells_per_second = 500})
			var saved = stepper.snapshot()
			stepper.teleport(Vector2i.ZERO)
			var actions := {
				teleport = func(..._args): stepper.teleport(Vector2i(9, 2)),
				remove = func(..._args): world.remove_child(stepper),
				restore = func(..._args): stepper.restore(saved),
			}
			stepper.connect(signal_name, actions[action])
			stepper.move_to(Vector2i(4, 0))
			await ticks(3)
			check_eq(stepper.cell, Vector2i(1, 0) if action == "remove" else Vector2i(9, 2), action)
			check(not stepper.is_walking() and stepper.get_remaining_path().is_empty())
			check(other.can_enter(Vector2i(0, 0)) and other.can_enter(Vector2i(1, 0)))
			stepper.free()


func test_handlers_that_answer_at_once_cannot_hang_a_tick():
	build(["..."])
	var stepper = spawn()
	stepper.path_finished.connect(func(): stepper.move_to(stepper.cell))
	stepper.move_to(Vector2i.ZERO)
	await ticks(2)
	check(count("path_finished") in range(2, 20))


func test_far_apart_tiles_work_alike():
	build([".."])
	paint(Vector2i(60_000, 60_000), ".")
	paint(Vector2i(60_001, 60_000), ".")
	var stepper = spawn()
	check_eq(stepper.find_path(Vector2i(60_000, 60_000)), [])
	stepper.teleport(Vector2i(60_000, 60_000))
	check_eq(stepper.find_path(Vector2i(60_001, 60_000)), [Vector2i(60_001, 60_000)])
