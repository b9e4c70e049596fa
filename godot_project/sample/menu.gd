extends Node
## The sample's first screen: a button for each level of LevelList.

const COLUMNS := 3
const BUTTON_SIZE := Vector2(182, 38)

## Coming back from a level puts the focus on its button.
static var _last_level := ""

@onready var _summary: Label = %Summary


func _ready() -> void:
	for title: String in LevelList.SECTIONS:
		if not LevelList.SECTIONS[title].is_empty():
			_add_section(title, LevelList.SECTIONS[title])


func _add_section(title: String, levels: Dictionary) -> void:
	var heading := Label.new()
	heading.text = title
	heading.theme_type_variation = &"Accent"
	%Sections.add_child(heading)
	var grid := GridContainer.new()
	grid.columns = COLUMNS
	%Sections.add_child(grid)
	for level: String in levels:
		var button := Button.new()
		button.name = level
		button.text = level.capitalize()
		button.custom_minimum_size = BUTTON_SIZE
		button.gui_input.connect(_on_button_input.bind(button))
		button.focus_entered.connect(_summary.set_text.bind(levels[level]))
		button.pressed.connect(_open.bind(level))
		grid.add_child(button)
		if level == _last_level or get_viewport().gui_get_focus_owner() == null:
			button.grab_focus()


func _on_button_input(event: InputEvent, button: Button) -> void:
	if event is InputEventMouseMotion:
		button.grab_focus()


func _open(level: String) -> void:
	_last_level = level
	get_tree().change_scene_to_file(LevelList.scene_path(level))
