@tool
class_name Block
extends PhysicsBody3D
## Gives any physics body a box to draw and to collide with, both sized by one property.

@export var size := Vector3.ONE:
	set(value):
		size = value
		_mesh.size = value
		_shape.size = value

@export var material: Material:
	set(value):
		material = value
		_mesh.material = value

var _mesh := BoxMesh.new()
var _shape := BoxShape3D.new()


func _init() -> void:
	var look := MeshInstance3D.new()
	look.mesh = _mesh
	add_child(look, false, INTERNAL_MODE_FRONT)
	# The editor picks only nodes that have an owner.
	look.owner = self
	var collision := CollisionShape3D.new()
	collision.shape = _shape
	add_child(collision, false, INTERNAL_MODE_FRONT)
