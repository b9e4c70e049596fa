extends Node3D
## Takes one of the three movers from station to station.

## From a station's middle to the middle of a mover that stands in front of it.
const ENTRANCE := Vector3(0, 0.92, 6.5)

var _station := 0
var _mover: PhysicsBody3D

@onready var _movers := $Movers.get_children()
@onready var _stations := $Stations.get_children()
@onready var _rig: CameraRig3D = $CameraRig3D
@onready var _hud: Hud = $Hud


func _ready() -> void:
	_switch_to(_movers[0])


func _process(_delta: float) -> void:
	_hud.note = _mover.get_class()


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	var key := (event as InputEventKey).physical_keycode
	match key:
		KEY_1, KEY_2, KEY_3:
			_switch_to(_movers[key - KEY_1])
		KEY_Q, KEY_E:
			visit(_station + (1 if key == KEY_E else -1))
		KEY_F:
			for mover: Node in _movers:
				mover.set(&"debug_draw", not mover.get(&"debug_draw"))


func visit(station: int) -> void:
	_station = posmod(station, _stations.size())
	_mover.call(&"teleport", (_stations[_station] as Node3D).position + ENTRANCE)
	_rig.yaw = 0.0


## A disabled body leaves the physics world, so the two that wait are in nobody's way.
func _switch_to(next: PhysicsBody3D) -> void:
	for mover: PhysicsBody3D in _movers:
		mover.visible = mover == next
		mover.process_mode = PROCESS_MODE_INHERIT if mover == next else PROCESS_MODE_DISABLED
	if _mover:
		next.call(&"teleport", _mover.position)
	_mover = next
	_rig.target = next
	_hud.subject = next
