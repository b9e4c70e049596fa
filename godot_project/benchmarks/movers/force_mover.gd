extends RigidBody3D
## The usual scripted rigid mover: a ground ray, a force, drag and a speed cap.

const SPEED := 5.0
const RAY := Vector3(0, -1.1, 0)

var move_direction := Vector3.ZERO

var _ray := PhysicsRayQueryParameters3D.new()


func _init() -> void:
	lock_rotation = true
	mass = 70
	_ray.collision_mask = 1


func _physics_process(_delta: float) -> void:
	_ray.from = global_position
	_ray.to = _ray.from + RAY
	var is_grounded := not get_world_3d().direct_space_state.intersect_ray(_ray).is_empty()
	linear_damp = 5 if is_grounded else 1
	apply_central_force(move_direction * mass * (40 if is_grounded else 8))
	var level := Vector3(linear_velocity.x, 0, linear_velocity.z)
	if level.length() > SPEED:
		linear_velocity = level.limit_length(SPEED) + Vector3.UP * linear_velocity.y
