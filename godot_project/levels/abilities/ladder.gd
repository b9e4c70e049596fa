extends Area3D
## Walking at the ladder, along its -Z, climbs; walking away climbs down.

@export var speed := 3.0


func modify(mover: CharacterMover3D, velocity: Vector3, _delta: float) -> Vector3:
	if not overlaps_body(mover):
		return velocity
	var climb := mover.move_direction.dot(-global_basis.z)
	if climb <= 0.0 and mover.is_grounded():
		return velocity
	# Pressing on towards the wall is what carries the mover over the top.
	var level := velocity if climb >= 0.0 else velocity.slide(global_basis.z)
	return Vector3(level.x, climb * speed, level.z)
