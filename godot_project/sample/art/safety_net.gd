extends Area3D
## Brings back a mover that has fallen off the level.

const RETURN_POINT := Vector3(0, 3, 0)


func _on_body_entered(body: Node3D) -> void:
	if body.has_method(&"teleport"):
		body.call_deferred(&"teleport", RETURN_POINT)
