extends Node3D
## Says which floor the character is on.

@onready var _player: CharacterMover3D = $Player
@onready var _hud: Hud = $Hud


func _process(_delta: float) -> void:
	var ground: Node = _player.get_ground_collider() if _player.is_grounded() else null
	_hud.note = "Ground: %s" % (String(ground.name) if ground else "none, so no jump")
