class_name NodeCase
extends TestCase
## Base of tests that treat all kinds of node alike. The floor's top is at y = 0.

const WALKERS = ["CharacterMover3D", "RigidMover3D"]
const MOVERS = ["CharacterMover3D", "RigidMover3D", "ShapeSlider3D"]
const STEPPABLE = ["CharacterMover3D", "ShapeSlider3D", "TileStepper2D"]
const MOVING = ["CharacterMover3D", "RigidMover3D", "ShapeSlider3D", "TileStepper2D"]
const OTHERS = ["CameraRig3D", "IntentRecorder", "MoverSync"]


func before_each():
	box(Vector3(0, -0.5, 0), Vector3(400, 1, 400))


func box(at: Vector3, size: Vector3, body: PhysicsBody3D = StaticBody3D.new()) -> PhysicsBody3D:
	var shape := BoxShape3D.new()
	shape.size = size
	Lane.add_shape(body, shape)
	body.position = at
	world.add_child(body)
	return body


## A node that stands on the floor and ignores the controls, with a script if `source` is given.
func make(type: String, properties := {}, source := "") -> Node:
	var node: Node = ClassDB.instantiate(type)
	if source:
		var script := GDScript.new()
		script.source_code = "extends %s\n%s" % [type, source]
		# In this folder, it needs no types.
		script.resource_path = "res://tests/%d.gd" % script.get_instance_id()
		script.reload()
		node.set_script(script)
	node.set("player_controlled", false)
	if type in MOVERS:
		node.position.y = 0.9
	for property in properties:
		node.set(property, properties[property])
	return node


func add(type: String, properties := {}, source := "", parent: Node = world) -> Node:
	var node := make(type, properties, source)
	parent.add_child(node)
	return node


## +X for this kind of node.
func right(node: Node) -> Variant:
	return Vector2.RIGHT if node is Node2D else Vector3.RIGHT


## How far along X it gets in a while, in metres or cells.
func travel(node: Node, duration: float) -> float:
	var start: float = node.global_position.x
	await seconds(duration)
	return (node.global_position.x - start) / (node.cell_size.x if node is Node2D else 1.0)
