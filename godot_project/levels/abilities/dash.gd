extends Node
## A short, level burst in the direction that the mover faces.

@export var speed := 18.0
@export var duration := 0.2
@export var cooldown := 0.6

var _since_start := INF


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key.pressed and key.physical_keycode == KEY_E and _since_start > cooldown:
		_since_start = 0.0


func modify(mover: CharacterMover3D, velocity: Vector3, delta: float) -> Vector3:
	_since_start += delta
	return -mover.global_basis.z * speed if _since_start <= duration else velocity
