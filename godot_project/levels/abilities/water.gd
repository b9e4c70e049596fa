extends Area3D
## Floats the mover at this node's height. Crouching dives.

@export var speed := 2.5
## The depth of a floating mover's middle.
@export var draught := 0.3


func modify(mover: CharacterMover3D, velocity: Vector3, delta: float) -> Vector3:
	var depth := global_position.y - mover.global_position.y
	if depth < 0.0 or not overlaps_body(mover):
		return velocity
	var rise := -speed if mover.crouching else minf((depth - draught) * 4.0, speed)
	var stroke := mover.move_direction * speed + Vector3.UP * rise
	# Starting from the last tick's velocity leaves out this tick's gravity.
	return stroke.lerp(mover.velocity, exp(-6.0 * delta))
