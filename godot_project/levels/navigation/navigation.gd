extends Node3D
## Sends idle agents to random places, and all of them to a click.

const Agent := preload("agent.gd")
const PICK_REACH := 200.0
const WORLD_LAYER := 1

@onready var _region: NavigationRegion3D = $Region
@onready var _rig: CameraRig3D = $CameraRig3D
@onready var _agents := $Agents.get_children()


func _ready() -> void:
	# Baking here keeps the mesh true to whatever blocks the scene has.
	_region.bake_navigation_mesh(false)


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		await get_tree().physics_frame
		var hit := _rig.pick(click.position, PICK_REACH, WORLD_LAYER)
		if hit:
			gather_at(hit.position)


func gather_at(point: Vector3) -> void:
	for index: int in _agents.size():
		# A sunflower's spiral gives each its own place to stand.
		var spot := Vector3.RIGHT.rotated(Vector3.UP, index * 2.4) * 0.7 * sqrt(index)
		(_agents[index] as Agent).agent.target_position = point + spot
	($Wander as Timer).start(12.0)


func _on_wander_timeout() -> void:
	for walker: Agent in _agents:
		walker.agent.target_position = NavigationServer3D.region_get_random_point(
			_region.get_rid(), 1, true
		)
	($Wander as Timer).start(6.0)
