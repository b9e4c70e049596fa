extends TestCase
## The scenes that ship in the addon, each dropped into a bare level.

const FOLDER = "res://addons/footwork/scenes/"


func test_each_3d_scene_stands_on_its_origin_brings_a_view_and_walks():
	var ground := CSGBox3D.new()
	ground.size = Vector3(40, 1, 40)
	ground.position.y = -0.5
	ground.use_collision = true
	world.add_child(ground)
	await ticks(3)
	for file in ["first_person.tscn", "third_person.tscn", "top_down.tscn"]:
		var player: Node3D = load(FOLDER + file).instantiate()
		world.add_child(player)
		press_key(KEY_W)
		await seconds(1)
		release_key(KEY_W)
		check_near(player.position, Vector3(0, 0, -4.75), 0.15, file)
		var camera := get_viewport().get_camera_3d()
		check(player.is_ancestor_of(camera) and camera.global_position.y > 1.5, file + "'s view")
		check(camera.is_position_in_frustum(player.position + Vector3(0, 1, -3)), "looks ahead")
		player.free()


func test_the_grid_scene_steps_and_brings_a_view():
	var player: TileStepper2D = load(FOLDER + "grid.tscn").instantiate()
	world.add_child(player)
	await ticks(2)
	var start := player.cell
	tap_key(KEY_D)
	await seconds(0.5)
	check_eq(player.cell, start + Vector2i.RIGHT)
	check_near(get_viewport().get_camera_2d().get_screen_center_position(), player.position, 0.01)


func test_they_need_no_other_file():
	var files := Array(DirAccess.get_files_at(FOLDER))
	check_eq(files.size(), 4, "scenes")
	for file in files:
		check_eq(ResourceLoader.get_dependencies(FOLDER + file), PackedStringArray(), file)
