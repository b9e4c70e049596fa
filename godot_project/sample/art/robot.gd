@tool
class_name Robot
extends Node3D
## The sample's character: 1.8 m tall, centred on its origin, facing -Z.

@export var color := Color("f0782c"):
	set(value):
		color = value
		if is_node_ready():
			_paint()

## Turn it off to pose the robot from an AnimationTree of your own.
@export var animates_itself := true


func _ready() -> void:
	($Animator as AnimationTree).active = animates_itself and not Engine.is_editor_hint()
	_paint()


func _paint() -> void:
	var torso: MeshInstance3D = %Torso
	(torso.material_override as StandardMaterial3D).albedo_color = color
