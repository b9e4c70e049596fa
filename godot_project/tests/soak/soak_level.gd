class_name SoakLevel
## Makes up a closed room from a seed, as a list of parts: plain data, so that it can be shrunk.
##
## A part is a static `box` or `triangle`, a `height_map`, a loose `prop`, a `platform` or a `door`.

const HALF = 7.0
const THEMES = [
	"jagged", "height map", "slivers", "boxes", "meshes", "csg", "grid map", "props", "moving"
]
## The middle is kept clear this far out, for the movers to start in.
const CLEARING = 2.8

var parts: Array[Dictionary] = []

var _random := RandomNumberGenerator.new()


static func theme_of(level_seed: int) -> String:
	return THEMES[level_seed % THEMES.size()]


func _init(level_seed: int) -> void:
	_random.seed = level_seed
	_box("solid", Vector3(20, 1, 20), Transform3D(Basis(), Vector3.DOWN / 2))
	for side in 4:
		var turn := Basis(Vector3.UP, side * PI / 2)
		_box("solid", Vector3(16, 60, 1), Transform3D(turn, turn.z * (HALF + 0.5)))
	match theme_of(level_seed):
		"jagged":
			_terrain(_random.randf_range(0.8, 2.0), false)
		"slivers":
			_terrain(_random.randf_range(1.0, 2.0), true)
		"height map":
			var heights := range(17 * 17).map(
				func(i): return _height(Vector2(i % 17 - 8, i / 17 - 8), 1)
			)
			parts.append({type = "height_map", heights = PackedFloat32Array(heights)})
		"boxes":
			_scatter("solid", 22)
		"meshes":
			_scatter("mesh", 22)
		"csg":
			_scatter("csg", 16)
		"grid map":
			_grid_map()
		"props":
			_scatter("solid", 6)
			_props()
		"moving":
			_scatter("mesh", 6)
			_moving_bodies()


func _between(low: Vector3, high: Vector3) -> Vector3:
	return low + (high - low) * Vector3(_random.randf(), _random.randf(), _random.randf())


func _spot(low: float, high: float) -> Vector3:
	var spot := _between(Vector3(-HALF, low, -HALF), Vector3(HALF, high, HALF))
	return spot if Vector2(spot.x, spot.z).length() > CLEARING + 1 else _spot(low, high)


func _box(build: String, size: Vector3, place: Transform3D) -> void:
	parts.append({type = "box", build = build, size = size, place = place})


## A third stand upright, a third lean and a third lie any way.
func _scatter(build: String, count: int) -> void:
	for index in count:
		var tilt: Vector3 = [Vector3(0, PI, 0), Vector3(0.4, PI, 0.4), Vector3.ONE * PI][index % 3]
		var place := Transform3D(Basis.from_euler(_between(-tilt, tilt)), _spot(-0.3, 1.6))
		_box(build, _between(Vector3(0.1, 0.1, 0.4), Vector3(3, 1.5, 3)), place)


## Gives slopes on both sides of the limit, with a level middle.
func _height(spot: Vector2, spacing: float) -> float:
	return 0.05 + _random.randf() * spacing * clampf((spot.length() - 1.5) / 2, 0, 1.4)


func _terrain(spacing: float, has_slivers: bool) -> void:
	var count := ceili(2 * HALF / spacing) + 3
	var points := []
	for index in count * count:
		var spot := Vector2(index % count - 1, index / count - 1) * spacing - Vector2.ONE * HALF
		spot += Vector2(_random.randf() - 0.5, _random.randf() - 0.5) * spacing * 0.4
		points.append(Vector3(spot.x, _height(spot, spacing), spot.y))
	for index in count * (count - 1):
		if index % count < count - 1:
			var across: Vector3 = points[index + count]
			_triangle(points[index], points[index + 1], across, has_slivers)
			_triangle(points[index + 1], points[index + count + 1], across, has_slivers)


func _triangle(a: Vector3, b: Vector3, c: Vector3, has_slivers: bool) -> void:
	var pieces := [[a, b, c]]
	if has_slivers and _random.randf() < 0.4:
		var near_b := b.lerp(c, [0.0, 0.00001, 0.002][_random.randi() % 3])
		pieces = [[a, b, near_b], [a, near_b, c], [a, a.lerp(b, 0.5), b]]
	for piece in pieces:
		parts.append({type = "triangle", points = PackedVector3Array(piece)})


func _grid_map() -> void:
	var taken := {}
	for column in 60:
		var corner := _spot(0, 0).floor()
		if not taken.has(corner):
			taken[corner] = true
			var height: float = 0.3 * [1, 1, 2, 3, 8][column % 5]
			var centre := corner + Vector3(0.5, height / 2, 0.5)
			_box("grid", Vector3(1, height, 1), Transform3D(Basis(), centre))


func _props() -> void:
	for index in 14:
		var size := _random.randf_range(0.2, 1.2)
		var prop := {type = "prop", form = ["box", "ball", "can"][index % 3], size = size}
		prop.mass = [1, 10, 100, 1000][index % 4]
		prop.place = Transform3D(Basis(), _spot(2.5, 4).clamp(-Vector3.ONE * 6, Vector3.ONE * 6))
		parts.append(prop)


func _moving_bodies() -> void:
	for index in 3:
		var travel := _between(Vector3(-2, 0, -2), Vector3(2, 1.5, 2)) * 0.7
		var platform := {type = "platform", size = Vector3(2, 0.3, 2), travel = travel}
		parts.append(
			platform.merged({place = Transform3D(Basis(), _spot(0.1, 1)), pace = 1.0 + index / 2.0})
		)
		var door := {type = "door", size = Vector3(2, 2.2, 0.1), pace = 0.5 + index}
		parts.append(door.merged({place = Transform3D(Basis(), _spot(1.1, 1.1))}))
