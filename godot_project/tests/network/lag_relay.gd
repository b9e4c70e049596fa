extends RefCounted
## Stands between one client and the server on loopback, and delays and drops their datagrams.

const LOOPBACK = "127.0.0.1"
const DELAY_MSEC = 150
const LOSS = 0.05

var dropped := 0

var _to_client := PacketPeerUDP.new()
var _to_server := PacketPeerUDP.new()
var _dice := RandomNumberGenerator.new()
var _in_flight := []


func _init(server_port: int, dice_seed: int):
	_dice.seed = dice_seed
	_to_client.bind(0, LOOPBACK)
	_to_server.bind(0, LOOPBACK)
	_to_server.set_dest_address(LOOPBACK, server_port)


func port() -> int:
	return _to_client.get_local_port()


func pump():
	while _to_client.get_available_packet_count() > 0:
		_pass_on(_to_client.get_packet(), _to_server)
		_to_client.set_dest_address(LOOPBACK, _to_client.get_packet_port())
	while _to_server.get_available_packet_count() > 0:
		_pass_on(_to_server.get_packet(), _to_client)
	while _in_flight and _in_flight[0].due <= Time.get_ticks_msec():
		var datagram = _in_flight.pop_front()
		datagram.socket.put_packet(datagram.bytes)


func _pass_on(bytes: PackedByteArray, socket: PacketPeerUDP):
	if _dice.randf() < LOSS:
		dropped += 1
	else:
		_in_flight.append(
			{due = Time.get_ticks_msec() + DELAY_MSEC, bytes = bytes, socket = socket}
		)
