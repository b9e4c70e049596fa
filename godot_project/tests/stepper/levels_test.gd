extends StepperCase
## The sample's tile levels, and the manual's example.


func open(level: String) -> TileStepper2D:
	var scene = load(LevelList.scene_path(level)).instantiate()
	world.add_child(scene)
	map = scene.get_node("Ground")
	return scene.get_node("Player")


func test_the_town_door_opens_by_key_and_the_dog_follows():
	var player := open("tile_town")
	tap_key(KEY_W)
	tap_key(KEY_W)
	await seconds(0.5)
	check_eq(player.cell, Vector2i(12, 7))
	tap_key(KEY_E)
	tap_key(KEY_W)
	await seconds(0.5)
	check_eq(player.cell, Vector2i(12, 6))
	check_eq(player.get_stepper_at(Vector2i(12, 7)).name, "Dog")


func test_a_click_walks_there_on_the_isometric_and_hex_maps():
	for trip in [["tile_isometric", Vector2i(4, 1)], ["tile_hex", Vector2i(4, 3)]]:
		var player := open(trip[0])
		await frames(2)
		var to_window := get_viewport().get_final_transform() * map.get_canvas_transform()
		click_mouse(MOUSE_BUTTON_LEFT, to_window * centre(trip[1]))
		await seconds(4)
		check_eq(player.cell, trip[1], trip[0])
		player.get_parent().free()


func test_the_manuals_guard_patrols_round_the_locked_room():
	build(TileKit.field(5, 3))
	spawn(Vector2i.ZERO, {}, Manual.example_node("tile_stepper_2d"))
	await seconds(3.3)
	check_eq(count("path_finished"), 2)
	check(Vector2i(2, 2) in trail() and Vector2i(2, 0) not in trail())
