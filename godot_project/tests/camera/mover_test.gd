extends "camera_fixture.gd"
## What the rig and Footwork's movers do for each other with no wiring.

const THREADED = true
const WALKERS = ["CharacterMover3D", "RigidMover3D"]

var mover: PhysicsBody3D
var ground: PhysicsBody3D


func before_each():
	await super()
	target.free()
	ground = add_box(Vector3(0, -0.5, 0), Vector3(80, 1, 80))


func test_movers_walk_the_way_the_rig_faces_at_full_speed_whatever_its_pitch():
	for kind in WALKERS + ["ShapeSlider3D"]:
		await spawn(kind)
		press_key(KEY_W)
		for angles in [Vector2(1, 0), Vector2(-2, -PI / 2), Vector2(0.3, 1.2)]:
			rig.yaw = angles.x
			rig.pitch = angles.y
			await seconds(0.5)
			var before := mover.position
			await seconds(0.5)
			var expected := Vector3.FORWARD.rotated(Vector3.UP, angles.x) * 2.5
			check_near(mover.position - before, expected, 0.05, kind)
		release_key(KEY_W)


func test_first_person_finds_the_eyes_and_smooths_stairs_and_crouching():
	for step in 6:
		add_box(Vector3(0, 0.15 + step * 0.3, -22 - step), Vector3(4, 0.3, 40))
	for kind in WALKERS:
		await spawn(kind, CameraRig3D.MODE_FIRST_PERSON)
		var eyes: float = mover.body_height - mover.eye_inset
		check_near(camera.global_position.y, eyes, 0.02, kind + " standing")
		press_key(KEY_W)
		check(await largest_hop(2.0) < 0.1, kind + " hops on 0.3 m stairs")
		release_key(KEY_W)
		check_near(camera.global_position.y, 1.8 + eyes, 0.03, kind + " at the top")
		press_key(KEY_CTRL)
		check(await largest_hop(1.0) < 0.15, kind + " drops into a crouch")
		check_near(camera.global_position.y, 1.1 + eyes, 0.03, kind + " crouched")
		release_key(KEY_CTRL)


func test_a_short_teleport_is_not_smoothed():
	get_tree().physics_interpolation = true
	for kind in WALKERS + ["ShapeSlider3D"]:
		await spawn(kind)
		rig.horizontal_half_life = 1.0
		for wait in [ticks, frames]:
			await wait.call(3)
			var goal := mover.position + Vector3.RIGHT * 2
			mover.teleport(goal)
			for frame in 3:
				await drawn()
				check_near(camera.global_position.x, goal.x, 0.001, kind)


func test_the_view_turns_with_a_platform():
	var platform := add_box(Vector3(0, -0.1, 0), Vector3(9, 0.2, 9), false, AnimatableBody3D.new())
	ground.free()
	for kind in WALKERS:
		await spawn(kind)
		for tick in 240:
			platform.rotate_y(1.0 / 60)
			await ticks()
		await seconds(0.2)
		check_near(rig.yaw, 4.0, 0.05, kind)


func test_the_view_follows_the_characters_up():
	add_box(Vector3(-1.5, 20, 0), Vector3(1, 40, 80))
	await spawn("CharacterMover3D")
	mover.teleport(Vector3(0, 10, 0))
	mover.up_direction = Vector3.RIGHT
	await seconds(1.5)
	check_near(camera.global_basis.y, Vector3.RIGHT, 0.001)
	check_near(rig.get_flat_basis().y, Vector3.RIGHT, 0.001)
	check_near(camera.global_position, Vector3(-1 + 1.65, 10, 5), 0.05)


func test_sprinting_widens_the_view_only_when_asked_and_restores_it():
	await spawn("CharacterMover3D")
	press_key(KEY_W)
	press_key(KEY_SHIFT)
	await seconds(0.5)
	check_eq(camera.fov, 75.0)
	rig.sprint_fov_kick = deg_to_rad(10)
	await seconds(1)
	check_near(camera.fov, 85.0, 0.02)
	camera.fov -= 20
	release_key(KEY_SHIFT)
	await seconds(1.5)
	check_near(camera.fov, 55.0, 0.02, "the game's own change is kept")


func test_a_movers_signal_handler_may_use_and_remove_the_rig():
	for kind in WALKERS:
		await spawn(kind)
		mover.jumped.connect(
			func():
				rig.snap()
				rig.target = ground
				rig.snap()
				rig.free()
		)
		mover.jump()
		press_key(KEY_W)
		await seconds(1)
		release_key(KEY_W)
		check(not is_instance_valid(rig) and mover.position.z < -3, kind + " walks on")


func test_a_rigid_mover_with_no_camera_gets_first_person_until_the_game_brings_one():
	mover = RigidMover3D.new()
	mover.position.y = 0.9
	world.add_child(mover)
	await seconds(0.3)
	var view := get_viewport().get_camera_3d()
	check_near(view.global_position, Vector3(0, 1.65, 0), 0.03)
	move_mouse(Vector2(600, 0))
	await drawn()
	check_near(-view.global_basis.z, Vector3.RIGHT, 0.001)
	var own := Camera3D.new()
	world.add_child(own)
	await drawn(2)
	check(get_viewport().get_camera_3d() == own and not is_instance_valid(view), "it gave way")


func spawn(kind: String, mode := CameraRig3D.MODE_ORBIT):
	await ticks()
	if mover:
		mover.free()
	mover = ClassDB.instantiate(kind)
	mover.position.y = 0.9
	rig = CameraRig3D.new()
	rig.mode = mode
	mover.add_child(rig)
	world.add_child(mover)
	await seconds(0.3)


func largest_hop(duration: float) -> float:
	var largest := 0.0
	for frame in roundi(duration * 60):
		var before := camera.global_position.y
		await drawn()
		largest = maxf(largest, absf(camera.global_position.y - before))
	return largest
