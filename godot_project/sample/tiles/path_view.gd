extends Node2D
## Draws a stepper's path or, while it has none, the path to the cell under the mouse.

const WALKING := Color(1, 1, 1, 0.9)
const PLANNED := Color(1, 1, 1, 0.55)
const IN_RANGE := Color(1, 0.95, 0.6, 0.9)

@export var stepper: TileStepper2D
## Also marks the cells that can be reached for this cost.
@export var movement_points := 0.0


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	for cell in stepper.get_reachable_cells(movement_points):
		draw_arc(_centre(cell), 22, 0, TAU, 32, IN_RANGE, 2, true)
	var path := stepper.get_remaining_path()
	var color := WALKING
	if path.is_empty() and not stepper.is_walking():
		var map := stepper.tile_map
		path = stepper.find_path(map.local_to_map(map.get_local_mouse_position()))
		color = PLANNED
	if path.is_empty():
		return
	var points := PackedVector2Array([to_local(stepper.global_position)])
	if stepper.is_walking():
		points.append(_centre(stepper.cell))
	points.append_array(path.map(_centre))
	draw_polyline(points, color, 4, true)
	draw_circle(points[-1], 8, color, true, -1, true)


func _centre(cell: Vector2i) -> Vector2:
	return to_local(stepper.tile_map.to_global(stepper.tile_map.map_to_local(cell)))
