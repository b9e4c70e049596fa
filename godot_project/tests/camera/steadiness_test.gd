extends "camera_fixture.gd"
## Frames both faster and slower than ticks, and never in step with them.

const PHYSICS_3D = false
const THREADED = true
const FRAME_RATES = [45, 144]
const SPEED = 6.0

var moves_in_ticks := false
var moves_in_frames := false


func before_each():
	await super()
	get_tree().physics_frame.connect(_on_tick)
	get_tree().process_frame.connect(_on_frame)


func after_each():
	moves_in_ticks = false
	moves_in_frames = false
	super()


func _on_tick():
	if moves_in_ticks:
		target.position.x += SPEED / rate


func _on_frame():
	if moves_in_frames:
		target.position.x += SPEED * get_process_delta_time()


func test_a_target_moved_by_ticks_is_steady_without_interpolation():
	moves_in_ticks = true
	await check_steady(false)


func test_a_target_moved_by_ticks_is_steady_and_smooth_with_interpolation():
	get_tree().physics_interpolation = true
	moves_in_ticks = true
	await check_steady(true)


func test_a_target_moved_by_frames_is_steady_and_smooth():
	moves_in_frames = true
	await check_steady(true)


func test_a_target_that_opts_out_of_interpolation_is_steady_and_smooth():
	get_tree().physics_interpolation = true
	target.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	moves_in_frames = true
	await check_steady(true)


func test_each_mover_is_steady_and_with_interpolation_smooth():
	add_box(Vector3(0, -0.5, 0), Vector3(400, 1, 10))
	for kind in ["CharacterMover3D", "RigidMover3D", "ShapeSlider3D"]:
		target = ClassDB.instantiate(kind)
		target.position.y = 0.9
		target.set("move_speed", SPEED)
		target.set("move_direction", Vector3.RIGHT)
		world.add_child(target)
		detach_rig()
		for interpolated in [false, true]:
			get_tree().physics_interpolation = interpolated
			await check_steady(interpolated)


func test_a_teleported_target_is_reached_in_that_frame():
	rig.horizontal_half_life = 0.3
	for interpolated in [false, true]:
		get_tree().physics_interpolation = interpolated
		for wait in [ticks, frames]:
			await drawn(5)
			await wait.call()
			target.position.x += 50
			target.reset_physics_interpolation()
			for frame in 3:
				await drawn()
				check_near(camera.global_position, target.position + Vector3(0, 0, 5), 0.001)


func check_steady(is_smooth: bool):
	for half_life in [0.0, 0.08]:
		rig.horizontal_half_life = half_life
		await drawn_for(1.2)
		var on_screen := []
		var speeds := []
		for frame in 60:
			var before := camera.get_camera_transform().origin
			await drawn()
			on_screen.append(camera.unproject_position(drawn_target()).x)
			speeds.append(
				(camera.get_camera_transform().origin - before).x / get_process_delta_time()
			)
		check_near(on_screen.max() - on_screen.min(), 0.0, 0.2, "pixels of shiver")
		check_near(drawn_target().x - camera.position.x, SPEED * half_life / log(2), 0.002, "lag")
		if is_smooth:
			check_near(Vector2(speeds.min(), speeds.max()), Vector2.ONE * SPEED, SPEED * 0.02)


func drawn_target() -> Vector3:
	if moves_in_frames:
		return target.global_position
	return target.get_global_transform_interpolated().origin
