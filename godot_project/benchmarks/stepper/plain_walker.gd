extends Node2D
## The usual grid walker in GDScript. It knows walls, but not other walkers.

var tile_map: TileMapLayer
var cell := Vector2i.ZERO
var move_direction := Vector2.ZERO
var cells_per_second := 5.0

@onready var _target := position


func _physics_process(delta: float) -> void:
	if position == _target:
		var next := cell + Vector2i(move_direction)
		var data := tile_map.get_cell_tile_data(next)
		if data == null or data.get_custom_data("solid"):
			return
		cell = next
		_target = tile_map.map_to_local(cell)
	position = position.move_toward(_target, cells_per_second * TileKit.SIZE.x * delta)
