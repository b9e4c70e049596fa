extends "mover_benchmark.gd"
## In a file of its own, so that the process has no freed memory to hide growth in.

const Memory := preload("../memory.gd")


func bench_growth() -> void:
	Arenas.pillars(world, 48)
	var kinds: Array[Callable] = [CharacterMover3D.new, ShapeSlider3D.new, RigidMover3D.new]
	var spawn := func() -> Node: return spawn_walking(randi() % 25, kinds.pick_random(), 5)
	add_figure("3D movers: growth over 100,000 ticks", await Memory.growth(self, spawn), "KB")
