extends RefCounted
## The levels that crowds are timed in. Each fills a square of `size` metres round the origin.


static func flat(parent: Node3D, size: float) -> void:
	_box(parent, Vector3(size, 1, size), Vector3.DOWN * 0.5)


## A pillar a metre thick every 4 m, round and square in turns.
static func pillars(parent: Node3D, size: float) -> void:
	flat(parent, size)
	var drum := CylinderShape3D.new()
	drum.height = 3
	var post := BoxShape3D.new()
	post.size = Vector3(1, 3, 1)
	for spot in _grid(size, 4):
		var is_round := posmod(roundi((spot.x + spot.z) / 4), 2) == 0
		_solid(parent, drum if is_round else post, spot + Vector3(2, 1.5, 2))


## Rolling hills, as two triangles a square metre.
static func terrain(parent: Node3D, size: float) -> void:
	var faces := PackedVector3Array()
	var corners: Array[Vector3] = [Vector3.ZERO, Vector3.RIGHT, Vector3.BACK]
	corners.append_array([Vector3.RIGHT, Vector3(1, 0, 1), Vector3.BACK])
	for spot in _grid(size, 1):
		for corner in corners:
			faces.append(spot + corner + Vector3.UP * _hill(spot + corner))
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	_solid(parent, shape, Vector3.ZERO)


static func height_map(parent: Node3D, size: float) -> void:
	var shape := HeightMapShape3D.new()
	shape.map_width = int(size)
	shape.map_depth = int(size)
	var heights := PackedFloat32Array()
	for spot in _grid(size, 1):
		heights.append(_hill(spot * 1.5))
	shape.map_data = heights
	_solid(parent, shape, Vector3.ZERO)


## Stepped pyramids, so that about half of any way is on stairs.
static func stairs(parent: Node3D, size: float) -> void:
	flat(parent, size)
	for spot in _grid(size, 8):
		for step in 5:
			var width := 5.6 - 0.7 * step
			_box(parent, Vector3(width, 0.18, width), spot + Vector3(2, 0.18 * step + 0.09, 2))


## Rooms of 2 m cells, with two doors in each wall.
static func dungeon(parent: Node3D, size: float) -> void:
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	var cube := BoxShape3D.new()
	cube.size = grid.cell_size
	grid.mesh_library.set_item_shapes(0, [cube, Transform3D()])
	for spot in _grid(size, 2):
		var cell := Vector3i(spot / 2)
		grid.set_cell_item(cell + Vector3i.DOWN, 0)
		var across := [posmod(cell.x, 6), posmod(cell.z, 6)]
		if 5 in across and not (1 in across or 3 in across):
			grid.set_cell_item(cell, 0)
	grid.position = Vector3(-1, 0, -1)
	parent.add_child(grid)


## Four large decks that slide and rise together.
static func platforms(parent: Node3D, size: float) -> void:
	var shape := BoxShape3D.new()
	shape.size = Vector3(size / 2, 1, size / 2)
	for spot in _grid(size, size / 2):
		var deck := AnimatableBody3D.new()
		var start := spot + Vector3(size / 4, -0.5, size / 4)
		_solid(parent, shape, start, deck)
		var tween := deck.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		tween.tween_property(deck, "position", start + Vector3(10, 3, 0), 10)


static func _hill(spot: Vector3) -> float:
	return sin(spot.x * 0.3) * cos(spot.z * 0.23) - 1


static func _grid(size: float, spacing: float) -> Array[Vector3]:
	var spots: Array[Vector3] = []
	var count := int(size / spacing)
	for row in count:
		for column in count:
			spots.append(Vector3(column, 0, row) * spacing - Vector3(size, 0, size) / 2)
	return spots


static func _box(parent: Node3D, size: Vector3, centre: Vector3) -> void:
	var shape := BoxShape3D.new()
	shape.size = size
	_solid(parent, shape, centre)


static func _solid(
	parent: Node3D, shape: Shape3D, centre: Vector3, body := StaticBody3D.new()
) -> void:
	var node := CollisionShape3D.new()
	node.shape = shape
	body.add_child(node)
	body.position = centre
	parent.add_child(body)
