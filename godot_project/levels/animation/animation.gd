extends Node3D
## Shows the values that an AnimationTree can read from a mover.

## In the order of the mover's STATE_ constants.
const STATES: Array[String] = [
	"Idle", "Walking", "Sprinting", "Crouching", "Rising", "Falling", "Sliding"
]

@onready var _player: CharacterMover3D = $Player
@onready var _hud: Hud = $Hud


func _process(_delta: float) -> void:
	var facts: Array = [
		STATES[_player.get_state()], _player.get_local_velocity(), _player.get_air_time()
	]
	_hud.note = "%s   ·   local velocity %.1v   ·   air time %.2f s" % facts
