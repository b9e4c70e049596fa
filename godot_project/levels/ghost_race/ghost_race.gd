extends Node3D
## Records each run, keeps the best in a file, and replays that beside the next.

## Where the best run is kept.
@export var best_run := "user://ghost_race.intents"

var _best_time := INF

@onready var _runner: CharacterMover3D = $Runner
@onready var _ghost: CharacterMover3D = $Ghost
@onready var _recorder: IntentRecorder = $Runner/Recorder
@onready var _replayer: IntentRecorder = $Ghost/Recorder
@onready var _hud: Hud = $Hud
@onready var _start := _runner.save_state()


func _ready() -> void:
	for part: MeshInstance3D in $Ghost/Robot.find_children("*", "MeshInstance3D"):
		part.material_override = preload("ghost.tres")
	if FileAccess.file_exists(best_run) and _replayer.load_recording(best_run) == OK:
		_best_time = _replayer.get_duration()
	_return_to_start()


func _physics_process(_delta: float) -> void:
	if _recorder.is_recording():
		_hud.note = "%.2f s   ·   %s" % [_recorder.get_duration(), _describe_best()]
	elif _runner.move_direction != Vector3.ZERO:
		_recorder.record()
		if is_finite(_best_time):
			_replayer.play()
			_ghost.show()


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and (event as InputEventKey).keycode == KEY_R:
		_return_to_start()


func _on_finish_entered(_body: Node3D) -> void:
	var time := _recorder.get_duration()
	if _recorder.is_recording() and time < _best_time and _recorder.save_recording(best_run) == OK:
		_best_time = time
		_replayer.load_recording(best_run)
	_return_to_start()


func _return_to_start() -> void:
	_recorder.stop()
	_replayer.stop()
	_ghost.hide()
	_runner.load_state(_start)
	_hud.note = "Run to the orange gate.   ·   %s" % _describe_best()


func _describe_best() -> String:
	return (
		"Best %.2f s" % _best_time if is_finite(_best_time) else "Finish once to meet your ghost."
	)
