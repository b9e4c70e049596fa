extends StepperCase
## The promises that every node keeps.


func test_moves_with_no_set_up_at_all():
	var stepper := TileStepper2D.new()
	world.add_child(stepper)
	press_key(KEY_D)
	await seconds(0.9)
	release_key(KEY_D)
	await seconds(0.3)
	check_eq(stepper.cell, Vector2i(5, 0))
	check_eq(stepper.position, Vector2(88, 8))


func test_a_script_with_every_callback_does_not_disable_it():
	var source := "var calls := 0\n"
	for callback in ["_init", "_enter_tree", "_ready", "_exit_tree", "_draw"]:
		source += "func %s() -> void: calls += 1\n" % callback
	for callback in ["_process", "_physics_process"]:
		source += "func %s(_delta: float) -> void: calls += 1\n" % callback
	for callback in ["_input", "_unhandled_input", "_unhandled_key_input", "_shortcut_input"]:
		source += "func %s(_event: InputEvent) -> void: calls += 1\n" % callback
	source += "func _notification(what: int) -> void: calls += cell.x if what > 9 else 0\n"
	build(TileKit.field(9, 1))
	var stepper = spawn(Vector2i.ZERO, {player_controlled = true}, scripted(source))
	stepper.set_notify_local_transform(true)
	tap_key(KEY_RIGHT)
	await seconds(0.3)
	check_eq(stepper.global_position, centre(Vector2i(1, 0)))
	check(stepper.calls > 20, "the script's callbacks ran too")


func test_starts_where_it_was_placed_on_a_sibling_parent_or_cousin_layer():
	build(TileKit.field(8, 8)).position = Vector2(100, 50)
	var holder := Node2D.new()
	holder.position = Vector2(-7, 300)
	world.add_child(holder)
	for parent in [world, map, holder]:
		var stepper := TileStepper2D.new()
		var place := centre(Vector2i(3, 5)) + Vector2(9, -9)
		stepper.position = place if parent == world else parent.to_local(place)
		parent.add_child(stepper)
		check_eq(stepper.cell, Vector2i(3, 5))
		check_near(stepper.global_position, centre(Vector2i(3, 5)), 0.01)
		check(not stepper.can_enter(Vector2i(8, 0)), "the map has an edge")
		stepper.free()


func test_map_position_and_cell_can_be_set_in_any_order():
	var early := TileStepper2D.new()
	early.position = Vector2(70, 40)
	world.add_child(early)
	var by_cell := TileStepper2D.new()
	world.add_child(by_cell)
	by_cell.cell = Vector2i(4, 4)
	build(TileKit.field(8, 8))
	by_cell.tile_map = map
	await ticks(2)
	check_eq(early.global_position, centre(Vector2i(2, 1)))
	check_eq(by_cell.global_position, centre(Vector2i(4, 4)))
	by_cell.position = centre(Vector2i(6, 2))
	check_eq(by_cell.cell, Vector2i(6, 2))
	await ticks()
	check_eq(early.get_stepper_at(Vector2i(6, 2)), by_cell)


func test_a_tile_set_may_come_after_the_stepper():
	var tiles := build(TileKit.field(8, 8)).tile_set
	map.tile_set = null
	var stepper := TileStepper2D.new()
	stepper.position = Vector2(70, 40)
	world.add_child(stepper)
	map.tile_set = tiles
	check_eq(stepper.find_path(Vector2i(3, 1)), [Vector2i(3, 1)])
	check_eq(stepper.position, centre(Vector2i(2, 1)))


func test_found_layers_add_their_solid_tiles():
	build(TileKit.field(4, 1))
	world.add_child(TileKit.layer([" .# "]))
	var stepper = spawn(Vector2i.ZERO, {tile_map = null})
	check_eq([1, 2, 3].map(func(x): return stepper.can_enter(Vector2i(x, 0))), [true, false, true])


func test_the_old_tile_map_is_explained():
	var old = ClassDB.instantiate("TileMap")
	var stepper = spawn()
	expect_error("Extract TileMap layers")
	stepper.set("tile_map", old)
	check_eq(stepper.tile_map, null)
	world.add_child(old)
	expect_error("Extract TileMap layers")
	stepper.free()
	spawn()
	await ticks(3)


