extends "camera_fixture.gd"
## Seeded random play in the sample's camera level, in every mode and through every blend.

const FRAME_RATES = [90]
const THREADED = true
const STARTS = [Vector3(-9.7, 0.9, -7), Vector3(0, 0.9, -12), Vector3(9, 0.9, -7)]
const KEYS = [KEY_1, KEY_2, KEY_3, KEY_4, KEY_V, KEY_X]


func test_the_near_plane_never_enters_the_level():
	get_tree().physics_interpolation = true
	target.free()
	var level: Node = load(LevelList.scene_path("camera_modes")).instantiate()
	world.add_child(level)
	rig = level.get_node("CameraRig3D")
	var player: CharacterMover3D = level.get_node("Player")
	level.get_node("Geometry/Turntable").free()
	var blocks := level.get_node("Geometry").find_children("*", "StaticBody3D")
	var bounds: Array[AABB] = []
	for block in blocks:
		block.set_meta("box", AABB(-block.size / 2, block.size))
		bounds.append((block.global_transform * block.get_meta("box")).grow(0.2))
	var random := RandomNumberGenerator.new()
	random.seed = 11
	var faults := []
	for turn in 90:
		await ticks()
		if turn % 5 == 0:
			player.teleport(STARTS[turn % STARTS.size()])
		tap_key(KEYS[random.randi() % KEYS.size()])
		player.move_direction = Vector3.FORWARD.rotated(Vector3.UP, random.randf() * TAU)
		player.crouching = random.randf() < 0.5
		player.jump()
		rig.zoom(random.randf_range(-5, 5))
		var spin := Vector2(random.randf_range(-0.1, 0.1), random.randf_range(-0.04, 0.04))
		for frame in 45:
			rig.turn(spin)
			await drawn()
			var point := camera.global_position
			for index in blocks.size():
				if bounds[index].has_point(point) and near_plane_is_in([blocks[index]]):
					faults.append([turn, frame, rig.mode, point])
	check_eq(faults, [])
