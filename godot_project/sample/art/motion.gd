extends Node
## Moves its parent, an AnimatableBody3D, to and fro and round.

@export var travel := Vector3.ZERO
## For one trip there and back.
@export var period := 6.0
@export_range(-360, 360, 1, "radians_as_degrees", "suffix:°/s") var spin := 0.0

var _time := 0.0

@onready var _body: Node3D = get_parent()
@onready var _start := _body.transform


func _physics_process(delta: float) -> void:
	_time += delta
	var offset := travel * (1.0 - cos(TAU * _time / period)) / 2.0
	_body.transform = _start.rotated_local(Vector3.UP, spin * _time).translated(offset)
