extends "mover_benchmark.gd"
## In a file of its own, so that the process has no freed memory to reuse.

const Memory := preload("../memory.gd")
const PHYSICS_3D = false


func bench_size() -> void:
	Arenas.flat(world, 400)
	# In batches, since the engine's own tables grow in leaps.
	var extras: Array[float] = []
	for batch in 7:
		var plain := await Memory.cost(self, 500, spawn_walking.bind(CharacterBody3D.new, 50))
		extras.append(
			await Memory.cost(self, 500, spawn_walking.bind(CharacterMover3D.new, 50)) - plain
		)
	extras.sort()
	add_figure("a character beyond a plain body", extras[3], "bytes")
