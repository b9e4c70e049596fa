extends "mover_benchmark.gd"
## Few and many movers, single calls from GDScript, and memory.

const CALLS := 1000


func bench_counts() -> void:
	var costs := {}
	for count: int in [1, 400, 4000]:
		var options := {count = count, ticks = 45, warm_up = 15}
		await race(
			"%d characters" % count, Arenas.flat, CharacterMover3D.new, PlainMover.new, options
		)
		costs[count] = _rows[-1].ours.median / float(count)
	add_figure("cost a character, 4,000 against 400", costs[4000] / costs[400], "times")


func bench_calls() -> void:
	Arenas.flat(world, 4000)
	var mover: CharacterMover3D = make(CharacterMover3D.new)
	var slider: ShapeSlider3D = make(ShapeSlider3D.new)
	for body: CharacterBody3D in [mover, slider]:
		body.position.y = 0.9
		body.set("auto_step", false)
		body.set("move_direction", Vector3.RIGHT)
		world.add_child(body)
	await ticks(2)
	mover.step(0.1)
	var bytes := mover.snapshot()
	var calls: Dictionary[String, Callable] = {
		"move_direction =": func() -> void: mover.move_direction = Vector3.RIGHT,
		"move_speed": func() -> float: return mover.move_speed,
		"move_speed =": func() -> void: mover.move_speed = 5,
		"is_grounded": func() -> void: mover.is_grounded(),
		"step": func() -> void: mover.step(0.001),
		"snapshot": func() -> void: mover.snapshot(),
		"restore": func() -> void: mover.restore(bytes),
		"save_state": func() -> void: mover.save_state(),
		"load_preset":
		func() -> void: mover.load_preset("res://addons/footwork/presets/character_heavy.json"),
	}
	for label in calls:
		compare_calls(
			"character: " + label, repeated(calls[label], CALLS), Callable(), {calls = CALLS}
		)
	compare_calls(
		"slider: step", repeated(slider.step.bind(0.001), CALLS), Callable(), {calls = CALLS}
	)
	compare_calls(
		"slider: look_ahead(1)",
		repeated(slider.look_ahead.bind(1), CALLS),
		Callable(),
		{calls = CALLS}
	)
	var sides := [CharacterMover3D.new, PlainMover.new].map(
		func(kind: Callable) -> Callable: return repeated(_spawn_and_free.bind(kind), CALLS)
	)
	compare_calls("character: spawn and free", sides[0], sides[1], {calls = CALLS, rounds = 5})


func _spawn_and_free(kind: Callable) -> void:
	var body := make(kind)
	world.add_child(body)
	body.free()
