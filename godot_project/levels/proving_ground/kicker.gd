extends Area3D
## Knocks back any walker that steps on it.

@export var knockback := Vector3(0, 0, -30)


func _on_body_entered(body: Node3D) -> void:
	if body.has_method(&"add_knockback"):
		body.call(&"add_knockback", knockback)
