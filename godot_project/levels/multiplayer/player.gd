class_name NetworkPlayer
extends Node
## One player's character and stepper. Every peer has a copy, and only the owner's reads input.


func take_seat(seat: int, color: Color, board: TileMapLayer) -> void:
	($Character as Node3D).position = Vector3(seat * 2 - 2, 0.9, 4)
	($Character/Looks/Robot as Robot).color = color
	($Stepper as TileStepper2D).tile_map = board
	($Stepper as TileStepper2D).cell = Vector2i(1, 1 + seat)
	($Stepper/Pawn as Pawn).color = color


## The keys drive one of the two at a time.
func swap_keys() -> void:
	var character: CharacterMover3D = $Character
	($Stepper as TileStepper2D).use_keyboard = character.use_keyboard
	character.use_keyboard = not character.use_keyboard
