extends CharacterBody3D
## A scripted character with what games usually add: acceleration, turning, stairs and pushing.

const GRAVITY := 20.0
const SPEED := 5.0
const ACCELERATION := 50.0
const STEP_HEIGHT := 0.35
const LEAST_ADVANCE := 0.25

var move_direction := Vector3.ZERO


func _init() -> void:
	floor_snap_length = STEP_HEIGHT


func _physics_process(delta: float) -> void:
	var level := Vector3(velocity.x, 0, velocity.z).move_toward(
		move_direction * SPEED, ACCELERATION * delta
	)
	velocity = level + Vector3.UP * (0.0 if is_on_floor() else velocity.y - GRAVITY * delta)
	rotation.y = lerp_angle(rotation.y, atan2(-move_direction.x, -move_direction.z), 12 * delta)
	move_and_slide()
	if is_on_wall():
		_climb(level)
	for index in get_slide_collision_count():
		var collision := get_slide_collision(index)
		var crate := collision.get_collider() as RigidBody3D
		if crate:
			crate.apply_central_impulse(-collision.get_normal())


func _climb(level: Vector3) -> void:
	var raised := global_transform.translated(Vector3.UP * STEP_HEIGHT)
	var advance := level.normalized() * LEAST_ADVANCE
	if test_move(global_transform, Vector3.UP * STEP_HEIGHT) or test_move(raised, advance):
		return
	var tread := KinematicCollision3D.new()
	if test_move(raised.translated(advance), Vector3.DOWN * STEP_HEIGHT, tread):
		global_position = raised.origin + advance / 2 + tread.get_travel()
		velocity = level
