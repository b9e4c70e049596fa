extends Node3D
## Each player has a character and a stepper. This script only connects and spawns: the MoverSync
## under each mover does the rest.

const PLAYER := preload("player.tscn")
const PORT := 24650
const SEATS := 6
const COLORS: Array[Color] = [
	Color("f2883a"),
	Color("4fc3b5"),
	Color("a77be0"),
	Color("e8607a"),
	Color("5b8def"),
	Color("f6c453")
]

## The peer in each seat, on the server.
var _seats: Dictionary[int, int] = {}

@onready var _spawner: MultiplayerSpawner = $Spawner
@onready var _players: Node = $Players
@onready var _board: TileMapLayer = $Board
@onready var _hud: Hud = $Hud
@onready var _address: LineEdit = %Address


func _ready() -> void:
	_spawner.spawn_function = _make_player
	multiplayer.peer_connected.connect(_seat)
	multiplayer.peer_disconnected.connect(_unseat)
	multiplayer.connection_failed.connect(_play_alone.bind("No server answered."), CONNECT_DEFERRED)
	multiplayer.server_disconnected.connect(
		_play_alone.bind("The server has gone."), CONNECT_DEFERRED
	)
	multiplayer.connected_to_server.connect(_show_state.bind("Joined.", true))
	var lobby: Control = %Lobby
	remove_child(lobby)
	_hud.add_control(lobby)
	_play_alone("Playing alone.")
	if "--join" in OS.get_cmdline_user_args():
		join(OS.get_cmdline_user_args()[-1])


func _exit_tree() -> void:
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func _unhandled_key_input(event: InputEvent) -> void:
	var player := _players.get_node_or_null(str(multiplayer.get_unique_id())) as NetworkPlayer
	if player and event.is_pressed() and (event as InputEventKey).keycode == KEY_Q:
		player.swap_keys()


## Listens only on the given address. Port 0 takes any free one.
func host(address: String, port := PORT) -> void:
	if not address.is_valid_ip_address():
		_show_state("Host on one of this machine's IP addresses.", false)
		return
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip(address)
	if peer.create_server(port, SEATS - 1) != OK:
		_show_state("Cannot listen on %s, port %d." % [address, port], false)
		return
	_connect_with(peer)
	_seat(1)
	_show_state("Hosting on %s." % address, true)


func join(address: String, port := PORT) -> void:
	var peer := ENetMultiplayerPeer.new()
	if peer.create_client(address, port) != OK:
		_show_state("Cannot reach %s." % address, false)
		return
	_connect_with(peer)
	_show_state("Joining %s..." % address, true)


func _play_alone(why: String) -> void:
	_connect_with(OfflineMultiplayerPeer.new())
	_seat(1)
	_show_state(why, false)


func _connect_with(peer: MultiplayerPeer) -> void:
	for player in _players.get_children():
		player.free()
	_seats.clear()
	multiplayer.multiplayer_peer = peer


func _seat(peer: int) -> void:
	if multiplayer.is_server():
		var seat := range(SEATS).find_custom(func(it: int) -> bool: return it not in _seats)
		_seats[seat] = peer
		_spawner.spawn([peer, seat])


func _unseat(peer: int) -> void:
	if _seats.erase(_seats.find_key(peer) if peer in _seats.values() else -1):
		_players.get_node(str(peer)).queue_free()


func _make_player(data: Array) -> Node:
	var player: NetworkPlayer = PLAYER.instantiate()
	player.name = str(data[0])
	player.set_multiplayer_authority(data[0])
	player.take_seat(data[1], COLORS[data[1]], _board)
	if data[0] == multiplayer.get_unique_id():
		_hud.subject = player.get_node("Character")
	return player


func _show_state(text: String, is_online: bool) -> void:
	_hud.note = text
	_address.release_focus()
	for button: Button in [_address.get_node("../Host"), _address.get_node("../Join")]:
		button.disabled = is_online


func _on_host_pressed() -> void:
	host(_address.text)


func _on_join_pressed() -> void:
	join(_address.text)


func _on_window_pressed() -> void:
	if multiplayer.multiplayer_peer is OfflineMultiplayerPeer:
		host(_address.text)
	var project := (
		["--path", ProjectSettings.globalize_path("res://")] if OS.has_feature("editor") else []
	)
	OS.create_instance(project + [scene_file_path, "--", "--join", _address.text])
