class_name MoverCase
extends TestCase
## Base of the 3D movers' tests: runs one scenario for every mix of some values, all at once.

const ALL = ["character", "rigid", "slider"]
const WALKERS = ["character", "rigid"]
const KINEMATIC = ["character", "slider"]
const BOTH = [false, true]
const SHAPES = ["capsule", "cylinder", "box"]
const SPACING = Vector3(70, 45, 70)


## `axes` maps each name to its values; `scenario(lane)` may await.
func sweep(axes: Dictionary, scenario: Callable) -> void:
	var mixes: Array = [{}]
	for axis in axes:
		var longer := []
		for mix in mixes:
			longer.append_array(axes[axis].map(func(value): return mix.merged({axis: value})))
		mixes = longer
	var running := [mixes.size()]
	for index in mixes.size():
		_play(lane_for(mixes[index], index), scenario, running)
	while running[0] > 0:
		await ticks()


func lane_for(given := {}, index := 0) -> Lane:
	var lane := Lane.new()
	lane.test = self
	lane.given = given
	# Rows 0, 1, -1, 2, ... keep the lanes near the origin, where floats are finest.
	var rows := [index % 7, index / 49, index / 7 % 7].map(
		func(row): return (row + 1) / 2 * (1 if row % 2 else -1)
	)
	lane.position = Vector3(rows[0], rows[1], rows[2]) * SPACING
	world.add_child(lane)
	return lane


static func heading(degrees: float) -> Vector3:
	return Vector3.RIGHT.rotated(Vector3.UP, deg_to_rad(degrees))


func _play(lane: Lane, scenario: Callable, running: Array) -> void:
	await scenario.call(lane)
	lane.queue_free()
	running[0] -= 1
