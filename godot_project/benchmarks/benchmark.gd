class_name Benchmark
extends TestCase
## Base of every `*_bench.gd`. Each `bench_*` method adds rows to the table of `cargo xtask bench`.
##
## The two sides of a pair run in turns in one process, so only their ratio is worth quoting.
## Checks, engine errors and the file constants work as in a test.

## Ticks between samples of where the nodes are.
const DISTANCE_SAMPLE_TICKS = 10
## A side that covers less than this share of the other's distance did less work.
const LEAST_DISTANCE_SHARE = 0.8
## Mean speed, in units a second, below which nodes count as still.
const REST_SPEED = 0.05
const TICK_OPTIONS = {
	ticks = 120, warm_up = 30, rounds = 3, goal = 0.0, min_speed = REST_SPEED, at_rest = false
}

## The folder given with `--movingai`, or empty.
var movingai_folder := OS.get_environment("FOOTWORK_MOVINGAI")


## Times whole ticks, with the engine's own step and one frame, and returns baseline / ours.
## Each side is `func(parent: Node3D) -> Array`: it builds its level under `parent` and returns
## the 2D or 3D nodes that should move. Leave the baseline empty to time ours alone. Options:
## `ticks`, `warm_up` and `rounds`; `goal`, the ratio aimed at; `min_speed`, the mean speed that
## both sides must reach; `at_rest`, if they must stay still instead; and `steer`, a
## `func(nodes: Array, tick: int)` that runs off the clock before each tick.
func compare_ticks(label: String, ours: Callable, baseline := Callable(), options := {}) -> float:
	options = options.merged(TICK_OPTIONS)
	var sides := [ours, baseline] if baseline.is_valid() else [ours]
	var samples: Array[Array] = [[], []]
	var speeds: Array[float] = []
	speeds.resize(sides.size())
	for turn: int in options.rounds:
		for side in sides.size():
			speeds[side] += await _run_ticks(sides[side], options, samples[side]) / options.rounds
	_check_speeds(label, speeds, options)
	return add_timings(label, samples[0], samples[1], options.goal)


## Times plain calls and returns baseline / ours. Each side is a `func()` that does the work
## `calls` times in a loop of its own. Options: `calls` (1), `rounds` (15) and `goal`.
func compare_calls(label: String, ours: Callable, baseline := Callable(), options := {}) -> float:
	var sides := [ours, baseline] if baseline.is_valid() else [ours]
	var samples: Array[Array] = [[], []]
	for turn: int in options.get("rounds", 15):
		for side in sides.size():
			var started := Time.get_ticks_usec()
			sides[side].call()
			samples[side].append((Time.get_ticks_usec() - started) / float(options.get("calls", 1)))
	return add_timings(label, samples[0], samples[1], options.get("goal", 0.0))


## Adds a row from samples in microseconds, and returns the ratio of the medians.
func add_timings(label: String, ours: Array, baseline := [], goal := 0.0) -> float:
	var row := {label = label, ours = _summary(ours), goal = goal}
	if not baseline.is_empty():
		row.baseline = _summary(baseline)
		row.ratio = row.baseline.median / maxf(row.ours.median, 1e-6)
	_add_row(row)
	return row.get("ratio", 0.0)


## Adds a ratio worked out from other rows, such as their [method geometric_mean].
func add_ratio(label: String, ratio: float, goal := 0.0) -> void:
	_add_row({label = label, ratio = ratio, goal = goal})


## Adds a figure that is not a time, such as memory.
func add_figure(label: String, value: float, unit: String) -> void:
	_add_row({label = label, figure = "%s %s" % [String.num(value, 2), unit]})


## A side for [method compare_calls] that makes one call many times.
static func repeated(action: Callable, count: int) -> Callable:
	return func() -> void:
		for index in count:
			action.call()


static func geometric_mean(ratios: Array) -> float:
	var log_sum := 0.0
	for ratio: float in ratios:
		log_sum += log(ratio)
	return exp(log_sum / ratios.size())


func _add_row(row: Dictionary) -> void:
	_check_count += 1
	_rows.append(row)


## Appends each tick's microseconds to [param samples] and returns the nodes' mean speed.
func _run_ticks(build: Callable, options: Dictionary, samples: Array) -> float:
	var level := Node3D.new()
	world.add_child(level)
	seed(0)
	var nodes: Array = await build.call(level)
	var steer: Callable = options.get("steer", Callable())
	var places := []
	var distance := 0.0
	await ticks()
	for tick: int in range(-options.warm_up, options.ticks):
		if tick == 0:
			places = nodes.map(_place)
		if steer.is_valid():
			steer.call(nodes, tick + options.warm_up)
		var started := Time.get_ticks_usec()
		await get_tree().physics_frame
		if tick < 0:
			continue
		samples.append(Time.get_ticks_usec() - started)
		if (tick + 1) % DISTANCE_SAMPLE_TICKS == 0 or tick + 1 == options.ticks:
			distance += _advance_places(nodes, places)
	level.queue_free()
	await ticks(2)
	return distance / maxi(nodes.size(), 1) * rate / options.ticks


func _advance_places(nodes: Array, places: Array) -> float:
	var distance := 0.0
	for index in nodes.size():
		var place := _place(nodes[index])
		distance += place.distance_to(places[index])
		places[index] = place
	return distance


## Height is left out, so that falling through the floor does not count as walking.
func _place(node: Node) -> Vector2:
	if node is Node2D:
		return node.global_position
	return Vector2(node.global_position.x, node.global_position.z)


func _check_speeds(label: String, speeds: Array[float], options: Dictionary) -> void:
	var message := "%s: mean speeds of ours and the baseline are %s" % [label, speeds]
	if options.at_rest:
		check(speeds.max() < REST_SPEED, message + "; both should be at rest")
		return
	var least := maxf(options.min_speed, speeds.max() * LEAST_DISTANCE_SHARE)
	check(speeds.min() >= least, message + "; both should reach %.2f" % least)


func _summary(samples: Array) -> Dictionary:
	var sorted := samples.duplicate()
	sorted.sort()
	return {median = sorted[sorted.size() >> 1], p99 = sorted[ceili(sorted.size() * 0.99) - 1]}
