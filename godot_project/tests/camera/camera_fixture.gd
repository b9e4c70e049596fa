extends TestCase
## A plain target with a rig on it, and a way to look after every node has had its frame.

signal frame_drawn

const TARGET_START = Vector3(0, 2, 0)

var target: Node3D
var rig: CameraRig3D
var camera: Camera3D:
	get:
		return rig.get_camera()


func before_each():
	process_priority = 100
	process_mode = Node.PROCESS_MODE_ALWAYS
	world.process_mode = Node.PROCESS_MODE_PAUSABLE
	target = Node3D.new()
	target.position = TARGET_START
	world.add_child(target)
	rig = CameraRig3D.new()
	target.add_child(rig)
	await drawn(2)


func after_each():
	get_tree().paused = false
	get_tree().physics_interpolation = false


func _process(_delta):
	frame_drawn.emit()


func drawn(count := 1):
	for frame in count:
		await frame_drawn


func drawn_for(duration: float):
	await drawn(roundi(duration / get_process_delta_time()))


func arm_length() -> float:
	return camera.global_position.distance_to(target.global_position)


func forward() -> Vector3:
	return -camera.global_basis.z


## Moves the rig from under the target to beside it.
func detach_rig():
	rig.reparent(world, false)
	rig.target = target
	rig.snap()


func add_box(centre: Vector3, size: Vector3, as_mesh := false, body = null) -> PhysicsBody3D:
	var collision := CollisionShape3D.new()
	if as_mesh:
		var mesh := BoxMesh.new()
		mesh.size = size
		collision.shape = mesh.create_trimesh_shape()
	else:
		collision.shape = BoxShape3D.new()
		collision.shape.size = size
	body = body if body else StaticBody3D.new()
	body.add_child(collision)
	body.position = centre
	body.set_meta("box", AABB(-size / 2, size))
	world.add_child(body)
	return body


## By plain geometry, so that the engine's queries do not mark their own work.
func near_plane_is_in(boxes: Array) -> bool:
	var size := camera.get_viewport().get_visible_rect().size
	var points := [camera.global_position]
	for x in [0.0, 0.5, 1.0]:
		for y in [0.0, 0.5, 1.0]:
			points.append(camera.project_position(size * Vector2(x, y), camera.near))
	for box in boxes:
		for point in points:
			if box.get_meta("box").has_point(box.to_local(point)):
				return true
	return false
