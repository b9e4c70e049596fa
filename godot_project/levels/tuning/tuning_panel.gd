extends PanelContainer
## Sliders for a character's feel, and a way to load and save them as presets.

const SHIPPED := "res://addons/footwork/presets"
const PREFIX := "character_"
## Each setting with a slider, and that slider's top.
const SETTINGS: Dictionary[String, float] = {
	"move_speed": 15.0,
	"acceleration": 120.0,
	"braking": 120.0,
	"turn_rate": 30.0,
	"air_control": 1.0,
	"jump_height": 4.0,
	"gravity": 60.0,
	"jump_release": 1.0,
	"air_jumps": 3.0,
}

@export var mover: CharacterMover3D
@export var save_folder := "user://presets"

var _sliders: Dictionary[String, HSlider] = {}
var _values: Dictionary[String, Label] = {}

@onready var _presets: OptionButton = %Presets
@onready var _name: LineEdit = %PresetName
@onready var _status: Label = %Status


func _ready() -> void:
	for setting: String in SETTINGS:
		_add_row(setting)
	_show_values()
	_list_presets()


## A click on the level gives the keys back to the mover.
func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		_name.release_focus()


func _add_row(setting: String) -> void:
	var title := Label.new()
	title.text = setting.capitalize()
	var slider := HSlider.new()
	slider.name = setting
	slider.max_value = SETTINGS[setting]
	slider.step = 1.0 if mover.get(setting) is int else 0.05
	slider.size_flags_horizontal = SIZE_EXPAND_FILL
	slider.size_flags_vertical = SIZE_SHRINK_CENTER
	# With the focus it would take the arrow keys from the mover.
	slider.focus_mode = FOCUS_NONE
	slider.value_changed.connect(_on_slider_moved.bind(setting))
	_sliders[setting] = slider
	_values[setting] = Label.new()
	_values[setting].custom_minimum_size.x = 48
	for cell: Control in [title, slider, _values[setting]]:
		%Sliders.add_child(cell)


func _show_values() -> void:
	for setting: String in SETTINGS:
		_sliders[setting].set_value_no_signal(mover.get(setting))
		_values[setting].text = String.num(mover.get(setting), 2)


func _list_presets() -> void:
	_presets.clear()
	for folder: String in [SHIPPED, save_folder]:
		if not DirAccess.dir_exists_absolute(folder):
			continue
		for file: String in DirAccess.get_files_at(folder):
			if file.begins_with(PREFIX) and file.ends_with(".json"):
				_presets.add_item(file.get_basename().trim_prefix(PREFIX))
				_presets.set_item_metadata(-1, folder.path_join(file))
	_presets.select(-1)
	_presets.text = "Load a preset"


func _on_slider_moved(value: float, setting: String) -> void:
	mover.set(setting, value)
	_show_values()


func _on_preset_selected(index: int) -> void:
	var path: String = _presets.get_item_metadata(index)
	_status.text = "Loaded." if mover.load_preset(path) == OK else "Refused; the log says why."
	_show_values()


func _on_save_pressed() -> void:
	_name.release_focus()
	var title := _name.text.strip_edges().validate_filename()
	if title.is_empty():
		_status.text = "Type a name first."
		return
	var path := save_folder.path_join(PREFIX + title + ".json")
	DirAccess.make_dir_recursive_absolute(save_folder)
	var is_saved := mover.save_preset(path) == OK
	_status.text = "Saved " + path if is_saved else "Not saved; the log says why."
	_list_presets()
