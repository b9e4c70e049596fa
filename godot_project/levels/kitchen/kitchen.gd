extends Node3D
## Lights up the counter that the slider faces, and switches between its slide modes.

const REACH := 1.0

@onready var _player: ShapeSlider3D = $Player
@onready var _highlight: Node3D = $Highlight
@onready var _hud: Hud = $Hud


func _physics_process(_delta: float) -> void:
	var faced: Node3D = _player.look_ahead(REACH).get("collider")
	_highlight.visible = faced != null and faced.is_in_group(&"counters")
	if _highlight.visible:
		_highlight.global_transform = faced.global_transform.translated(Vector3.UP * 0.59)
	var is_classic := _player.slide_mode == ShapeSlider3D.SLIDE_MODE_AXES
	_hud.note = "Slides along %s" % ("X or Z, at full speed" if is_classic else "the surface")


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed():
		return
	match (event as InputEventKey).physical_keycode:
		KEY_1:
			_player.slide_mode = ShapeSlider3D.SLIDE_MODE_SURFACE
		KEY_2:
			_player.slide_mode = ShapeSlider3D.SLIDE_MODE_AXES
