extends Benchmark
## What a CameraRig3D costs a frame, beside the usual scripted SpringArm3D rig.
##
## Each side runs many rigs, on targets that circle among pillars while the view turns. The same
## scene with no rigs is timed too and taken off, and the rest is divided by the count.

const RIGS = 100
const FRAMES = 150
const ROUNDS = 5


class ScriptedRig:
	extends Node3D

	var yaw := 0.0
	var pitch := 0.0
	var _target: Node3D

	func _ready() -> void:
		_target = get_parent()
		top_level = true
		var sphere := SphereShape3D.new()
		sphere.radius = 0.2
		var arm := SpringArm3D.new()
		arm.shape = sphere
		arm.spring_length = 5.0
		arm.add_child(Camera3D.new())
		add_child(arm)

	func _process(delta: float) -> void:
		var stick := Vector2(
			Input.get_joy_axis(0, JOY_AXIS_RIGHT_X), Input.get_joy_axis(0, JOY_AXIS_RIGHT_Y)
		)
		yaw -= stick.x * delta
		pitch = clampf(pitch - stick.y * delta, -PI / 2, PI / 2)
		var origin := _target.get_global_transform_interpolated().origin
		global_transform = Transform3D(Basis.from_euler(Vector3(pitch, yaw, 0)), origin)


func bench_one_frame() -> void:
	_add_box(Vector3(0, -0.5, 0), Vector3(200, 1, 200))
	await _compare("camera, open ground, a frame")
	for x: int in range(-8, 9):
		for z: int in range(-8, 9):
			_add_box(Vector3(x * 4 + 2, 3, z * 4 + 2), Vector3(1, 6, 1))
	await _compare("camera, among pillars, a frame")
	await _compare("camera on a mover, among pillars, a frame", _make_mover)


func bench_calls() -> void:
	_add_box(Vector3(0, 0, -10), Vector3.ONE)
	var rig := CameraRig3D.new()
	world.add_child(rig)
	await ticks()
	var calls: Dictionary[String, Callable] = {
		"get_flat_basis()": rig.get_flat_basis, "aim()": rig.aim.bind(50.0), "snap()": rig.snap
	}
	for label: String in calls:
		compare_calls("camera, " + label, repeated(calls[label], 500), Callable(), {calls = 500})


## It is carried like the plain targets, so that only the rig's cost differs.
func _make_mover() -> Node3D:
	var mover := CharacterMover3D.new()
	mover.player_controlled = false
	mover.auto_step = false
	mover.collision_layer = 2
	return mover


func _compare(label: String, make_target: Callable = Node3D.new) -> void:
	var ours: Array[float] = []
	var scripted: Array[float] = []
	for turn: int in ROUNDS:
		var bare := await _time_frames(make_target, Callable())
		ours.append((await _time_frames(make_target, CameraRig3D.new) - bare) / RIGS)
		scripted.append((await _time_frames(make_target, ScriptedRig.new) - bare) / RIGS)
	add_timings(label, ours, scripted)


## The median frame in microseconds, with its physics tick.
func _time_frames(make_target: Callable, make_rig: Callable) -> float:
	var targets: Array[Node3D] = []
	var rigs: Array[Node3D] = []
	for index: int in RIGS:
		targets.append(make_target.call())
		world.add_child(targets[-1])
		if make_rig.is_valid():
			rigs.append(make_rig.call())
			rigs[-1].set(&"pitch", -0.3)
			rigs[-1].set(&"collision_mask", 1)
			targets[-1].add_child(rigs[-1])
	var samples: Array[int] = []
	for frame: int in FRAMES:
		for index: int in RIGS:
			var middle := Vector3(index % 10 * 4 - 20, 1.6, floorf(index / 10.0) * 4 - 20)
			targets[index].position = middle + Vector3.RIGHT.rotated(Vector3.UP, frame * 0.05)
		for index: int in rigs.size():
			rigs[index].set(&"yaw", index + frame * 0.02)
		var started := Time.get_ticks_usec()
		await ticks()
		samples.append(Time.get_ticks_usec() - started)
	for target: Node3D in targets:
		target.free()
	samples.sort()
	return samples[FRAMES >> 1]


func _add_box(centre: Vector3, size: Vector3) -> void:
	var shape := BoxShape3D.new()
	shape.size = size
	var body := StaticBody3D.new()
	body.position = centre
	body.shape_owner_add_shape(body.create_shape_owner(body), shape)
	world.add_child(body)
