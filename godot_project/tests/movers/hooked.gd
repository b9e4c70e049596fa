extends PhysicsBody3D
## Hands the velocity hook to a test.

var hook := func(velocity: Vector3, _delta: float): return velocity


func _modify_velocity(velocity: Vector3, delta: float) -> Vector3:
	return hook.call(velocity, delta)
