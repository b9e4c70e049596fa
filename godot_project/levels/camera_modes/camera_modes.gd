extends Node3D
## Switches one rig between its modes and between two targets.

const MODE_NAMES: Array[String] = ["Orbit", "First person", "Captured orbit", "Follow"]
const AIM_REACH := 100.0

@onready var _rig: CameraRig3D = $CameraRig3D
@onready var _player: Node3D = $Player
@onready var _drone: Node3D = $Drone
@onready var _marker: Node3D = $AimMarker
@onready var _hud: Hud = $Hud


func _physics_process(_delta: float) -> void:
	var hit := _rig.aim(AIM_REACH)
	_marker.visible = not hit.is_empty() and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	if _marker.visible:
		_marker.position = hit.position
	_hud.note = "%s   ·   distance %.1f m" % [MODE_NAMES[_rig.mode], _rig.distance]


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	var key := (event as InputEventKey).physical_keycode
	match key:
		KEY_1, KEY_2, KEY_3, KEY_4:
			_rig.mode = key - KEY_1
		KEY_T:
			_rig.target = _drone if _rig.target == _player else _player
		KEY_X:
			_rig.shake(1.0)
		KEY_R:
			_rig.auto_recenter = not _rig.auto_recenter
