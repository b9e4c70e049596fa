extends CharacterMover3D
## Moved by its animation's root motion alone. It turns round when something stops it.

@onready var _tree: AnimationTree = $AnimationTree


func _physics_process(_delta: float) -> void:
	add_root_motion(global_basis * _tree.get_root_motion_position())
	for contact: Dictionary in get_contacts():
		if (contact.normal as Vector3).dot(global_basis.z) > 0.9:
			rotate_y(PI)
			break
