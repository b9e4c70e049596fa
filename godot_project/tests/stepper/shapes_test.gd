extends StepperCase
## Every tile shape, layout and offset axis, against the engine's own neighbours and centres.

const KEYS = {KEY_A: Vector2.LEFT, KEY_D: Vector2.RIGHT, KEY_W: Vector2.UP, KEY_S: Vector2.DOWN}


func build_shape(shape: int, layout := 0, axis := 0, size := Vector2i(64, 32)):
	var tiles := TileKit.tile_set()
	tiles.tile_shape = shape
	tiles.tile_layout = layout
	tiles.tile_offset_axis = axis
	tiles.tile_size = size
	build(TileKit.field(15, 15), Vector2i(-7, -7), tiles)


func for_each_shape(visit: Callable):
	for shape in 4:
		for layout in 6:
			for axis in 2:
				build_shape(shape, layout, axis)
				var stepper = spawn(Vector2i.ZERO, {auto_step = false})
				await visit.call(stepper, "shape %d, layout %d, axis %d" % [shape, layout, axis])
				stepper.free()
				map.free()


func sorted(cells: Array) -> Array:
	cells.sort()
	return cells


func test_neighbours_and_centres_are_the_engines():
	await for_each_shape(
		func(stepper, label):
			map.transform = Transform2D(0.4, Vector2(1.5, 0.7), 0.0, Vector2(-90, 33))
			for cell in [Vector2i(0, 0), Vector2i(-3, -1), Vector2i(2, -3), Vector2i(-1, 2)]:
				stepper.teleport(cell)
				var neighbours := sorted(map.get_surrounding_cells(cell))
				check_eq(sorted(stepper.get_reachable_cells(1)), neighbours, label)
				for next in neighbours:
					stepper.teleport(cell)
					stepper.move_direction = centre(next) - centre(cell)
					stepper.step(0.1)
					stepper.move_direction = Vector2.ZERO
					check_eq(stepper.cell, next, label)
					check_near(stepper.global_position, centre(cell).lerp(centre(next), 0.5), 0.01)
	)


func test_keys_reach_every_neighbour_and_lead_their_way_on_screen():
	await for_each_shape(
		func(stepper, label):
			stepper.player_controlled = true
			var reached := {}
			for keys in [[KEY_A], [KEY_D], [KEY_W], [KEY_S]] + corners():
				stepper.teleport(Vector2i(-1, -1))
				keys.map(press_key)
				await ticks()
				stepper.step(0.01)
				keys.map(release_key)
				reached[stepper.cell] = true
				var travel := centre(stepper.cell) - centre(Vector2i(-1, -1))
				check(travel.dot(KEYS[keys[-1]]) > 0, "%s: %s went %s" % [label, keys, travel])
				await ticks()
			var neighbours := sorted(map.get_surrounding_cells(Vector2i(-1, -1)))
			check_eq(sorted(reached.keys()), neighbours, label)
	)


func corners() -> Array:
	return [[KEY_A, KEY_W], [KEY_A, KEY_S], [KEY_D, KEY_W], [KEY_D, KEY_S]]


func test_paths_are_as_short_as_a_breadth_first_search():
	seed(5)
	await for_each_shape(
		func(stepper, label):
			for wall in 60:
				paint(Vector2i(randi_range(-7, 7), randi_range(-7, 7)), "#")
			paint(Vector2i.ZERO, ".")
			var steps := {Vector2i.ZERO: 0}
			var open := [Vector2i.ZERO]
			for cell in open:
				for next in map.get_surrounding_cells(cell):
					if map.get_cell_atlas_coords(next) == Vector2i.ZERO and next not in steps:
						steps[next] = steps[cell] + 1
						open.append(next)
			for goal in map.get_used_cells():
				check_eq(stepper.find_path(goal).size(), steps.get(goal, 0), label)
	)


func test_up_on_a_hex_map_zigzags_straight_up():
	build_shape(TileSet.TILE_SHAPE_HEXAGON, 0, 0, Vector2i(56, 64))
	var stepper = spawn(Vector2i.ZERO, {move_direction = Vector2.UP})
	await seconds(1.1)
	check_eq(stepper.cell, Vector2i(0, -6))


func test_isometric_diagonals_cross_corners():
	build_shape(TileSet.TILE_SHAPE_ISOMETRIC)
	var stepper = spawn(Vector2i.ZERO, {allow_diagonals = true})
	check(stepper.try_step(Vector2i.UP))
	check_eq(stepper.cell, map.get_neighbor_cell(Vector2i.ZERO, TileSet.CELL_NEIGHBOR_TOP_CORNER))


func test_it_rides_a_layer_that_moves_or_changes_its_tile_size():
	build(TileKit.field(4, 4))
	var stepper = spawn(Vector2i(2, 3))
	map.position = Vector2(500, -20)
	map.tile_set.tile_size = Vector2i(10, 24)
	await ticks()
	check_eq([stepper.cell, stepper.global_position], [Vector2i(2, 3), centre(Vector2i(2, 3))])
