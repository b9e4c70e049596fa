extends CharacterMover3D
## Walks where its NavigationAgent3D says, at the velocity that avoids the others.

@onready var agent: NavigationAgent3D = $NavigationAgent3D


func _physics_process(_delta: float) -> void:
	if agent.is_navigation_finished():
		agent.velocity = Vector3.ZERO
		return
	var way := (agent.get_next_path_position() - global_position).slide(Vector3.UP)
	agent.velocity = way.normalized() * move_speed


func _on_velocity_computed(safe_velocity: Vector3) -> void:
	set_desired_velocity(safe_velocity)
