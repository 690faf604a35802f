# Speaks to misplay from the main loop, on its socket. Extend it with `answer(request)`, which returns the reply.
extends Node

# To answer only one request a frame would allow some 60 plays a second.
const MSEC_PER_FRAME = 50
const NEWLINE = 10
const LARGEST_EXACT = 1 << 53
const LIMB = 100000000000000000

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
		_send(_json(reply))
	_unread = PoolByteArray()


func _send(line: String):
	_peer.put_data((line + "\n").to_utf8())


# Godot's own `to_json` rounds floats, and writes control characters as JSON does not allow.
func _json(value) -> String:
	var parts = PoolStringArray()
	if value is Dictionary:
		for key in value:
			parts.append(_quoted(str(key)) + ":" + _json(value[key]))
		return "{" + parts.join(",") + "}"
	if typeof(value) >= TYPE_ARRAY:  # The pool arrays come after it.
		for item in value:
			parts.append(_json(item))
		return "[" + parts.join(",") + "]"
	match typeof(value):
		TYPE_NIL, TYPE_BOOL, TYPE_INT:
			return to_json(value)
		TYPE_REAL:
			return _exact(value)
		TYPE_VECTOR2:
			return _json([value.x, value.y])
		TYPE_VECTOR3:
			return _json([value.x, value.y, value.z])
	return _quoted(str(value))


func _quoted(text: String) -> String:
	text = text.replace("\\", "\\\\").replace('"', '\\"')
	if text.strip_escapes() != text:
		for code in range(1, 32):
			text = text.replace(char(code), "\\u%04x" % code)
	return '"' + text + '"'


# Godot prints at most 16 decimals, so the digits are worked out here. To halve is to multiply by 5 and move the point.
func _exact(number: float) -> String:
	if is_nan(number) or is_inf(number):
		return str(number)  # It is not JSON, so misplay ends the run and quotes the line.
	var whole = abs(number)
	var twos = 0
	while whole != floor(whole):
		whole *= 2
		twos -= 1
	while whole > LARGEST_EXACT:
		whole /= 2
		twos += 1
	var limbs = [int(whole)]
	for _step in range(abs(twos)):
		var carry = 0
		for at in limbs.size():
			carry += limbs[at] * (2 if twos > 0 else 5)
			limbs[at] = carry % LIMB
			carry /= LIMB
		if carry > 0:
			limbs.append(carry)
	var digits = ("-" if number < 0 else "") + str(limbs.pop_back())
	while limbs:
		digits += str(limbs.pop_back()).pad_zeros(17)
	# A whole number gets no exponent, since it may have come as an integer.
	return digits if twos == 0 else digits + "e" + str(min(twos, 0))
