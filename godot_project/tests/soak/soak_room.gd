class_name SoakRoom
extends Node3D
## Runs movers through one level and notes their faults. Saved as a scene, it shows one fault.

signal finished

const TOP_SPEED = 8.0
const TURN_TICKS = 45
## The state is noted this often, so that a fault can be run again from shortly before it.
const CHECKPOINT_TICKS = 90
const MOVER_LAYER = 2

## `parts`, `seed`, `kind`, `shape`, `solid` if the movers meet each other, `first_tick`,
## `last_tick`, and `saves`: for each mover's index its state, which is empty at the start. With
## `is_blind`, the movers collide with nothing, to test the oracles.
@export var case := {}

var geometry: ExactGeometry
var can_crush := false
## Each has a `kind`, `size`, `tick`, `index`, `position`, and a `case` that leads up to it.
var faults: Array[Dictionary] = []
var oracles := {}
var slowest_tick_usec := 0

var _builder: SoakBuilder
var _probe: StockBody


static func new_case(level_seed: int, kind: String) -> Dictionary:
	var variant := level_seed / SoakLevel.THEMES.size()
	var saves := {}
	for index in 8:
		saves[index] = ""
	return {
		parts = SoakLevel.new(level_seed).parts,
		seed = level_seed,
		kind = kind,
		shape = ["capsule", "capsule", "cylinder", "box"][variant % 4],
		solid = variant % 5 == 4,
		first_tick = 0,
		last_tick = 1800,
		saves = saves,
	}


func _ready() -> void:
	_builder = SoakBuilder.new(self, case.parts)
	geometry = ExactGeometry.new(_builder.triangles)
	can_crush = case.solid or not _builder.bodies.is_empty()
	_probe = _add_body("stock", 0)
	_probe.set_physics_process(false)
	_probe.is_level = case.kind == "slider"
	_move_bodies(case.first_tick)
	# CSG and grid maps get their collision late.
	for tick in 3:
		await get_tree().physics_frame
	for index: int in case.saves:
		var mover := _add_body(case.kind, MOVER_LAYER)
		var spread := (
			Vector3.RIGHT.rotated(Vector3.UP, index * TAU / 8) * (1.4 if case.solid else 0.1)
		)
		mover.position = spread + Vector3.UP * (0.91 + _start_height(spread))
		if case.saves[index]:
			mover.load_state(case.saves[index])
		oracles[index] = SoakOracle.new(self, mover)
	await _run()
	finished.emit()


## Whether a prop, a platform, a door or another mover is near enough to have moved it.
func is_near_moving_body(mover: PhysicsBody3D) -> bool:
	for index: int in _builder.bodies:
		if _builder.bodies[index].position.distance_to(mover.position) < 2.8:
			return true
	if case.solid:
		for oracle: SoakOracle in oracles.values():
			if oracle.mover != mover and oracle.mover.position.distance_to(mover.position) < 2:
				return true
	return false


## How far a stock body gets along a mover's heading in half a second, from where the mover is.
func stock_progress(mover: PhysicsBody3D) -> float:
	if mover is StockBody:
		return 0
	_probe.transform = mover.transform.translated(Vector3.UP * 0.002)
	_probe.velocity = Vector3.ZERO
	_probe.move_direction = mover.move_direction
	_probe.move_speed = mover.move_speed
	_probe.add_collision_exception_with(mover)
	for tick in Engine.physics_ticks_per_second / 2:
		_probe.step(get_physics_process_delta_time())
	_probe.remove_collision_exception_with(mover)
	return (_probe.position - mover.position).dot(mover.move_direction)


func _start_height(spot: Vector3) -> float:
	var height := 0.0
	while (
		geometry.depth(spot + Vector3.UP * (height + 0.36), spot + Vector3.UP * 1.4, 0.5, 0) > 0.15
		and height < 1
	):
		height += 0.02
	return height


func _add_body(kind: String, layer: int) -> PhysicsBody3D:
	var body := StockBody.new() if kind == "stock" else Lane.make_mover(kind)
	body.set("player_controlled", false)
	# A box that turns would not be the stock body's shape.
	body.set("facing", CharacterMover3D.FACING_FIXED)
	body.collision_layer = layer
	body.collision_mask = 0 if case.get("is_blind") else 1 + MOVER_LAYER * int(case.solid)
	Lane.add_shape(body, Lane.make_shape(case.shape))
	add_child(body)
	return body


func _run() -> void:
	var checkpoints := [case]
	var last_fault := {}
	for tick: int in range(case.first_tick, case.last_tick):
		if tick % CHECKPOINT_TICKS == 0 and tick > case.first_tick:
			checkpoints = [checkpoints[-1], _checkpoint(tick)]
		_move_bodies(tick)
		for index: int in oracles:
			if tick % TURN_TICKS == 0:
				_steer(index, tick)
		var started := Time.get_ticks_usec()
		await get_tree().physics_frame
		slowest_tick_usec = maxi(slowest_tick_usec, Time.get_ticks_usec() - started)
		for index: int in oracles:
			var fault: Array = oracles[index].judge(get_physics_process_delta_time())
			# A fault that lasts counts once.
			if fault and tick > last_fault.get(index, -TURN_TICKS) + TURN_TICKS / 2:
				var lead_up: Dictionary = checkpoints[0].merged({last_tick = tick + 5}, true)
				var place: Vector3 = oracles[index].mover.position
				faults.append(
					{
						kind = fault[0],
						size = fault[1],
						tick = tick,
						index = index,
						position = place,
						case = lead_up
					}
				)
			if fault:
				last_fault[index] = tick


func _steer(index: int, tick: int) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = hash([case.seed, index, tick])
	var mover: PhysicsBody3D = oracles[index].mover
	mover.move_direction = MoverCase.heading(random.randf() * 360)
	mover.move_speed = [2.0, 5.0, TOP_SPEED][random.randi() % 3]
	if mover.has_method("jump") and random.randf() < 0.25:
		mover.jump()
	oracles[index].turn()


func _move_bodies(tick: int) -> void:
	for index: int in _builder.bodies:
		if case.parts[index].type != "prop":
			var time := tick * get_physics_process_delta_time()
			_builder.bodies[index].transform = SoakBuilder.place_at(case.parts[index], time)


func _checkpoint(tick: int) -> Dictionary:
	var saves := {}
	for index: int in oracles:
		saves[index] = oracles[index].mover.save_state()
	var parts: Array = case.parts.duplicate()
	for index: int in _builder.bodies:
		if parts[index].type == "prop":
			parts[index] = parts[index].merged({place = _builder.bodies[index].transform}, true)
	return case.merged({first_tick = tick, saves = saves, parts = parts}, true)
