class_name ExactGeometry
## Measures against a level's own triangles, with no help from the physics engine or the solver.

## Triangles are filed by the square metre, under every square that they come this near to.
const REACH = 0.6
## A triangle with less than twice this area has no inside.
const LEAST_AREA = 1e-7

## Each triangle as [a, b, c, its plane, its bounds].
var _squares := {}


func _init(triangles: PackedVector3Array) -> void:
	for index in range(0, triangles.size(), 3):
		var a := triangles[index]
		var b := triangles[index + 1]
		var c := triangles[index + 2]
		var normal := (c - a).cross(b - a)
		if normal.length() < LEAST_AREA:
			continue
		var bounds := AABB(a, Vector3.ZERO).expand(b).expand(c)
		var entry := [a, b, c, Plane(normal.normalized(), a), bounds]
		bounds = bounds.grow(REACH)
		for x in range(floori(bounds.position.x), floori(bounds.end.x) + 1):
			for z in range(floori(bounds.position.z), floori(bounds.end.z) + 1):
				_squares.get_or_add(Vector2i(x, z), []).append(entry)


## How deep anything is in the capsule round an axis, if that is more than `least`.
func depth(low: Vector3, high: Vector3, radius: float, least: float) -> float:
	var nearest := radius - least
	var bounds := AABB(low, Vector3.ZERO).expand(high).grow(nearest)
	for entry: Array in _near(low):
		var plane: Plane = entry[3]
		var below := plane.distance_to(low)
		var above := plane.distance_to(high)
		if (
			minf(below, above) < nearest
			and maxf(below, above) > -nearest
			and bounds.intersects(entry[4].grow(0.001))
		):
			nearest = minf(nearest, _distance(low, high, entry))
	return radius - nearest


## Whether a line goes in through a face.
func enters(from: Vector3, to: Vector3) -> bool:
	for entry: Array in _near(from) if from.distance_to(to) < REACH else _near(from) + _near(to):
		var plane: Plane = entry[3]
		if plane.is_point_over(from) and not plane.is_point_over(to):
			if (
				Geometry3D.segment_intersects_triangle(from, to, entry[0], entry[1], entry[2])
				!= null
			):
				return true
	return false


func _near(point: Vector3) -> Array:
	return _squares.get(Vector2i(floori(point.x), floori(point.z)), [])


func _distance(low: Vector3, high: Vector3, entry: Array) -> float:
	if Geometry3D.segment_intersects_triangle(low, high, entry[0], entry[1], entry[2]) != null:
		return 0
	var nearest := INF
	for edge in 3:
		var pair := Geometry3D.get_closest_points_between_segments(
			low, high, entry[edge], entry[(edge + 1) % 3]
		)
		nearest = minf(nearest, pair[0].distance_to(pair[1]))
	var plane: Plane = entry[3]
	for end in [low, high]:
		var inward: Vector3 = plane.normal * -signf(plane.distance_to(end))
		if Geometry3D.ray_intersects_triangle(end, inward, entry[0], entry[1], entry[2]) != null:
			nearest = minf(nearest, absf(plane.distance_to(end)))
	return nearest
