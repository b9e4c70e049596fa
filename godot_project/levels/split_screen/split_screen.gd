extends Node3D
## Gives each player a set of actions. In a game these belong in the project's Input Map.

const KEYS: Dictionary[String, Array] = {
	"left": [KEY_A, KEY_LEFT],
	"right": [KEY_D, KEY_RIGHT],
	"forward": [KEY_W, KEY_UP],
	"back": [KEY_S, KEY_DOWN],
	"jump": [KEY_SPACE, KEY_ENTER],
}
const STICKS: Dictionary[String, Array] = {
	"left": [JOY_AXIS_LEFT_X, -1.0],
	"right": [JOY_AXIS_LEFT_X, 1.0],
	"forward": [JOY_AXIS_LEFT_Y, -1.0],
	"back": [JOY_AXIS_LEFT_Y, 1.0],
}

var _actions: Array[String] = []


func _enter_tree() -> void:
	for player: int in 2:
		for control: String in KEYS:
			var action := "p%d_%s" % [player + 1, control]
			var key := InputEventKey.new()
			key.physical_keycode = KEYS[control][player]
			var pad := _gamepad_event(control)
			pad.device = player
			InputMap.add_action(action)
			InputMap.action_add_event(action, key)
			InputMap.action_add_event(action, pad)
			_actions.append(action)


func _exit_tree() -> void:
	while _actions:
		InputMap.erase_action(_actions.pop_back())


func _process(_delta: float) -> void:
	var second: CharacterMover3D = %Player2
	($Hud as Hud).note = "Player 2: %.2f m/s" % second.get_speed()


func _gamepad_event(control: String) -> InputEvent:
	if control not in STICKS:
		var button := InputEventJoypadButton.new()
		button.button_index = JOY_BUTTON_A
		return button
	var motion := InputEventJoypadMotion.new()
	motion.axis = STICKS[control][0]
	motion.axis_value = STICKS[control][1]
	return motion
