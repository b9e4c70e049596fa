extends CharacterBody3D
## The usual scripted character, to compare with: gravity, velocity and move_and_slide().

const GRAVITY := 20.0
const SPEED := 5.0

var move_direction := Vector3.ZERO


func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity.y -= GRAVITY * delta
	velocity.x = move_direction.x * SPEED
	velocity.z = move_direction.z * SPEED
	move_and_slide()
