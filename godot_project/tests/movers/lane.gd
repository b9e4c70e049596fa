class_name Lane
extends Node3D
## One small level with one mover. Many run side by side; places are relative to the lane.

const RADIUS = 0.35
const HEIGHT = 1.8

var test: TestCase
## This lane's value on each axis of the sweep. `kind`, `mesh` and `shape` are read here.
var given: Dictionary
var mover: PhysicsBody3D
## The rigid mover is allowed twice the distances.
var slack := 1.0
var delta := 1.0 / Engine.physics_ticks_per_second
var signals := {jumped = 0, landed = 0, left_ground = 0, blocked = 0}


static func make_mover(kind: String) -> PhysicsBody3D:
	var classes := {
		character = "CharacterMover3D", rigid = "RigidMover3D", slider = "ShapeSlider3D"
	}
	return ClassDB.instantiate(classes[kind])


static func make_shape(form: String) -> Shape3D:
	var shape: Shape3D
	match form:
		"box":
			shape = BoxShape3D.new()
			shape.size = Vector3(2 * RADIUS, HEIGHT, 2 * RADIUS)
		"sphere":
			shape = SphereShape3D.new()
			shape.radius = RADIUS
		_:
			shape = CylinderShape3D.new() if form == "cylinder" else CapsuleShape3D.new()
			shape.radius = RADIUS
			shape.height = HEIGHT
	return shape


static func add_shape(body: Node, shape: Shape3D, place := Transform3D()) -> CollisionShape3D:
	var node := CollisionShape3D.new()
	node.shape = shape
	node.transform = place
	body.add_child(node)
	return node


static func box_faces(size: Vector3, place := Transform3D()) -> PackedVector3Array:
	var mesh := BoxMesh.new()
	mesh.size = size
	return place * mesh.get_faces()


func check(ok: bool, message: String) -> bool:
	return test.check(ok, "" if ok else "%s %s" % [given.values(), message])


func near(actual: Variant, expected: Variant, tolerance: float, message: String) -> bool:
	return test.check_near(actual, expected, tolerance, "%s %s" % [given.values(), message])


func at_most(actual: float, limit: float, message: String) -> bool:
	return check(actual <= limit, "%s: %f is over %f" % [message, actual, limit])


## A box with its middle at `centre`: a solid, or triangles if the lane says `mesh`.
func block(
	size: Vector3, centre: Vector3, turn := Basis(), body: PhysicsBody3D = null
) -> PhysicsBody3D:
	var shape: Shape3D = BoxShape3D.new()
	shape.size = size
	if body == null and (given.get("mesh", false) or given.get("build") == "meshes"):
		shape = ConcavePolygonShape3D.new()
		shape.set_faces(box_faces(size))
	if body == null:
		body = StaticBody3D.new()
	add_shape(body, shape)
	body.transform = Transform3D(turn, centre)
	add_child(body)
	return body


func ground(size := 60.0) -> PhysicsBody3D:
	return block(Vector3(size, 1, size), Vector3(0, -0.5, 0))


## A wall whose face holds `point` and looks along `normal`.
func wall(point: Vector3, normal: Vector3, length := 50.0, thickness := 1.0) -> PhysicsBody3D:
	var centre := point - normal * thickness / 2 + Vector3.UP * 2
	return block(Vector3(length, 6, thickness), centre, Basis.looking_at(-normal))


## A slab whose top starts at `foot` and climbs towards +X.
func ramp(foot: Vector3, degrees: float, length := 20.0) -> PhysicsBody3D:
	var turn := Basis(Vector3.BACK, deg_to_rad(degrees))
	return block(Vector3(length, 1, 20), foot + turn * Vector3(length / 2, -0.5, 0), turn)


func crate(mass: float, centre: Vector3, size := 1.0) -> RigidBody3D:
	var body := RigidBody3D.new()
	body.mass = mass
	return block(Vector3.ONE * size, centre, Basis(), body)


func spawn(feet_at := Vector3.ZERO, settings := {}) -> PhysicsBody3D:
	mover = make_mover(given.get("kind", "character"))
	slack = 2.0 if mover is RigidMover3D else 1.0
	mover.player_controlled = false
	if given.has("shape"):
		add_shape(mover, make_shape(given.shape))
	for setting in settings:
		mover.set(setting, settings[setting])
	for name in signals:
		if mover.has_signal(name):
			mover.connect(name, func(_a = null, _b = null): signals[name] += 1)
	mover.position = feet_at + Vector3.UP * half_height()
	add_child(mover)
	return mover


func half_height() -> float:
	return RADIUS if given.get("shape") == "sphere" else HEIGHT / 2


func feet() -> Vector3:
	return mover.position - Vector3.UP * half_height()


## Runs for a while, calling `each_tick(moved)` after each tick. Returns the length of the path.
func run(duration: float, each_tick := Callable()) -> float:
	var length := 0.0
	for tick in roundi(duration / delta):
		var before := mover.position
		await get_tree().physics_frame
		length += mover.position.distance_to(before)
		if each_tick.is_valid():
			each_tick.call(mover.position - before)
	return length


## Runs until `done()` or the time is up, and sums up the ticks.
func watch(duration: float, done := Callable()) -> Dictionary:
	var seen := {time = 0.0, fastest = 0.0, slowest = INF, airborne = 0, top = -INF, bottom = INF}
	while seen.time < duration - delta / 2 and not (done.is_valid() and done.call()):
		var before := mover.position
		await get_tree().physics_frame
		var speed := ((mover.position - before) * Vector3(1, 0, 1)).length() / delta
		seen.time += delta
		seen.fastest = maxf(seen.fastest, speed)
		seen.slowest = minf(seen.slowest, speed)
		seen.top = maxf(seen.top, feet().y)
		seen.bottom = minf(seen.bottom, feet().y)
		if mover.has_method("is_grounded") and not mover.is_grounded():
			seen.airborne += 1
	return seen
