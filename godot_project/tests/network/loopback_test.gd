extends TestCase
## A server and two clients as separate processes, with 150 ms of delay each way and 5% loss.

const PHYSICS_3D = false
const LagRelay = preload("lag_relay.gd")
const PATIENCE_MSEC = 80_000

var peers := {}
var relays := []


func after_each():
	for peer in peers.values():
		OS.kill(peer.pid)


func launch(part: String, port := 0):
	var arguments := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--script", "res://tests/network/peer.gd", "--", part, str(port)]
	peers[part] = OS.execute_with_pipe(OS.get_executable_path(), arguments, false)
	peers[part].merge({unread = "", errors = "", notes = {}})


func listen(peer: Dictionary):
	peer.errors += peer.stderr.get_buffer(65536).get_string_from_utf8()
	var lines = (peer.unread + peer.stdio.get_buffer(65536).get_string_from_utf8()).split("\n")
	peer.unread = lines[-1]
	for line in lines.slice(0, -1):
		if line.begins_with("{"):
			peer.notes = JSON.parse_string(line)


func wait_until(condition: Callable) -> bool:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call() and Time.get_ticks_msec() < deadline:
		for relay in relays:
			relay.pump()
		peers.values().map(listen)
		if peers.values().any(func(peer): return peer.errors):
			break
		OS.delay_msec(2)
	return check(condition.call(), str(peers.values().map(func(it): return [it.notes, it.errors])))


func all_agree() -> bool:
	var agrees := func(peer):
		return peer.notes.get("done") and peer.notes.players == peers.server.notes.players
	return peers.values().all(agrees)


func test_all_agree_in_the_end_and_a_cheat_gains_nothing():
	launch("server")
	if not wait_until(func(): return "port" in peers.server.notes):
		return
	var host_at_start = peers.server.notes.players["1"]
	for part in ["honest", "cheat"]:
		relays.append(LagRelay.new(int(peers.server.notes.port), part.hash()))
		launch(part, relays[-1].port())
	if not wait_until(all_agree):
		return
	var server = peers.server.notes
	var honest = peers.honest.notes
	var cheat = peers.cheat.notes
	for part in peers:
		check_eq(peers[part].errors, "", part + "'s log")
	check(relays.all(func(relay): return relay.dropped > 10), "datagrams were lost")
	check(honest.has_own_camera and cheat.has_own_camera, "each looks through its own camera")

	check(honest.moved_at_once > 2, "the owner did not wait for the server")
	check_eq(str_to_var(server.players[str(int(honest.id))])[1], Vector2i(9, 1))
	check(cheat.corrections > 0, "the cheat was put back")

	check_eq(server.trespasses, 0, "steps into walls")
	check_eq(server.players["1"], host_at_start, "the host's movers")
	# It asked for 48 cells too many. Twice the leeway is 5 cells, and one is under way.
	check(server.most_ahead <= 6.5, "%s cells ahead of the pace" % server.most_ahead)
	for mover in ["Character", "Stepper"]:
		for reason in [MoverSync.REFUSED_TOO_FAST, MoverSync.REFUSED_NOT_OWNER]:
			check("%d %s %d" % [cheat.id, mover, reason] in server.refusals, str(server.refusals))
	check("%d Character %d" % [cheat.id, MoverSync.REFUSED_MALFORMED] in server.refusals)
