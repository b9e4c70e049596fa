extends CharacterMover3D
## Lets each ability in turn change the velocity of this tick.

@export var abilities: Array[Node] = []


func _modify_velocity(wanted: Vector3, delta: float) -> Vector3:
	for ability: Node in abilities:
		wanted = ability.call(&"modify", self, wanted, delta)
	return wanted
