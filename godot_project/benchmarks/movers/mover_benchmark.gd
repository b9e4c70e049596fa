extends Benchmark
## Base of the 3D movers' benchmarks: builds crowds and steers them.

const Arenas := preload("arenas.gd")
const PlainMover := preload("res://levels/crowd/scripted_mover.gd")
const TIMEOUT = 600
const COUNT := 400
## Each mover takes a new heading this often, in ticks.
const TURN_TICKS := 45

var _capsule := CapsuleShape3D.new()


func _init() -> void:
	_capsule.radius = 0.35
	_capsule.height = 1.8


## Options besides those of `compare_ticks`: `count`, `spacing`, the `height` to start at,
## and `solid` if they collide with each other.
func race(
	label: String, arena: Callable, ours: Callable, baseline: Callable, options := {}
) -> float:
	var sides: Array[Callable] = [_crowd.bind(arena, ours, options), Callable()]
	if baseline.is_valid():
		sides[1] = _crowd.bind(arena, baseline, options)
	var steering := {} if options.get("at_rest", false) else {steer = _steer, min_speed = 1.0}
	return await compare_ticks(
		label, sides[0], sides[1], options.merged(steering).merged({ticks = 90})
	)


func make(kind: Callable, is_solid := false) -> PhysicsBody3D:
	var body: PhysicsBody3D = kind.call()
	body.set("player_controlled", false)
	body.collision_layer = 2
	body.collision_mask = 3 if is_solid else 1
	var shape := CollisionShape3D.new()
	shape.shape = _capsule
	body.add_child(shape)
	return body


func spawn_walking(index: int, kind: Callable, row: int) -> Node:
	var body := make(kind)
	body.position = Vector3(index % row * 4, 0.9, floori(index / float(row)) * 4)
	body.set("move_direction", Vector3.RIGHT.rotated(Vector3.UP, index) * 0.5)
	world.add_child(body)
	return body


func _crowd(parent: Node3D, arena: Callable, kind: Callable, options: Dictionary) -> Array:
	var count: int = options.get("count", COUNT)
	var spacing: float = options.get("spacing", 4.0)
	var side := ceili(sqrt(count))
	arena.call(parent, ceilf((side * spacing + 48) / 8) * 8)
	var nodes := []
	for index in count:
		var body := make(kind, options.get("solid", false))
		var cell := (
			Vector3(index % side, 0, floori(index / float(side))) - Vector3(1, 0, 1) * (side >> 1)
		)
		body.position = cell * spacing + Vector3.UP * options.get("height", 0.9)
		parent.add_child(body)
		nodes.append(body)
	return nodes


func _steer(nodes: Array, tick: int) -> void:
	for index in nodes.size():
		if tick == 0 or (tick + index) % TURN_TICKS == 0:
			nodes[index].move_direction = Vector3.RIGHT.rotated(
				Vector3.UP, index * 2.4 + tick * 0.03
			)
