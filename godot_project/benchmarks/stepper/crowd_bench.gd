extends Benchmark
## Whole ticks of walking steppers, and what each call from GDScript costs.

const PHYSICS_3D = false
const PlainWalker = preload("plain_walker.gd")
const CALLS = 2000
const PRESET = "res://addons/footwork/presets/stepper_classic.json"


## First, while the process has no freed memory to hide growth in.
func bench_memory() -> void:
	var map := TileKit.layer(TileKit.field(40, 40))
	world.add_child(map)
	var strollers: Array[TileStepper2D] = []
	var settled := 0
	for tick in 100_000:
		if tick == 10_000:
			settled = _resident_bytes()
		if tick % 10 == 0:
			strollers.append(_quiet_stepper())
			strollers[-1].wander_radius = 5
			world.add_child(strollers[-1])
			strollers[-1].move_to(Vector2i(randi() % 40, randi() % 40))
		if strollers.size() > 20:
			strollers.pop_front().free()
		await ticks()
	add_figure("steppers: growth over 90,000 ticks", (_resident_bytes() - settled) / 1024.0, "KB")
	var costs: Array[float] = []
	for make: Callable in [Node2D.new, _quiet_stepper]:
		var before := _resident_bytes()
		for index in 5000:
			var node: Node2D = make.call()
			node.position.x = index * TileKit.SIZE.x
			world.add_child(node)
		await ticks(2)
		costs.append((_resident_bytes() - before) / 5000.0)
	add_figure("a stepper beyond a plain Node2D", costs[1] - costs[0], "bytes")


func bench_walking() -> void:
	for count: int in [400, 5000]:
		await compare_ticks(
			"%d steppers walking" % count,
			_crowd.bind(count, _quiet_stepper),
			_crowd.bind(count, PlainWalker.new),
			{goal = 2.0, warm_up = 48, ticks = 96, rounds = 5}
		)


func bench_calls() -> void:
	var stepper: TileStepper2D = _crowd(world, 1, _quiet_stepper)[0]
	var bytes := stepper.snapshot()
	var calls: Dictionary[String, Callable] = {
		"spawn and free": func() -> void: _spawn_and_free(stepper.tile_map),
		"cell": func() -> Vector2i: return stepper.cell,
		"move_direction =": func() -> void: stepper.move_direction = Vector2.RIGHT,
		"can_enter": func() -> void: stepper.can_enter(Vector2i.ONE),
		"step": func() -> void: stepper.step(0.0001),
		"snapshot": func() -> void: stepper.snapshot(),
		"restore": func() -> void: stepper.restore(bytes),
		"load_preset": func() -> void: stepper.load_preset(PRESET),
		"get_reachable_cells(6)": func() -> void: stepper.get_reachable_cells(6),
	}
	for label in calls:
		var call_once := calls[label]
		var repeat := func() -> void:
			for index in CALLS:
				call_once.call()
		compare_calls("stepper: " + label, repeat, Callable(), {calls = CALLS, rounds = 5})


func _quiet_stepper() -> TileStepper2D:
	var stepper := TileStepper2D.new()
	stepper.player_controlled = false
	return stepper


func _spawn_and_free(map: TileMapLayer) -> void:
	var stepper := _quiet_stepper()
	stepper.tile_map = map
	world.add_child(stepper)
	stepper.free()


## Rows of walkers two cells apart, all heading right. Each row has its own pace, so that every tick
## sees its share of new steps.
func _crowd(parent: Node, count: int, make: Callable) -> Array:
	var map := TileKit.layer(TileKit.field(120, 100))
	parent.add_child(map)
	var walkers := []
	for index in count:
		var walker: Node2D = make.call()
		var cell := Vector2i(floori(index / 100.0) * 2, index % 100)
		walker.position = map.map_to_local(cell)
		walker.set(&"tile_map", map)
		walker.set(&"cell", cell)
		walker.set(&"cells_per_second", 4.0 + cell.y * 0.02)
		walker.set(&"move_direction", Vector2.RIGHT)
		parent.add_child(walker)
		walkers.append(walker)
	return walkers


## The engine's own count leaves out the extension's memory, so this asks Linux. Elsewhere it is 0.
func _resident_bytes() -> int:
	var file := FileAccess.open("/proc/self/statm", FileAccess.READ)
	return int(file.get_line().get_slice(" ", 1)) * 4096 if file else 0
