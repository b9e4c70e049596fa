extends CourseCase
## ShapeSlider3D's own modes and queries.

const SLIDER = ["slider"]
const AXES = {slide_mode = ShapeSlider3D.SLIDE_MODE_AXES}


func test_the_axis_mode_slides_at_full_speed_past_its_threshold():
	await sweep({kind = SLIDER, mesh = BOTH, wall = [0, 90], off = [1, 17, 18, -45, 80]}, _axes)


func _axes(lane: Lane):
	lane.ground()
	var inward := heading(lane.given.wall)
	lane.wall(inward * 0.5, -inward)
	lane.spawn(Vector3.ZERO, AXES).move_direction = heading(lane.given.wall + lane.given.off)
	await lane.run(0.5)
	var start := lane.feet()
	await lane.run(1)
	var lean := sin(deg_to_rad(lane.given.off))
	var expected := heading(lane.given.wall + 90) * 5 * signf(lean) * int(absf(lean) >= 0.3)
	lane.near(lane.feet() - start, expected, 0.02, "way")
	lane.near(lane.feet().dot(inward), 0.15, 0.005, "is at the wall")
	lane.check(lane.mover.is_walking() == (expected != Vector3.ZERO), "is_walking")
	lane.check(lane.signals.blocked == 1, "blocked once: %s" % lane.signals)


func test_the_axis_mode_slides_on_angled_walls_and_rests_in_corners():
	var lane := lane_for({kind = "slider"})
	lane.wall(Vector3(1, 0, 0), heading(135))
	lane.wall(Vector3(0, 0, -3), Vector3.BACK)
	lane.wall(Vector3(3, 0, 0), Vector3.LEFT)
	lane.spawn(Vector3.ZERO, AXES).move_direction = Vector3.RIGHT
	await lane.run(0.3)
	check_near((await lane.watch(0.3)).slowest, 5 * sqrt(0.5), 0.05, "along the angled wall")
	lane.mover.move_direction = heading(45)
	await lane.run(1.5)
	check_near(lane.feet(), Vector3(2.65, 0, -2.65), 0.005, "corner")
	check_near(await lane.run(0.5), 0, 0.002, "rests")


func test_keeps_its_height_and_ignores_the_floor():
	await sweep({kind = SLIDER, mesh = BOTH, shape = SHAPES, height = [-0.9, -0.1, 0, 2]}, _height)


func _height(lane: Lane):
	lane.ground()
	lane.wall(Vector3(4, 0, 0), Vector3.LEFT)
	lane.spawn(Vector3.UP * lane.given.height, {turn_rate = 0}).move_direction = Vector3.RIGHT
	await lane.run(1.2)
	lane.near(lane.feet(), Vector3(4 - Lane.RADIUS, lane.given.height, 0), 0.005, "place")


func test_can_move_move_and_look_ahead():
	await sweep({kind = SLIDER, mesh = BOTH, shape = SHAPES}, _queries)


func _queries(lane: Lane):
	lane.ground()
	var wall := lane.wall(Vector3(0, 0, -2), Vector3.BACK, 50, 0.02)
	var mover: ShapeSlider3D = lane.spawn()
	await ticks(2)
	var met := []
	mover.blocked.connect(func(collider, normal): met.append([collider, normal.round()]))
	lane.check(mover.can_move(Vector3(0, 0, -1.64)) and mover.can_move(Vector3.ZERO), "free")
	lane.check(not mover.can_move(Vector3(0, 0, -1.66)), "too far")
	lane.check(not mover.can_move(Vector3(0, 0, -9)), "through the wall")
	lane.check(mover.look_ahead(1.5).is_empty(), "nothing near")
	var ahead := mover.look_ahead(5)
	lane.check(ahead.get("collider") == wall, "faces the wall")
	lane.near(ahead.get("distance", 0), 1.65, 0.005, "distance")
	lane.check(mover.move(Vector3(1, 5, 0)).is_empty(), "a free move")
	var report := mover.move(Vector3(3, 0, -30))
	lane.near(lane.feet(), Vector3(4, 0, -1.65), 0.005, "slid")
	lane.check(report.get("collider") == wall and met == [[wall, Vector3.BACK]], "%s" % [met])
	lane.near(report.get("travel", Vector3.ZERO), Vector3(3, 0, -1.65), 0.005, "travel")
	lane.check(not mover.can_move(Vector3(0, 0, -0.01)), "touching")
	lane.check(mover.can_move(Vector3(2, 0, 0)) and mover.can_move(Vector3.BACK), "along and away")
