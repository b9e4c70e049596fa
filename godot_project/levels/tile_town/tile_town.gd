extends Node2D
## Doors are plain tiles on the obstacle layer. No stepper is told when one opens or shuts.

const DOOR := Vector2i(9, 0)

@onready var _things: TileMapLayer = $Things
@onready var _player: TileStepper2D = $Player
@onready var _doorways := _things.get_used_cells_by_id(0, DOOR)


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo() and (event as InputEventKey).keycode == KEY_E:
		_use_door(_player.get_facing_cell())


func _use_door(cell: Vector2i) -> void:
	if cell not in _doorways:
		return
	if _things.get_cell_source_id(cell) != -1:
		_things.erase_cell(cell)
	elif _player.get_stepper_at(cell) == null:
		_things.set_cell(cell, 0, DOOR)
