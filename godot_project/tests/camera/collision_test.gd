extends "camera_fixture.gd"

const THREADED = true
const FRAME_RATES = [60, 144]


func test_a_fast_orbit_among_pillars_keeps_the_near_plane_out_of_them():
	var random := RandomNumberGenerator.new()
	random.seed = 4
	var boxes := [add_box(Vector3(0, -0.5, 0), Vector3(40, 1, 40))]
	for index in 14:
		var place := Vector3(random.randf_range(2.2, 5.2), 3, 0).rotated(Vector3.UP, index * 0.45)
		boxes.append(add_box(place, Vector3(random.randf_range(0.05, 1), 6, 0.6), index % 2 == 0))
		boxes[-1].rotation = Vector3(random.randf() * 0.3, random.randf() * TAU, 0)
	await ticks(3)
	for near_and_shoulder in [[0.05, 0.0], [0.3, 0.6]]:
		camera.near = near_and_shoulder[0]
		rig.shoulder_offset = near_and_shoulder[1]
		rig.collision_hold_time = 0
		rig.collision_half_life = 0.01
		await ticks(3)
		var lengths := []
		var faults := 0
		for frame in 500:
			rig.yaw += random.randf_range(0, 12) * get_process_delta_time()
			rig.pitch = sin(frame * 0.03) * 0.8
			await drawn()
			faults += int(near_plane_is_in(boxes))
			lengths.append(arm_length())
		check_eq(faults, 0, "frames inside a solid")
		check(lengths.min() < 2.5 and lengths.max() > 4.5, "the arm went both in and out")


func test_it_goes_in_at_once_holds_and_eases_out():
	var wall := add_box(Vector3(0, 2, 2), Vector3(9, 9, 1))
	await ticks(3 if is_threaded else 0)
	await drawn()
	check_near(arm_length(), 1.3, 0.01, "the wall's face less the radius")
	check_eq(rig.distance, 5.0, "the zoom")
	wall.free()
	await drawn_for(0.12)
	check_near(arm_length(), 1.3, 0.01, "while it holds")
	await drawn_for(0.18)
	check_near(arm_length(), (1.3 + 5.0) / 2, 0.35, "one half-life later")
	await drawn_for(2)
	check_near(arm_length(), 5.0, 0.002)


func test_a_pivot_that_starts_in_a_wall_gives_a_camera_outside_it():
	for as_mesh in [false, true]:
		for thickness in [0.1, 1.0, 4.0]:
			var wall := add_box(
				TARGET_START + Vector3(0, 0, 0.03), Vector3(7, 7, thickness), as_mesh
			)
			var back := add_box(Vector3(0, 2, 5), Vector3(30, 30, 2), as_mesh)
			await ticks(3)
			var faults := 0
			for frame in 90:
				rig.yaw = frame * 0.07
				await drawn()
				faults += int(near_plane_is_in([wall, back]))
			check_eq(faults, 0, "frames inside, for mesh %s and %s m" % [as_mesh, thickness])
			wall.free()
			back.free()


func test_a_pivot_on_the_floor_of_a_one_piece_room_still_sees_its_walls():
	var room := add_box(TARGET_START + Vector3(0, 3, 0), Vector3(6, 6, 6), true)
	var faces: PackedVector3Array = room.get_child(0).shape.get_faces()
	faces.reverse()
	room.get_child(0).shape.set_faces(faces)
	rig.pitch = -0.4
	await drawn_for(1.5)
	check_near(camera.global_position.z, 2.8, 0.01)


func test_a_target_whose_origin_is_on_the_floor_keeps_its_whole_arm():
	for as_mesh in [false, true]:
		var ground := add_box(TARGET_START + Vector3.DOWN * 0.5, Vector3(200, 1, 200), as_mesh)
		await drawn_for(1.5)
		var shortest := INF
		for frame in 300:
			rig.yaw += 0.03
			target.position.x += 0.05
			await drawn()
			shortest = minf(shortest, arm_length())
		check_near(shortest, 5.0, 0.01, "for mesh %s" % as_mesh)
		check(not near_plane_is_in([ground]), "above the floor")
		ground.free()


func test_a_low_roof_lowers_the_pivot_and_keeps_the_arm():
	var roof := add_box(TARGET_START + Vector3(0, 1.5, 0), Vector3(30, 1, 30))
	rig.pivot_height = 1.5
	await drawn_for(0.5)
	check(not near_plane_is_in([roof]), "below the roof")
	check_near(camera.global_position, TARGET_START + Vector3(0, 0.6, 5), 0.02)


func test_a_shoulder_offset_stops_at_a_wall_beside_the_target():
	add_box(TARGET_START + Vector3(1.1, 0, 0), Vector3(1, 9, 30))
	rig.shoulder_offset = 1.0
	await drawn_for(0.5)
	check_near(camera.global_position, TARGET_START + Vector3(0.2, 0, 5), 0.02)


func test_it_slides_along_a_distant_wall_without_jitter():
	add_box(Vector3(0, 2, 21), Vector3(90, 9, 2))
	rig.max_distance = 40
	rig.distance = 40
	rig.yaw = 0.5
	await ticks(3)
	var worst := 0.0
	for frame in 100:
		rig.yaw -= 0.004
		await drawn()
		worst = maxf(worst, absf(camera.global_position.z - 19.8))
	check_near(worst, 0.0, 0.06 if is_threaded else 0.005, "gap from the wall")


func test_it_ignores_the_target_its_parts_areas_and_other_layers():
	var body := add_box(TARGET_START, Vector3.ONE * 2, false, CharacterBody3D.new())
	add_box(Vector3(0, 2, 2), Vector3.ONE).reparent(body)
	target.reparent(body)
	add_box(Vector3(0, 2, 3), Vector3.ONE).collision_layer = 2
	rig.collision_mask = 1
	var area := Area3D.new()
	area.add_child(body.get_child(0).duplicate())
	area.position = Vector3(0, 2, 4)
	world.add_child(area)
	await drawn_for(0.2)
	check_near(camera.global_position, TARGET_START + Vector3(0, 0, 5), 0.001)


func test_a_rig_dropped_into_a_level_does_not_ignore_the_level():
	add_box(Vector3(0, 2, 2), Vector3(9, 9, 1))
	rig.reparent(world)
	await drawn_for(0.2)
	check_near(camera.global_position, TARGET_START + Vector3(0, 0, 1.3), 0.01)


func test_the_aim_ray_passes_the_target_and_reports_what_is_beyond():
	target.reparent(add_box(TARGET_START, Vector3.ONE, false, CharacterBody3D.new()))
	var wall := add_box(Vector3(0, 2, -10), Vector3(40, 40, 2))
	await ticks(3)
	check_eq(rig.aim(100).get("collider"), wall)
	check_near(rig.aim(100).position, Vector3(0, 2, -9), 0.001)
	check(rig.aim(10).is_empty() and rig.aim(100, 2).is_empty(), "out of reach, or of the mask")
	var point := Vector3(3, 4, -9)
	check_near(rig.pick(camera.unproject_position(point), 100).position, point, 0.01)
	if is_threaded:
		await drawn()
		expect_error("call this from _physics_process()")
		check(rig.aim(100).is_empty())
