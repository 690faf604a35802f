# Tells misplay how the game starts, takes a play and looks. Put your own game in the place of Nim.
extends "res://server.gd"

const Nim = preload("res://nim.gd")

var game: Nim


func answer(request: Dictionary):
	match request.op:
		"hello":
			return {"protocol": 1, "game": "nim", "generate": true, "all_plays": true}
		"generate":
			# Godot reads every number of JSON as a float.
			return {"setup": {"stones": 5 + int(request["seed"]) % 16}}
		"start":
			game = Nim.new(int(request.setup.get("stones", 10)), int(request.setup.get("turn", 0)))
			return state()
		"play":
			# Illegal plays come here too, to test the game's own validator.
			var is_made = game.take(int(request.play.trim_prefix("take ")))
			if is_made == null:
				return null  # A script error has ended `take`.
			var reply = state()
			if not is_made:
				reply["refused"] = "take 1 to 3 of the stones that are left"
			return reply


func state():
	var plays = []
	for count in [1, 2, 3]:
		if count <= game.stones:
			plays.append("take %d" % count)
	var view = {"stones": game.stones, "turn": game.turn}
	return {
		"view": view,
		"plays": plays,
		"over": game.stones == 0,
		"broken": ["no pile is negative"] if game.stones < 0 else [],
		# A setup that starts a game from right here. It makes failures short.
		"position": view,
	}
