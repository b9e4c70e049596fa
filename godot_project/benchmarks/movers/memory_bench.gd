extends "mover_benchmark.gd"
## In a file of its own, so that the process has no freed memory to hide growth in.

const Memory := preload("../memory.gd")


func bench_memory() -> void:
	Arenas.pillars(world, 48)
	var kinds: Array[Callable] = [CharacterMover3D.new, ShapeSlider3D.new, RigidMover3D.new]
	var spawn := func() -> Node: return _spawn(randi() % 25, kinds.pick_random(), 5)
	add_figure("3D movers: growth over 100,000 ticks", await Memory.growth(self, spawn), "KB")
	Arenas.flat(world, 400)
	var costs: Array[float] = []
	for kind: Callable in [CharacterBody3D.new, CharacterMover3D.new]:
		costs.append(await Memory.cost(self, 2500, _spawn.bind(kind, 50)))
	add_figure("a character beyond a plain body", costs[1] - costs[0], "bytes")


func _spawn(index: int, kind: Callable, row: int) -> Node:
	var body := make(kind)
	body.position = Vector3(index % row * 4, 0.9, floori(index / float(row)) * 4)
	body.set("move_direction", Vector3.RIGHT.rotated(Vector3.UP, index) * 0.5)
	world.add_child(body)
	return body
