@tool
class_name Pawn
extends Node2D
## A small figure for a stepper's child. It looks where the stepper faces and hops as it steps.

const OUTLINE := Color("2b2d3a")

@export var color := Color("f2883a")
@export var radius := 15.0

@onready var _stepper := get_parent() as TileStepper2D


func _ready() -> void:
	set_process(not Engine.is_editor_hint())


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var facing := Vector2(_stepper.facing).normalized() if _stepper else Vector2.DOWN
	var hop := sin(_stepper.progress * PI) if _stepper else 0.0
	var body := Vector2(0, -radius * (0.4 + 0.3 * hop))
	draw_set_transform(Vector2(0, radius * 0.6), 0, Vector2(1, 0.4))
	draw_circle(Vector2.ZERO, radius, Color(0, 0, 0, 0.25))
	draw_set_transform(body)
	draw_circle(Vector2.ZERO, radius + 2, OUTLINE, true, -1, true)
	draw_circle(Vector2.ZERO, radius, color, true, -1, true)
	for side: float in [-1, 1]:
		var eye := (facing * 0.42 + facing.orthogonal() * 0.36 * side) * radius
		draw_circle(eye, radius * 0.27, Color.WHITE, true, -1, true)
		draw_circle(eye + facing * radius * 0.1, radius * 0.14, OUTLINE, true, -1, true)
