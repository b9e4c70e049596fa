extends Benchmark
## Whole ticks of walking steppers, and what each call from GDScript costs.

const PHYSICS_3D = false
const PlainWalker = preload("plain_walker.gd")
const Memory = preload("../memory.gd")
const CALLS = 2000
const PRESET = "res://addons/footwork/presets/stepper_classic.json"


## First, while the process has no freed memory to hide growth in.
func bench_memory() -> void:
	var map := TileKit.layer(TileKit.field(40, 40))
	world.add_child(map)
	add_figure("steppers: growth over 100,000 ticks", await Memory.growth(self, _stroller), "KB")
	var costs: Array[float] = []
	for make: Callable in [Node2D.new, _quiet_stepper]:
		costs.append(await Memory.cost(self, 5000, _add_in_a_row.bind(make)))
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
		var repeat := repeated(calls[label], CALLS)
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


func _stroller() -> TileStepper2D:
	var stepper := _quiet_stepper()
	stepper.wander_radius = 5
	world.add_child(stepper)
	stepper.move_to(Vector2i(randi() % 40, randi() % 40))
	return stepper


func _add_in_a_row(index: int, make: Callable) -> void:
	var node: Node2D = make.call()
	node.position.x = index * TileKit.SIZE.x
	world.add_child(node)
