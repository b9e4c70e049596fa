extends StepperCase


func run_apart(steppers: Array, duration: float):
	for tick in roundi(duration * rate):
		await ticks()
		var cells := {}
		for stepper in steppers:
			cells[stepper.cell] = true
		if not check_eq(cells.size(), steppers.size(), "cells held"):
			return


func test_the_first_in_the_tree_wins_a_cell_and_the_other_gives_up():
	build(["....."])
	var pair := [spawn(Vector2i(0, 0)), spawn(Vector2i(4, 0))]
	for stepper in pair:
		check(stepper.move_to(Vector2i(2, 0)))
	await run_apart(pair, 2)
	check_eq([pair[0].cell, pair[1].cell], [Vector2i(2, 0), Vector2i(3, 0)])
	check_eq([count("path_finished", pair[0]), count("path_failed", pair[1])], [1, 1])


func test_a_swap_in_a_corridor_ends_and_in_the_open_succeeds():
	for height in [1, 2]:
		heard.clear()
		build(TileKit.field(8, height))
		var pair := [spawn(Vector2i(1, 0)), spawn(Vector2i(6, 0))]
		pair[0].queue_steps([1, 2, 3, 4, 5].map(func(_i): return Vector2i.RIGHT))
		pair[1].move_to(Vector2i(2, 0))
		await run_apart(pair, 3)
		check_eq(count("path_failed" if height == 1 else "path_finished"), 2)


func test_groups_pass_through_each_other_and_holders_can_be_looked_up():
	build(["...."])
	var guard = spawn(Vector2i(1, 0))
	var ghost = spawn(Vector2i(0, 0), {occupancy_layer = 2, occupancy_mask = 2})
	check(ghost.try_step(Vector2i.RIGHT))
	check_eq(ghost.get_stepper_at(Vector2i(1, 0)), guard)
	check_eq(ghost.get_stepper_at(Vector2i(0, 0)), null)
	guard.free()
	check_eq(ghost.get_stepper_at(Vector2i(1, 0)), ghost)
	var other = spawn(Vector2i(2, 0))
	check(other.can_enter(Vector2i(1, 0)))
	ghost.occupancy_layer = 3
	check(not other.can_enter(Vector2i(1, 0)))


func test_followers_keep_up_round_corners_without_stalling():
	build([".......", "######.", "......."])
	var line := [spawn(Vector2i(2, 0))]
	for x in [1, 0]:
		line.append(spawn(Vector2i(x, 0), {follow_target = line[-1]}))
	line[0].move_to(Vector2i(0, 2))
	await run_apart(line, 2.5)
	check_eq(line.map(func(it): return it.cell.x), [0, 1, 2])
	check_eq(count("walk_started"), 3)


func test_followers_do_not_keep_their_leader_from_a_wide_door():
	build(["....#...", "....#...", "....#...", "........", "........"])
	seed(5)
	var starts := Array(map.get_used_cells()).filter(func(cell): return cell.x < 4)
	for attempt in 300:
		heard.clear()
		starts.shuffle()
		var settings := {auto_step = false, allow_diagonals = attempt % 2 == 1}
		var line := [spawn(starts[0], settings)]
		for index in 1 + attempt % 3:
			line.append(spawn(starts[index + 1], settings.merged({follow_target = line[-1]})))
		var is_under_way: bool = line[0].move_to(Vector2i(7, 0))
		for tick in 300:
			for stepper in line:
				stepper.step(1.0 / 30.0)
		var ended := count("path_finished") + count("path_failed")
		check_eq(ended, int(is_under_way), "paths ended from %s" % [starts.slice(0, line.size())])
		for stepper in line:
			stepper.free()


func test_wanderers_keep_near_home_and_off_each_other():
	build(TileKit.field(9, 9))
	var crowd := []
	for x in range(2, 7):
		crowd.append(spawn(Vector2i(x, 4), {wander_radius = 2, wander_pause = 0.1}))
	await run_apart(crowd, 10)
	for entry in heard.filter(func(it): return it[1] == "step_started"):
		var away: Vector2i = (entry[3] - Vector2i(2 + crowd.find(entry[0]), 4)).abs()
		check(away.x + away.y <= 2)
	check(count("step_started") > 100)


func test_every_errand_in_a_crowd_ends():
	seed(3)
	build(["..........", ".###.####.", "..........", ".####.###.", ".........."])
	var crowd := range(10).map(func(x): return spawn(Vector2i(x, 0)))
	var floor_cells := map.get_used_cells_by_id(0, Vector2i.ZERO)
	var errands := 0
	for round in 5:
		for stepper in crowd:
			errands += int(stepper.move_to(floor_cells.pick_random()))
		await run_apart(crowd, 14)
		check_eq(count("path_finished") + count("path_failed"), errands)
