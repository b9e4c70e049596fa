class_name SoakBuilder
## Turns a level's parts into bodies, and lists the triangles of the static ones.

## Jolt rounds edges by a shape's margin. The oracle knows only sharp ones.
const MARGIN = 0.001
const CELL = Vector3(1, 0.3, 1)

## Three points for each.
var triangles := PackedVector3Array()
## The body of each prop, platform and door, by the index of its part.
var bodies := {}

var _parent: Node3D
var _terrain := PackedVector3Array()
var _combiner: CSGCombiner3D
var _grid: GridMap


func _init(parent: Node3D, parts: Array) -> void:
	_parent = parent
	for index in parts.size():
		var part: Dictionary = parts[index]
		match part.type:
			"box":
				_add_box(part)
			"triangle":
				_terrain += part.points
			"height_map":
				_add_height_map(part.heights)
			"prop":
				bodies[index] = _add_prop(part)
			_:
				bodies[index] = _add(AnimatableBody3D.new(), _box_shape(part.size), part.place)
	if not _terrain.is_empty():
		triangles += _terrain
		_add(StaticBody3D.new(), _mesh_shape(_terrain))


## Where a platform or a door is at a time.
static func place_at(part: Dictionary, time: float) -> Transform3D:
	if part.type == "door":
		return part.place.rotated_local(Vector3.UP, time * part.pace)
	return part.place.translated(part.travel * (1 - cos(time * part.pace)))


func _add(body: PhysicsBody3D, shape: Shape3D, place := Transform3D()) -> PhysicsBody3D:
	Lane.add_shape(body, shape)
	body.transform = place
	_parent.add_child(body)
	return body


func _box_shape(size: Vector3) -> Shape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	shape.margin = MARGIN
	return shape


func _mesh_shape(faces: PackedVector3Array) -> Shape3D:
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	return shape


func _add_box(part: Dictionary) -> void:
	triangles += Lane.box_faces(part.size, part.place)
	match part.build:
		"solid":
			_add(StaticBody3D.new(), _box_shape(part.size), part.place)
		"mesh":
			_add(StaticBody3D.new(), _mesh_shape(Lane.box_faces(part.size)), part.place)
		"csg":
			if _combiner == null:
				_combiner = CSGCombiner3D.new()
				_combiner.use_collision = true
				_parent.add_child(_combiner)
			var brush := CSGBox3D.new()
			brush.size = part.size
			brush.transform = part.place
			_combiner.add_child(brush)
		"grid":
			if _grid == null:
				_grid = GridMap.new()
				_grid.cell_size = CELL
				_grid.mesh_library = MeshLibrary.new()
				_grid.mesh_library.create_item(0)
				_grid.mesh_library.set_item_shapes(0, [_box_shape(CELL), Transform3D()])
				_parent.add_child(_grid)
			var corner := Vector3i(part.place.origin.floor())
			for level in roundi(part.size.y / CELL.y):
				_grid.set_cell_item(Vector3i(corner.x, level, corner.z), 0)


func _add_height_map(heights: PackedFloat32Array) -> void:
	var shape := HeightMapShape3D.new()
	shape.map_width = 17
	shape.map_depth = 17
	shape.map_data = heights
	_add(StaticBody3D.new(), shape)
	for cell in 16 * 16:
		var first := cell / 16 * 17 + cell % 16
		for index in [first, first + 1, first + 17, first + 1, first + 18, first + 17]:
			triangles.append(Vector3(index % 17 - 8, heights[index], index / 17 - 8))


func _add_prop(part: Dictionary) -> PhysicsBody3D:
	var shape := _box_shape(Vector3.ONE * part.size)
	if part.form != "box":
		shape = SphereShape3D.new() if part.form == "ball" else CylinderShape3D.new()
		shape.radius = part.size / 2
		shape.set("height", part.size * 1.5)
	var body := RigidBody3D.new()
	body.mass = part.mass
	return _add(body, shape, part.place)
