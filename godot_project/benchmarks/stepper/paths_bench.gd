extends Benchmark
## `find_path` from GDScript, against the engine's own path finders on the same map and trips.

const PHYSICS_3D = false
const TIMEOUT = 900
const SIDE = 256
const TRIPS = 100
const ROUNDS = 5

var _map: TileMapLayer
var _stepper: TileStepper2D


func bench_moving_ai() -> void:
	if movingai_folder.is_empty():
		add_figure("Moving AI maps (pass --movingai FOLDER)", 0, "maps")
		return
	var ratios := []
	for file in DirAccess.get_files_at(movingai_folder):
		if file.get_extension() == "map":
			var text := FileAccess.get_file_as_string(movingai_folder.path_join(file))
			var rows := RegEx.create_from_string("[^.\\n]").sub(text.replace("\r", ""), "#", true)
			_build(Array(rows.split("\n", false)).slice(4), true)
			var trips := _check_scenarios(movingai_folder.path_join(file + ".scen"))
			ratios.append(_race_grid("find_path, " + file, trips, 4.0))
	add_ratio("find_path, Moving AI, geometric mean", geometric_mean(ratios), 10.0)


func bench_game_maps() -> void:
	var makers: Array[Callable] = [
		MapMaker.town, MapMaker.dungeon, MapMaker.caves, MapMaker.overworld
	]
	for maker in makers:
		for diagonals: bool in [false, true]:
			_build(maker.call(SIDE), diagonals)
			var label := "find_path, %s, %d ways" % [maker.get_method(), 8 if diagonals else 4]
			_race_grid(label, _random_trips(), 5.0)


func bench_small_map() -> void:
	_build(MapMaker.town(34), false)
	_race_grid("find_path, 34x34 town, 4 ways", _random_trips(), 1.0)


func bench_weighted_map() -> void:
	for diagonals: bool in [false, true]:
		_build(MapMaker.weighted(SIDE), diagonals)
		_race_grid(
			"find_path, weighted, %d ways" % (8 if diagonals else 4), _random_trips(), 2.0, false
		)


func bench_hex_map() -> void:
	_build(MapMaker.overworld(SIDE), false, TileSet.TILE_SHAPE_HEXAGON)
	var graph := AStar2D.new()
	var id := func(cell: Vector2i) -> int: return cell.y * SIDE + cell.x
	var cells := _map.get_used_cells_by_id(0, Vector2i.ZERO)
	for cell in cells:
		graph.add_point(id.call(cell), _map.map_to_local(cell) * Vector2(1, 2 / sqrt(3)))
	for cell in cells:
		for next in _map.get_surrounding_cells(cell):
			if _map.get_cell_atlas_coords(next) == Vector2i.ZERO:
				graph.connect_points(id.call(cell), id.call(next))
	var trips := _random_trips()
	var theirs := func() -> void:
		for trip in trips:
			graph.get_id_path(trip.y * SIDE + trip.x, trip.w * SIDE + trip.z)
	var options := {calls = trips.size(), rounds = ROUNDS, goal = 2.0}
	compare_calls("find_path, hex, against AStar2D", _walk.bind(trips), theirs, options)


func bench_building_and_editing() -> void:
	_build(MapMaker.overworld(512), true)
	var trip := _random_trips()[0]
	var goal := Vector2i(trip.z, trip.w)
	var next_door := _stepper.find_path(goal)[0]
	var rebuild := func() -> void:
		_stepper.refresh_map()
		_stepper.find_path(next_door)
	compare_calls("search data for 512x512", rebuild, _fill_grid, {rounds = ROUNDS, goal = 1.0})
	var edit := func() -> void:
		for symbol: String in "#.":
			TileKit.paint(_map, next_door, symbol)
			_stepper.find_path(next_door)
	compare_calls("one edited tile and a short path", edit, Callable(), {calls = 2})
	for around in _map.get_surrounding_cells(goal):
		TileKit.paint(_map, around, "#")
	var grid := _fill_grid()
	compare_calls(
		"find_path, goal walled in",
		_stepper.find_path.bind(goal),
		grid.get_id_path.bind(_stepper.cell, goal),
		{rounds = ROUNDS}
	)
	await ticks()
	var samples := []
	for tick in 120:
		var started := Time.get_ticks_usec()
		_stepper.step(1.0 / 60)
		samples.append(Time.get_ticks_usec() - started)
	add_timings("watching 512x512 for shortcuts, a tick", samples)


