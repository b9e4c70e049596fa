extends CourseCase
## What makes RigidMover3D a true dynamic body.

const RIGID = ["rigid"]


func test_an_explosion_throws_it_by_its_mass():
	await sweep({kind = RIGID, mass = [35, 70]}, _explosion)


func _explosion(lane: Lane):
	lane.ground()
	var mover: RigidMover3D = lane.spawn(Vector3.ZERO, {mass = lane.given.mass})
	await lane.run(1)
	mover.apply_central_impulse(Vector3(420, 350, 0))
	var seen := await lane.watch(2)
	var speed: float = 350.0 / lane.given.mass
	lane.near(seen.top, speed * speed / 40, 0.02 * speed * speed / 40 + speed * lane.delta, "apex")
	lane.near(seen.fastest, 420.0 / lane.given.mass * exp(-0.5 * lane.delta), 0.1, "speed")
	lane.check(mover.is_grounded() and lane.feet().x > 2.5, "lands at %s" % lane.feet())


func test_a_joint_holds_it_and_lifts_it():
	await sweep({kind = RIGID, lift = [0.0, 1.0]}, _joint)


func _joint(lane: Lane):
	lane.ground()
	var hook := lane.block(Vector3.ONE * 0.1, Vector3.UP * 3, Basis(), AnimatableBody3D.new())
	var mover = lane.spawn()
	var joint := PinJoint3D.new()
	joint.position = hook.position
	joint.node_a = hook.get_path()
	joint.node_b = mover.get_path()
	lane.add_child(joint)
	mover.move_direction = Vector3.RIGHT
	await lane.run(2, func(_moved): hook.position.y += lane.given.lift * lane.delta)
	lane.near(lane.feet(), Vector3.UP * 2 * lane.given.lift, 0.15, "place")
	joint.free()
	mover.move_direction = Vector3.ZERO
	await lane.run(1)
	lane.near(lane.feet(), Vector3.ZERO, 0.3, "does not spring back")


func test_a_heavy_crate_moves_it_and_a_light_one_hardly():
	await sweep({kind = RIGID, crate = [1, 500]}, _hit)


func _hit(lane: Lane):
	lane.ground()
	lane.spawn()
	var crate := lane.crate(lane.given.crate, Vector3(-2, 0.9, 0))
	crate.gravity_scale = 0
	crate.linear_velocity = Vector3.RIGHT * 4
	await lane.run(1.5)
	var is_moved := lane.feet().x > 1.5 if lane.given.crate > 1 else lane.feet().x < 0.05
	lane.check(is_moved, "ends at %s" % lane.feet())


func test_gravity_scale_and_freezing():
	var lane := lane_for({kind = "rigid"})
	var mover: RigidMover3D = lane.spawn(Vector3.ZERO, {gravity_scale = 0.5})
	await lane.run(1)
	check_near(lane.feet().y, -5, 0.05, "half gravity")
	check_near(mover.linear_velocity.y, -10, 10 * lane.delta, "linear_velocity")
	mover.freeze = true
	mover.move_direction = Vector3.RIGHT
	await ticks(2)
	check_near(await lane.run(0.5), 0, 1e-6, "frozen")