func test_bad_input_is_refused_once_and_changes_nothing():
	build(TileKit.field(4, 4))
	var stepper = spawn(Vector2i(1, 1))
	var before = stepper.snapshot()
	var attempts := {
		"`move_direction` cannot": func(): stepper.move_direction = Vector2(NAN, 0),
		"`cells_per_second` cannot": func(): stepper.cells_per_second = -1,
		"`facing` cannot": func(): stepper.facing = Vector2i.ZERO,
		"cannot step by": func(): stepper.step(NAN),
		"cannot step towards": func(): stepper.try_step(Vector2.INF),
		"cannot teleport": func(): stepper.teleport(Vector2i.MAX),
		"cannot queue": func(): stepper.queue_steps([Vector2i.RIGHT, "left"]),
		"`max_cost` cannot": func(): stepper.get_reachable_cells(NAN),
		"cannot follow itself": func(): stepper.follow_target = stepper,
		"`obstacle_layers` cannot": func(): stepper.set("obstacle_layers", [world]),
		"`tile_map` cannot": func(): stepper.set("tile_map", world),
	}
	for message in attempts:
		expect_error(message)
		attempts[message].call()
	check_eq(stepper.snapshot(), before)
	check_eq(stepper.cells_per_second, 5.0)
	check_eq(stepper.find_path(Vector2i.MIN), [])
	check(not stepper.can_enter(Vector2i.MAX))


func test_a_freed_map_or_leader_is_reported_once():
	build(TileKit.field(9, 1))
	var leader = spawn(Vector2i(8, 0))
	var stepper = spawn(Vector2i.ZERO, {follow_target = leader})
	await ticks(3)
	leader.free()
	expect_error("`follow_target` has been freed")
	await seconds(0.5)
	stepper.move_direction = Vector2.RIGHT
	map.free()
	expect_error("`tile_map` has been freed")
	await seconds(0.5)
	check(stepper.tile_map == null and stepper.cell == Vector2i(1, 0))
	stepper.tile_map = build(TileKit.field(3, 1))
	await seconds(0.5)
	check_eq(stepper.cell, Vector2i(2, 0))


func test_survives_duplicating_packing_reparenting_and_pausing():
	build(TileKit.field(9, 3))
	var stepper = spawn(Vector2i(1, 1), {obstacle_layers = [TileKit.layer(["#"])]})
	world.add_child(stepper.obstacle_layers[0])
	for child in world.get_children():
		child.owner = world
	var scene := PackedScene.new()
	scene.pack(world)
	var copy := scene.instantiate()
	add_child(copy)
	var twin = copy.get_child(1)
	check_eq([twin.cell, twin.tile_map], [Vector2i(1, 1), copy.get_child(0)])
	check_eq(twin.obstacle_layers, [copy.get_child(2)])
	copy.free()
	stepper.duplicate(0).free()
	stepper.move_direction = Vector2.RIGHT
	await ticks(9)
	stepper.reparent(map)
	check_eq(stepper.cell, Vector2i(2, 1))
	await seconds(0.1)
	stepper.process_mode = Node.PROCESS_MODE_DISABLED
	await seconds(0.5)
	check_near(stepper.global_position.x, 16 + 32 * 2.5, 0.01)
	stepper.process_mode = Node.PROCESS_MODE_INHERIT
	await seconds(0.4)
	check_eq(stepper.cell, Vector2i(5, 1))
	var place = stepper.position
	get_tree().paused = true
	await ticks(5)
	get_tree().paused = false
	check_eq(stepper.position, place)


func test_a_handler_may_free_other_steppers_and_nothing_outlives_the_last():
	await ticks(3)
	var nodes := get_tree().get_node_count()
	build(TileKit.field(9, 3))
	var trio := range(3).map(
		func(y): return spawn(Vector2i(0, y), {move_direction = Vector2.RIGHT})
	)
	var free_the_rest := func(_cell):
		trio[0].free()
		trio[2].free()
	trio[1].step_finished.connect(free_the_rest, CONNECT_ONE_SHOT)
	await seconds(0.5)
	check_near(trio[1].position.x, 16 + 32 * 2.5, 0.01)
	trio[1].free()
	map.free()
	await ticks(4)
	check_eq(get_tree().get_node_count(), nodes)
