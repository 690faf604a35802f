# Speaks to misplay from the main loop, on its socket. Extend it with `answer(request)`, which returns the reply.
extends Node

# To answer only one request a frame would allow some 60 plays a second.
const MSEC_PER_FRAME = 50
const NEWLINE = 10

var _peer = StreamPeerTCP.new()
var _unread = PoolByteArray()


func _ready():
	var address = OS.get_environment("MISPLAY_SOCKET").split(":")
	if address.size() != 2:
		set_process(false)  # misplay did not start this game.
		return
	_peer.connect_to_host(address[0], int(address[1]))
	while _peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)
	_peer.set_no_delay(true)
	_send(OS.get_environment("MISPLAY_TOKEN"))


func _process(_delta):
	var until = OS.get_ticks_msec() + MSEC_PER_FRAME
	while OS.get_ticks_msec() < until:
		if _peer.get_status() != StreamPeerTCP.STATUS_CONNECTED:
			get_tree().quit()
			return
		if _peer.get_available_bytes() > 0:
			_receive()
		else:
			OS.delay_usec(20)


# A read may end within a line, or even a character, so bytes wait until they end with a whole line.
func _receive():
	_unread.append_array(_peer.get_data(_peer.get_available_bytes())[1])
	if _unread[-1] != NEWLINE:
		return
	for line in _unread.get_string_from_utf8().split("\n", false):
		var reply = call("answer", parse_json(line))
		if reply == null:
			# A script error has ended a function. If we quit, misplay quotes it from the log.
			_peer.disconnect_from_host()
			return
		_send(to_json(reply))
	_unread = PoolByteArray()


func _send(line: String):
	_peer.put_data((line + "\n").to_utf8())
