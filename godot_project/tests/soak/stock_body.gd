class_name StockBody
extends CharacterBody3D
## The usual `move_and_slide()` script, with a mover's default numbers and as much of its API as the
## soak uses.

var move_direction := Vector3.ZERO
var move_speed := 5.0
## Like a slider, it keeps its height.
var is_level := false

var _jumps := false


func _init() -> void:
	floor_max_angle = deg_to_rad(46)


func _physics_process(delta: float) -> void:
	step(delta)


func jump() -> void:
	_jumps = true


func step(delta: float) -> void:
	if is_level:
		_slide_level(move_direction * move_speed * delta)
		return
	var upward := sqrt(40.0) if _jumps and is_on_floor() else velocity.y - 20 * delta
	_jumps = false
	velocity = move_direction * move_speed + Vector3.UP * upward
	move_and_slide()


func is_grounded() -> bool:
	return is_on_floor()


func save_state() -> String:
	return var_to_str([position, velocity])


func load_state(saved: String) -> void:
	position = str_to_var(saved)[0]
	velocity = str_to_var(saved)[1]


## `move_and_slide()` would go up slopes, which to a slider are walls.
func _slide_level(motion: Vector3) -> void:
	var start := position
	for slide in max_slides:
		var hit := move_and_collide(motion)
		if not hit or hit.get_normal().slide(Vector3.UP).is_zero_approx():
			break
		motion = hit.get_remainder().slide(hit.get_normal().slide(Vector3.UP).normalized())
	# Putting it back down would sink it into what lifted it, and so let it through.
	if absf(position.y - start.y) > safe_margin / 10:
		position = start
	position.y = start.y
