extends Control
## The last few seconds of a mover's speed and height.

const SECONDS := 4.0
const SPEED_COLOR := Color("ffa04d")
const HEIGHT_COLOR := Color("5fe0d0")

@export var mover: CharacterMover3D

var speeds: Array[float] = []
var heights: Array[float] = []

@onready var _standing_height := mover.body_height / 2.0


func _physics_process(delta: float) -> void:
	speeds.append(mover.get_speed())
	heights.append(maxf(mover.position.y - _standing_height, 0.0))
	if speeds.size() > SECONDS / delta:
		speeds.pop_front()
		heights.pop_front()
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Color(0, 0, 0, 0.3))
	if speeds.size() > 1:
		_draw_series(speeds, "Top speed %.2f m/s", SPEED_COLOR, HORIZONTAL_ALIGNMENT_LEFT)
		_draw_series(heights, "Apex %.2f m", HEIGHT_COLOR, HORIZONTAL_ALIGNMENT_RIGHT)


func _draw_series(values: Array[float], label: String, color: Color, side: int) -> void:
	var peak: float = values.max()
	var pixels_each := (size.y - 28.0) / maxf(peak, 1.0)
	var step := size.x / (SECONDS * Engine.physics_ticks_per_second)
	var points := PackedVector2Array()
	for index: int in values.size():
		points.append(Vector2(index * step, size.y - 2.0 - values[index] * pixels_each))
	draw_polyline(points, color, 2.0, true)
	draw_string(
		get_theme_default_font(), Vector2(6, 17), label % peak, side, size.x - 12, 14, color
	)
