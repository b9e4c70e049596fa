extends StepperCase
## Seeded random calls, from ticks and from the steppers' own signal handlers.

const HOOK = """func _can_enter(at: Vector2i) -> bool:
	return get_stepper_at(at) == null or can_enter(at) or is_walking()"""

var crowd := []
var rocks: TileMapLayer
var depth := 0


func any_cell() -> Vector2i:
	return Vector2i(randi() % 9, randi() % 9)


func meddle(..._arguments):
	if depth > 2 or randf() < 0.5:
		return
	depth += 1
	var it = crowd.pick_random()
	var other = crowd.pick_random()
	var way := Vector2.from_angle(randf() * TAU)
	var calls := [
		func(): it.try_step(way),
		func(): it.move_to(any_cell()),
		func(): it.queue_steps([way, way]),
		func(): it.teleport(any_cell()),
		func(): it.position = map.map_to_local(any_cell()),
		func(): it.move_direction = way * (randi() % 2),
		func(): it.step(randf() * 0.3),
		func(): it.restore(other.snapshot()),
		func(): it.load_state(other.save_state()),
		func(): it.apply_intent(other.get_intent()),
		func(): it.follow_target = other if other != it and randf() < 0.5 else null,
		func():
			it.set(["allow_diagonals", "auto_step", "player_controlled"].pick_random(), way.x > 0),
		func(): it.tile_map = [map, null].pick_random(),
		func(): it.obstacle_layers.assign([[], [rocks]].pick_random()),
		func(): it.reparent([world, map].pick_random()),
		func(): it.refresh_map(),
		func(): paint(any_cell(), "...#~v "[randi() % 7]),
		func(): map.tile_set.tile_shape = randi() % 4 if randf() < 0.1 else 0,
	]
	calls.pick_random().call()
	depth -= 1


func test_nothing_is_logged_and_every_stepper_ends_on_a_cell_that_it_holds():
	seed(1)
	rocks = TileKit.layer(["  .", "   ."])
	build(TileKit.field(9, 9))
	world.add_child(rocks)
	for index in 6:
		var stepper = scripted(HOOK) if index % 3 == 0 else TileStepper2D.new()
		crowd.append(spawn(any_cell(), {cells_per_second = 20}, stepper))
		for signal_name in SIGNALS:
			stepper.connect(signal_name, meddle)
	for tick in 4000:
		meddle()
		await ticks()
	check(count("step_started") > 1000)
	for stepper in crowd:
		stepper.signals_muted = true
		stepper.move_direction = Vector2.ZERO
		stepper.follow_target = null
		stepper.auto_step = true
		stepper.stop()
	await seconds(1)
	var held := crowd.map(func(stepper): return stepper.cell)
	for stepper in crowd:
		check_near(stepper.global_position, centre(stepper.cell), 0.01)
	for index in 40 * 40:
		var cell := Vector2i(index % 40 - 15, index / 40 - 15)
		check_eq(crowd[1].get_stepper_at(cell) != null, cell in held, "holder of %s" % cell)
