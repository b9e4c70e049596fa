class_name Hud
extends CanvasLayer
## A level's title, controls, live readout and way back to the menu.

const MENU := "res://sample/menu.tscn"

@export var title := "Level"
## One "Keys: what they do" on each line.
@export_multiline var controls := ""
## The mover or stepper that the readout describes.
@export var subject: Node

## Extra text under the readout, for the level's own script to set.
var note := ""

@onready var _readout: Label = %Readout
@onready var _status: Control = %Status


func _ready() -> void:
	(%Title as Label).text = title
	for line: String in controls.split("\n", false):
		_add_cell(line.get_slice(": ", 0), &"Accent")
		_add_cell(line.get_slice(": ", 1), &"")


func _process(_delta: float) -> void:
	_readout.text = get_readout()
	_status.visible = not _readout.text.is_empty()


## Puts a slider, button or panel under the menu button.
func add_control(control: Control) -> void:
	%Side.add_child(control)


func get_readout() -> String:
	var lines := PackedStringArray()
	if is_instance_valid(subject):
		lines.append("   ·   ".join(_describe_subject()))
	if not note.is_empty():
		lines.append(note)
	return "\n".join(lines)


func _describe_subject() -> PackedStringArray:
	var facts := PackedStringArray()
	if "cell" in subject:
		facts.append("Cell %s" % subject.get(&"cell"))
	elif subject.has_method(&"get_speed"):
		facts.append("Speed %.2f m/s" % subject.call(&"get_speed"))
	if subject.has_method(&"is_grounded"):
		facts.append("Grounded" if subject.call(&"is_grounded") else "Not grounded")
	elif subject.has_method(&"is_walking"):
		facts.append("Walking" if subject.call(&"is_walking") else "Standing")
	return facts


func _add_cell(text: String, style: StringName) -> void:
	var label := Label.new()
	label.text = text
	label.theme_type_variation = style
	%Controls.add_child(label)


func _open_menu() -> void:
	get_tree().change_scene_to_file(MENU)
