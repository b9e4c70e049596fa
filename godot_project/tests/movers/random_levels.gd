class_name RandomLevels
## Seeded obstacles in a closed room, built in each of the ways that Godot offers.

const HALF = 7.0
const ROOF = 9.0
const BUILDS = ["boxes", "meshes", "one mesh", "convex", "csg", "grid map", "height map"]

## The solids, as {place: Transform3D, size: Vector3}, whatever they are built from.
var boxes: Array[Dictionary] = []
## The terrain's heights at whole metres, if there is any.
var heights := PackedFloat32Array()

var _lane: Lane
var _random: RandomNumberGenerator


func _init(lane: Lane, random: RandomNumberGenerator) -> void:
	_lane = lane
	_random = random
	for side in 4:
		var normal := MoverCase.heading(90 * side)
		_add(Vector3(2 * HALF + 2, 30, 1), normal * (HALF + 0.5), Basis.looking_at(normal))
	_add(Vector3(20, 1, 20), Vector3.DOWN * 0.5)
	_add(Vector3(20, 1, 20), Vector3.UP * (ROOF + 0.5))
	var room := boxes.size()
	match lane.given.build:
		"grid map":
			_build_grid_map()
		"height map":
			_build_height_map()
		_:
			_scatter()
	_build(boxes.slice(0, room) if lane.given.build == "grid map" else boxes)


## How deep the deepest of these balls is in anything.
func depth_of(centres: Array, radius: float) -> float:
	var deepest := -INF
	var is_rounded: bool = (
		_lane.test.is_jolt and _lane.given.build in ["boxes", "convex", "grid map"]
	)
	for box in boxes:
		# Jolt rounds the edges of solids by their margin.
		var rounding := (
			minf(0.04, 0.04 * box.size[box.size.min_axis_index()]) if is_rounded else 0.0
		)
		for centre: Vector3 in centres:
			var out: Vector3 = (centre * box.place).abs() - box.size / 2 + Vector3.ONE * rounding
			var distance := out.max(Vector3.ZERO).length() + minf(out[out.max_axis_index()], 0)
			deepest = maxf(deepest, radius + rounding - distance)
	return deepest


## The lowest corner of the terrain's square under a place.
func terrain_under(place: Vector3) -> float:
	if heights.is_empty():
		return 0
	var index := floori(place.z + 8) * 17 + floori(place.x + 8)
	return [heights[index], heights[index + 1], heights[index + 17], heights[index + 18]].min()


func _add(size: Vector3, centre: Vector3, turn := Basis()) -> void:
	boxes.append({size = size, place = Transform3D(turn, centre)})


func _between(low: Vector3, high: Vector3) -> Vector3:
	return low + (high - low) * Vector3(_random.randf(), _random.randf(), _random.randf())


func _scatter() -> void:
	while boxes.size() < 28:
		var centre := _between(Vector3(-HALF, -0.3, -HALF), Vector3(HALF, 1.6, HALF))
		var tilt: Vector3 = [Vector3(0, PI, 0), Vector3(0.4, PI, 0.4), Vector3.ONE * PI][
			boxes.size() % 3
		]
		if Vector2(centre.x, centre.z).length() > 2.8:
			var size := _between(Vector3(0.1, 0.1, 0.4), Vector3(3, 1.5, 3))
			_add(size, centre, Basis.from_euler(_between(-tilt, tilt)))


func _build(solids: Array[Dictionary]) -> void:
	var body := StaticBody3D.new()
	var faces := PackedVector3Array()
	var combiner := CSGCombiner3D.new()
	combiner.use_collision = true
	for box in solids:
		match _lane.given.build:
			"one mesh":
				faces += Lane.box_faces(box.size, box.place)
			"convex":
				var hull := ConvexPolygonShape3D.new()
				hull.points = range(8).map(AABB(-box.size / 2, box.size).get_endpoint)
				Lane.add_shape(body, hull, box.place)
			"csg":
				var brush := CSGBox3D.new()
				brush.size = box.size
				brush.transform = box.place
				combiner.add_child(brush)
			_:
				_lane.block(box.size, box.place.origin, box.place.basis)
	if not faces.is_empty():
		var mesh := ConcavePolygonShape3D.new()
		mesh.set_faces(faces)
		Lane.add_shape(body, mesh)
	_lane.add_child(body)
	_lane.add_child(combiner)


func _build_grid_map() -> void:
	var grid := GridMap.new()
	grid.cell_size = Vector3(1, 0.3, 1)
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	var shape := BoxShape3D.new()
	shape.size = grid.cell_size
	grid.mesh_library.set_item_shapes(0, [shape, Transform3D()])
	for column in 60:
		var cell := Vector3i(_between(Vector3.ONE * -HALF, Vector3.ONE * HALF).floor())
		var count: int = [1, 1, 2, 3, 8][column % 5]
		if Vector2(cell.x + 0.5, cell.z + 0.5).length() > 1.5:
			for level in count:
				grid.set_cell_item(Vector3i(cell.x, level, cell.z), 0)
			_add(Vector3(1, 0.3 * count, 1), Vector3(cell.x + 0.5, 0.15 * count, cell.z + 0.5))
	_lane.add_child(grid)


func _build_height_map() -> void:
	var shape := HeightMapShape3D.new()
	shape.map_width = 17
	shape.map_depth = 17
	for index in 17 * 17:
		var roughness := minf(Vector2(index % 17 - 8, index / 17 - 8).length() / 4, 1.5)
		heights.append(0.05 + _random.randf() ** 2 * roughness)
	shape.map_data = heights
	var body := StaticBody3D.new()
	Lane.add_shape(body, shape)
	_lane.add_child(body)
