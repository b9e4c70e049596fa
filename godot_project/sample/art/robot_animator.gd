extends AnimationTree
## Poses the robot from the real motion of the mover that carries it.

## A shorter fall than this is a bump, not worth the airborne pose.
const AIR_DELAY := 0.05
const BLEND_RATE := 10.0

@onready var _mover: Node = get_parent().get_parent()


func _ready() -> void:
	set_process(_mover.has_method(&"get_speed"))


func _process(delta: float) -> void:
	_ease(&"parameters/Gait/blend_position", _mover.call(&"get_speed"), delta)
	if _mover.has_method(&"get_air_time"):
		var is_airborne: bool = _mover.call(&"get_air_time") > AIR_DELAY
		_ease(&"parameters/Airborne/blend_amount", float(is_airborne), delta)
		_ease(&"parameters/Crouched/blend_amount", float(_mover.call(&"is_crouched")), delta)


func _ease(parameter: StringName, goal: float, delta: float) -> void:
	set(parameter, lerpf(goal, get(parameter), exp(-BLEND_RATE * delta)))
