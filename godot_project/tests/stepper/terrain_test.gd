extends StepperCase
## What makes a cell walkable.


func walkable(stepper, width: int) -> String:
	return "".join(
		range(width).map(func(x): return "." if stepper.can_enter(Vector2i(x, 0)) else "x")
	)


func test_by_default_polygons_solid_data_gaps_obstacles_and_steppers_block():
	build([".#S ...~"])
	var rocks := TileKit.layer(["    ."])
	world.add_child(rocks)
	var stepper = spawn(Vector2i.ZERO, {obstacle_layers = [rocks]})
	spawn(Vector2i(5, 0))
	check_eq(walkable(stepper, 8), ".xxxxx..")
	rocks.position.x = 64
	check_eq(walkable(stepper, 8), ".xxx.xx.")
	rocks.enabled = false
	check_eq(walkable(stepper, 8), ".xxx.x..")
	rocks.enabled = true
	rocks.free()
	check_eq(walkable(stepper, 8), ".xxx.x..")


func test_obstacle_layers_can_be_added_in_place():
	build(["..."])
	var stepper = spawn()
	check_eq(walkable(stepper, 3), "...")
	var rocks := TileKit.layer([" ."])
	world.add_child(rocks)
	stepper.obstacle_layers.append(rocks)
	check_eq(walkable(stepper, 3), ".x.")


func test_custom_data_may_have_any_name_and_change_at_run_time():
	build([".S~="])
	TileKit.add_data(map.tile_set, "deep", TYPE_BOOL)
	TileKit.data(map.tile_set, "~").set_custom_data("deep", true)
	var walker = spawn(Vector2i(9, 9), {solid_data = "deep"})
	var fish = spawn(Vector2i(9, 8), {walkable_data = "deep"})
	check_eq([walkable(walker, 4), walkable(fish, 4)], ["..x.", "xx.x"])
	TileKit.data(map.tile_set, "=").set_custom_data("deep", true)
	check_eq([walkable(walker, 4), walkable(fish, 4)], ["..xx", "xx.."])


func test_faulty_custom_data_is_reported_once():
	build([".~."])
	expect_error('no custom data layer "wall"')
	check_eq(walkable(spawn(Vector2i(9, 9), {solid_data = "wall"}), 3), "...")
	TileKit.data(map.tile_set, "~").set_custom_data("cost", -2.0)
	expect_error("costs -2")
	check_eq(spawn().find_path(Vector2i(2, 0)).size(), 2)
	for child in world.get_children().slice(1):
		child.free()


func test_sources_and_alternatives_are_told_apart():
	build(["...."])
	var atlas := map.tile_set.get_source(0)
	var shut = atlas.create_alternative_tile(Vector2i.ZERO)
	atlas.get_tile_data(Vector2i.ZERO, shut).set_custom_data("solid", true)
	var other := TileKit.tile_set()
	TileKit.data(other, ".").set_custom_data("solid", true)
	map.tile_set.add_source(other.get_source(0), 7)
	map.set_cell(Vector2i(1, 0), 0, Vector2i.ZERO, shut | TileSetAtlasSource.TRANSFORM_FLIP_H)
	map.set_cell(Vector2i(2, 0), 7, Vector2i.ZERO)
	check_eq(walkable(spawn(), 4), ".xx.")


func test_with_obstacle_layers_alone_empty_cells_are_free():
	var walls := build(["#####", "#   #", "#####"], Vector2i(2, -1))
	var stepper = spawn(Vector2i.ZERO, {tile_map = null, obstacle_layers = [walls]})
	check_eq(stepper.position, centre(Vector2i.ZERO))
	check_eq(stepper.find_path(Vector2i(300, 0)).size(), 304)
	check_eq(stepper.find_path(Vector2i(4, 0)), [])
	paint(Vector2i(6, 0), " ")
	check_eq(stepper.find_path(Vector2i(4, 0)).size(), 14)
	expect_error("too far on open ground")
	check(not stepper.move_to(Vector2i(900_000, 0)))


func test_a_ledge_is_crossed_one_way_and_flips_with_its_cell():
	build(["...", "v#.", "..."])
	var stepper = spawn()
	check_eq(stepper.find_path(Vector2i(0, 2)).size(), 2)
	stepper.teleport(Vector2i(0, 2))
	check(not stepper.try_step(Vector2i.UP))
	check_eq(stepper.find_path(Vector2i.ZERO).size(), 6)
	map.set_cell(Vector2i(0, 1), 0, TileKit.coords("v"), TileSetAtlasSource.TRANSFORM_FLIP_V)
	check(stepper.try_step(Vector2i.UP))


func test_costs_change_the_route():
	build([".~~.", "....", "===="])
	check_eq(spawn().find_path(Vector2i(3, 0)).size(), 5)
	check(Vector2i(1, 2) in spawn(Vector2i(0, 2)).find_path(Vector2i(3, 1)))


func test_diagonals_cut_no_corners_unless_asked():
	build([".#.", "..#"])
	var stepper = spawn(Vector2i.ZERO, {allow_diagonals = true})
	check(not stepper.try_step(Vector2i(1, 1)))
	check_eq(stepper.find_path(Vector2i(1, 1)).size(), 2)
	stepper.cut_corners = true
	check_eq(stepper.find_path(Vector2i(1, 1)).size(), 1)
	check_eq(stepper.find_path(Vector2i(2, 0)), [])


func test_a_script_hook_closes_cells_and_may_look_at_the_stepper():
	build(TileKit.field(3, 3))
	var source := """var has_key := false
func _can_enter(at: Vector2i) -> bool:
	return has_key or at == cell or (can_enter(at) and (at.x != 1 or at.y == 2))
"""
	var stepper = spawn(Vector2i.ZERO, {}, scripted(source))
	check(not stepper.try_step(Vector2i.RIGHT))
	check_eq(stepper.find_path(Vector2i(2, 0)).size(), 6)
	stepper.has_key = true
	check(stepper.move_to(Vector2i(2, 0)))
	await seconds(0.4)
	check_eq(stepper.position, centre(Vector2i(2, 0)))


func test_it_can_walk_out_of_a_wall():
	build(["#.."])
	var stepper = spawn(Vector2i.ZERO, {allow_diagonals = true})
	check_eq(stepper.find_path(Vector2i(2, 0)), [Vector2i(1, 0), Vector2i(2, 0)])
