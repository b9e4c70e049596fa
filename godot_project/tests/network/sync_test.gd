extends TestCase
## A server, an owner and a watcher in one process, each with a branch and a peer of its own.

const PHYSICS_3D = false
const LOOPBACK = "127.0.0.1"

var branches := []


func before_each():
	var server := ENetMultiplayerPeer.new()
	server.set_bind_ip(LOOPBACK)
	server.create_server(0)
	add_branch(server)
	for index in 2:
		var client := ENetMultiplayerPeer.new()
		client.create_client(LOOPBACK, server.host.get_local_port())
		add_branch(client)
	await ticks(20)


func after_each():
	# A test may end inside a signal, and the engine complains if its sender is freed.
	await ticks()
	for branch in branches:
		for child in branch.get_children():
			child.free()
		branch.multiplayer.multiplayer_peer.close()
		get_tree().set_multiplayer(null, branch.get_path())


func add_branch(peer: MultiplayerPeer):
	var branch := Node.new()
	world.add_child(branch)
	get_tree().set_multiplayer(SceneMultiplayer.new(), branch.get_path())
	branch.multiplayer.multiplayer_peer = peer
	branches.append(branch)


## The server's, the owner's and the watcher's copy.
func spawn(mover_class: String) -> Array:
	var copies := []
	for branch in branches:
		var mover = ClassDB.instantiate(mover_class)
		var sync := MoverSync.new()
		sync.visual = Node2D.new() if mover is Node2D else Node3D.new()
		mover.name = mover_class
		sync.name = "Sync"
		mover.add_child(sync.visual)
		mover.add_child(sync)
		if mover is Node3D:
			mover.collision_layer = 0
		mover.set_multiplayer_authority(branches[1].multiplayer.get_unique_id())
		branch.add_child(mover)
		copies.append(mover)
	await seconds(0.5)
	return copies


func test_the_owner_is_ahead_and_a_watcher_moves_evenly_behind():
	var copies := await spawn("TileStepper2D")
	var corrections := []
	copies[1].get_node("Sync").corrected.connect(corrections.append)
	press_key(KEY_D)
	await ticks()
	check_eq(copies.map(func(copy): return copy.cell.x), [0, 1, 0], "only the owner reads keys")
	await seconds(0.5)
	for tick in 60:
		var before = copies[2].position.x
		await ticks()
		check_near(copies[2].position.x - before, 16.0 * 5 / 60, 0.001)
	release_key(KEY_D)
	await seconds(1)
	check(copies.all(func(copy): return copy.position == copies[1].position))
	check_eq(corrections, [])


func test_a_correction_is_smoothed_and_a_teleport_is_not():
	for trial in [["ShapeSlider3D", Vector3.RIGHT], ["TileStepper2D", Vector2i.RIGHT]]:
		var copies := await spawn(trial[0])
		var owned = copies[1]
		var sync = owned.get_node("Sync")
		var start = owned.position
		copies[0].teleport(trial[1])
		var distance = await sync.corrected
		check_near(distance, start.distance_to(copies[0].position), 0.001)
		check_eq(owned.position, copies[0].position)
		check_near(sync.visual.global_position, start, distance * 0.25)
		await seconds(1.5)
		check_near(sync.visual.position, start * 0, 0.001)
		copies[0].teleport(trial[1] * 40)
		await sync.corrected
		check_near(sync.visual.global_position, copies[0].position, 0.001)


func test_a_mover_can_change_hands_and_carry_a_long_path():
	var copies := await spawn("TileStepper2D")
	for copy in copies:
		copy.set_multiplayer_authority(branches[2].multiplayer.get_unique_id())
		copy.cells_per_second = 1000
	await ticks(5)
	copies[2].move_to(Vector2i(2000, 0))
	await seconds(3)
	check_eq(copies.map(func(copy): return copy.cell.x), [2000, 2000, 2000])


func test_a_mover_is_freed_when_it_is_corrected():
	var copies := await spawn("ShapeSlider3D")
	copies[1].get_node("Sync").corrected.connect(_disconnect_and_free.bind(copies).unbind(1))
	copies[0].teleport(Vector3.RIGHT)
	await seconds(0.5)
	check(not is_instance_valid(copies[1]))


func test_a_mover_is_freed_when_it_refuses_a_packet():
	var copies := await spawn("ShapeSlider3D")
	copies[0].get_node("Sync").refused.connect(_disconnect_and_free.bind(copies).unbind(2))
	copies[0].get_node("Sync")._submit("nonsense")
	check(not is_instance_valid(copies[0]))


## Packets that are still on their way would find no node.
func _disconnect_and_free(copies: Array):
	for index in copies.size():
		branches[index].multiplayer.multiplayer_peer.close()
		copies[index].free()


func test_it_needs_a_mover_that_takes_steps():
	expect_error("cannot take explicit steps")
	world.add_child(MoverSync.new())


func test_the_level_copes_when_a_client_and_then_the_host_leaves():
	var levels := []
	for branch in branches:
		branch.multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()
		levels.append(load(LevelList.scene_path("multiplayer")).instantiate())
		branch.add_child(levels[-1])
	levels[0].host(LOOPBACK, 0)
	for client in levels.slice(1):
		client.join(LOOPBACK, branches[0].multiplayer.multiplayer_peer.host.get_local_port())
	for expected in [3, 2, 1]:
		await seconds(0.5)
		check_eq(levels[2].get_node("Players").get_child_count(), expected)
		if expected > 1:
			levels[expected - 2].free()
	check(branches[2].multiplayer.is_server(), "it plays on alone")
