extends CourseCase
## A world that changes, and the ways in which any Godot body is told what to collide with.


func test_obeys_a_wall_that_is_added_moved_or_disabled():
	await sweep({kind = ALL, mesh = BOTH}, _changing_wall)


func _changing_wall(lane: Lane):
	lane.ground()
	lane.spawn().move_direction = Vector3.RIGHT
	await lane.run(0.5)
	var stop := lane.feet().x + 0.01
	var wall := lane.wall(Vector3(stop + Lane.RADIUS, 0, 0), Vector3.LEFT)
	await ticks()
	lane.near(lane.feet().x, stop, 0.005 * lane.slack, "stops at the new wall")
	wall.position.x += 1
	await lane.run(0.5)
	lane.near(lane.feet().x, stop + 1, 0.005 * lane.slack, "stops at the moved wall")
	wall.get_child(0).disabled = true
	await ticks()
	lane.check(lane.feet().x > stop + 1.01, "passes the disabled wall")


func test_falls_when_the_floor_vanishes():
	var ways := ["freed", "disabled", "layer", "exception"]
	await sweep({kind = WALKERS, way = ways, wait = [1.0, 1.02, 1.04, 1.06]}, _vanishing_floor)


func _vanishing_floor(lane: Lane):
	var ground := lane.ground()
	lane.spawn()
	await lane.run(lane.given.wait)
	lane.check(lane.mover.is_grounded(), "rests")
	match lane.given.way:
		"freed":
			ground.free()
		"disabled":
			ground.get_child(0).disabled = true
		"layer":
			ground.collision_layer = 2
		"exception":
			lane.mover.add_collision_exception_with(ground)
	await ticks(floori(0.1 * rate))
	lane.check(not lane.mover.is_grounded(), "falls within 0.1 s")
	await lane.run(0.5)
	lane.check(lane.feet().y < -1, "fell")


func test_exceptions_and_masks():
	await sweep({kind = ALL, mesh = BOTH, way = ["ours", "theirs", "mask"]}, _passes)


func _passes(lane: Lane):
	lane.ground()
	var wall := lane.wall(Vector3(1, 0, 0), Vector3.LEFT)
	lane.wall(Vector3(1.5, 0, 0), Vector3.LEFT)
	var mover = lane.spawn()
	match lane.given.way:
		"ours":
			mover.add_collision_exception_with(wall)
		"theirs":
			wall.add_collision_exception_with(mover)
		"mask":
			wall.collision_layer = 2
	mover.move_direction = Vector3.RIGHT
	await lane.run(1)
	lane.near(lane.feet(), Vector3(1.5 - Lane.RADIUS, 0, 0), 0.005 * lane.slack, "at the second")


func test_an_exception_for_a_freed_body_logs_nothing():
	await sweep({kind = ALL, lifetime = [0, 0.2]}, _freed_exception)


func _freed_exception(lane: Lane):
	var ground := lane.ground()
	var bullet := lane.crate(1, Vector3(0, 5, 5), 0.1)
	lane.spawn().move_direction = Vector3.RIGHT
	lane.mover.add_collision_exception_with(bullet)
	ground.add_collision_exception_with(bullet)
	await lane.run(lane.given.lifetime)
	bullet.free()
	await lane.run(0.5)
	lane.check(lane.feet().x > 2, "walks on")


func test_an_area_sees_one_entry_and_does_not_block():
	await sweep({kind = ALL, crouch = BOTH}, _area)


func _area(lane: Lane):
	lane.ground()
	var area := Area3D.new()
	var shape := BoxShape3D.new()
	shape.size = Vector3(4, 1, 4)
	Lane.add_shape(area, shape, Transform3D(Basis(), Vector3(3, 0.6, 0)))
	lane.add_child(area)
	var events := []
	area.body_entered.connect(func(body): events.append(["in", body]))
	area.body_exited.connect(func(body): events.append(["out", body]))
	var mover = lane.spawn()
	mover.move_direction = Vector3.RIGHT
	await lane.run(0.5)
	mover.set("crouching", lane.given.crouch)
	await lane.run(0.2)
	mover.set("crouching", false)
	await lane.run(1)
	lane.check(events == [["in", mover], ["out", mover]], "events %s" % [events])


func test_movers_block_each_other_without_shaking():
	await sweep({kind = ALL, other = ALL, shape = ["box"], apart = [3.0, 3.05]}, _meet)


func _meet(lane: Lane):
	lane.ground()
	var other = Lane.make_mover(lane.given.other)
	other.player_controlled = false
	other.position = Vector3(lane.given.apart, Lane.HEIGHT / 2, 0)
	other.move_direction = Vector3.LEFT
	other.set("push_force", 0)
	Lane.add_shape(other, Lane.make_shape("box"))
	lane.add_child(other)
	lane.spawn(Vector3.ZERO, {push_force = 0}).move_direction = Vector3.RIGHT
	var slack := 2 if "rigid" in [lane.given.kind, lane.given.other] else 1
	await lane.run(1.5)
	lane.at_most(await lane.run(0.5), 0.005 * slack, "motion")
	lane.near(other.position.x - lane.feet().x, 2 * Lane.RADIUS, 0.015 * slack, "distance")