func _build(rows: Array, diagonals: bool, shape := TileSet.TILE_SHAPE_SQUARE) -> void:
	for old in world.get_children():
		old.free()
	_map = TileKit.layer(rows)
	_map.tile_set.tile_shape = shape
	_map.enabled = false
	_stepper = TileStepper2D.new()
	_stepper.player_controlled = false
	_stepper.allow_diagonals = diagonals
	world.add_child(_map)
	world.add_child(_stepper)


## Checks every published length, and returns an even sample of the trips.
func _check_scenarios(path: String) -> Array[Vector4i]:
	var lines := FileAccess.get_file_as_string(path).split("\n", false).slice(1)
	var trips: Array[Vector4i] = []
	for index in lines.size():
		var fields := lines[index].replace("\t", " ").split_floats(" ")
		var trip := Vector4i(int(fields[4]), int(fields[5]), int(fields[6]), int(fields[7]))
		_stepper.teleport(Vector2i(trip.x, trip.y))
		var length := 0.0
		var from := _stepper.cell
		for cell in _stepper.find_path(Vector2i(trip.z, trip.w)):
			length += from.distance_to(cell)
			from = cell
		check_near(length, fields[8], 0.01, "%s, line %d" % [path.get_file(), index + 2])
		if index % ceili(lines.size() / float(TRIPS)) == 0:
			trips.append(trip)
	add_figure("lengths checked, " + path.get_file(), lines.size(), "scenarios")
	return trips


## Only trips that have a path, since a failed search is the baseline's worst case.
func _random_trips() -> Array[Vector4i]:
	seed(4)
	var cells := _map.get_used_cells_by_id(0, Vector2i.ZERO)
	var trips: Array[Vector4i] = []
	while trips.size() < TRIPS:
		var from: Vector2i = cells.pick_random()
		var to: Vector2i = cells.pick_random()
		_stepper.teleport(from)
		if not _stepper.find_path(to).is_empty():
			trips.append(Vector4i(from.x, from.y, to.x, to.y))
	return trips


func _walk(trips: Array[Vector4i]) -> void:
	for trip in trips:
		_stepper.teleport(Vector2i(trip.x, trip.y))
		_stepper.find_path(Vector2i(trip.z, trip.w))


## The baseline is the faster of AStarGrid2D's modes. Jumping ignores weights.
func _race_grid(label: String, trips: Array[Vector4i], goal: float, may_jump := true) -> float:
	var grid := _fill_grid()
	var theirs := func() -> void:
		for trip in trips:
			grid.get_id_path(Vector2i(trip.x, trip.y), Vector2i(trip.z, trip.w))
	if may_jump:
		var times: Array[int] = []
		for jumping: bool in [false, true]:
			grid.jumping_enabled = jumping
			var started := Time.get_ticks_usec()
			theirs.call()
			times.append(Time.get_ticks_usec() - started)
		grid.jumping_enabled = times[1] < times[0]
	var options := {calls = trips.size(), rounds = ROUNDS, goal = goal}
	return compare_calls(label, _walk.bind(trips), theirs, options)


## Weights are scaled so that the least is 1, or AStarGrid2D's paths would not be the shortest.
func _fill_grid() -> AStarGrid2D:
	var grid := AStarGrid2D.new()
	var diagonals := _stepper.allow_diagonals
	grid.region = _map.get_used_rect()
	grid.diagonal_mode = (
		grid.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES if diagonals else grid.DIAGONAL_MODE_NEVER
	)
	grid.default_compute_heuristic = (
		grid.HEURISTIC_OCTILE if diagonals else grid.HEURISTIC_MANHATTAN
	)
	grid.default_estimate_heuristic = grid.default_compute_heuristic
	grid.update()
	var has_roads := not _map.get_used_cells_by_id(0, TileKit.coords("=")).is_empty()
	for cell in _map.get_used_cells():
		var data := _map.get_cell_tile_data(cell)
		if data.get_collision_polygons_count(0) > 0:
			grid.set_point_solid(cell)
		elif has_roads:
			var cost: float = data.get_custom_data("cost")
			grid.set_point_weight_scale(cell, (cost if cost else 1.0) / TileKit.COSTS["="])
	return grid
