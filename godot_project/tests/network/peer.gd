extends SceneTree
## One process of the loopback test: the multiplayer level as the server, an honest client or a
## cheating one. It prints what it sees as JSON, several times a second.

const LOOPBACK = "127.0.0.1"
const LIFETIME = 100

var level: Node
var notes := {done = false, refusals = {}, corrections = 0, most_ahead = 0.0, trespasses = 0}


func _initialize():
	var arguments := OS.get_cmdline_user_args()
	Engine.max_fps = 60
	create_timer(LIFETIME, true, false, true).timeout.connect(quit)
	level = load("res://levels/multiplayer/multiplayer.tscn").instantiate()
	root.add_child(level)
	await process_frame
	if arguments[0] == "server":
		level.get_node("Players").child_entered_tree.connect(_police)
		level.host(LOOPBACK, 0)
		notes.port = get_multiplayer().multiplayer_peer.host.get_local_port()
		notes.done = true
	else:
		level.join(LOOPBACK, int(arguments[1]))
		_act(arguments[0])
	while true:
		await _wait(0.2)
		print(JSON.stringify(notes.merged({players = _survey()}), "", true, true))


func _wait(duration: float):
	for tick in roundi(duration * 60):
		await physics_frame


func _survey() -> Dictionary:
	var players := {}
	for player in level.get_node("Players").get_children():
		var stepper = player.get_node("Stepper")
		players[player.name] = var_to_str([player.get_node("Character").position, stepper.cell])
	return players


func _police(player: Node):
	for mover in ["Character", "Stepper"]:
		player.get_node(mover + "/Sync").refused.connect(
			func(peer, reason): notes.refusals["%d %s %d" % [peer, mover, reason]] = true
		)
	var stepper = player.get_node("Stepper")
	var character = player.get_node("Character")
	# Cells covered beyond what the pace allows, which a standstill does not save up.
	var ahead := [0.0]
	stepper.step_started.connect(
		func(_from, to):
			ahead[0] += 1
			notes.most_ahead = maxf(notes.most_ahead, ahead[0])
			notes.trespasses += int(level.get_node("Board").get_cell_atlas_coords(to).x == 7)
	)
	physics_frame.connect(
		func():
			ahead[0] = maxf(ahead[0] - stepper.cells_per_second / 60, 0)
			notes.trespasses += int(character.position.z < -1.7)
	)


func _act(part: String):
	while level.get_node("Players").get_child_count() < 3:
		await physics_frame
	await _wait(1.5)
	notes.id = get_multiplayer().get_unique_id()
	var player := level.get_node("Players/%d" % notes.id)
	notes.has_own_camera = player.is_ancestor_of(root.get_camera_3d())
	for mover in ["Character", "Stepper"]:
		player.get_node(mover + "/Sync").corrected.connect(func(_far): notes.corrections += 1)
	await call("_play_" + part, player.get_node("Character"), player.get_node("Stepper"))
	notes.done = true


func _hold(key: Key, duration: float):
	for pressed in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = key
		event.pressed = pressed
		Input.parse_input_event(event)
		await _wait(duration if pressed else 0.1)


func _play_honest(character, stepper):
	var start = character.position
	stepper.move_to(Vector2i(9, 1))
	await _hold(KEY_W, 0.5)
	notes.moved_at_once = start.distance_to(character.position)
	await _hold(KEY_SPACE, 0.2)
	await _hold(KEY_A, 0.6)
	await _wait(3)


func _play_cheat(character, stepper):
	# Walls that only this client has taken down.
	level.get_node("Geometry/Wall").free()
	for y in 8:
		level.get_node("Board").set_cell(Vector2i(0, y), 0, Vector2i.ZERO)
	stepper.try_step(Vector2i.LEFT)
	await _hold(KEY_W, 2)

	# A clock five times as fast.
	Engine.physics_ticks_per_second = 300
	Engine.max_physics_steps_per_frame = 40
	Engine.time_scale = 5
	for leg in 60:
		stepper.move_direction = Vector2.RIGHT if leg % 2 == 0 else Vector2.LEFT
		await _wait(0.2)
	stepper.move_direction = Vector2.ZERO
	Engine.physics_ticks_per_second = 60
	Engine.time_scale = 1

	# The host's movers, claimed as its own.
	var victim := level.get_node("Players/1")
	victim.set_multiplayer_authority(notes.id)
	victim.get_node("Character").move_direction = Vector3.RIGHT
	victim.get_node("Stepper").move_direction = Vector2.RIGHT
	await _wait(1)
	victim.set_multiplayer_authority(1)

	for attempt in 8:
		character.get_node("Sync").rpc_id(1, "_submit", PackedByteArray([255, 1, 2]))
		await _wait(0.05)
