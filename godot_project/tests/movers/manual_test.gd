extends MoverCase
## Runs the example on each mover's page of the manual.


func _example(page_name: String) -> Lane:
	var lane := lane_for()
	lane.ground()
	lane.mover = Manual.example_node(page_name)
	lane.mover.position.y = Lane.HEIGHT / 2
	lane.add_child(lane.mover)
	return lane


func test_the_guard_hops_a_fence_and_turns_back():
	var lane := _example("character_mover_3d")
	lane.block(Vector3(0.2, 0.7, 9), Vector3(3, 0.35, 0))
	await lane.watch(3, func(): return lane.feet().x > 6)
	check(lane.feet().x > 6, "is over the fence")
	await lane.watch(5, func(): return lane.feet().x < -6)
	check(lane.feet().x < -6, "and back")


func test_the_rocket_jump():
	var lane := _example("rigid_mover_3d")
	await lane.run(0.3)
	lane.mover.blast_from(lane.position)
	check_near((await lane.watch(1)).top, 2.5, 0.05, "height")


func test_the_slider_uses_what_it_faces():
	var lane := _example("shape_slider_3d")
	var counter := lane.block(Vector3.ONE, Vector3(0, 0.5, -1.5))
	var used := []
	lane.mover.used.connect(used.append)
	await ticks(2)
	press_key(KEY_ENTER)
	await ticks(3)
	check_eq(used, [counter])
