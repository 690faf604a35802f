# Two seats take one to three stones in turn, and whoever takes the last one wins. It knows nothing of misplay.
extends Reference

var stones: int
var turn: int


func _init(first_stones: int, first_turn: int):
	stones = first_stones
	turn = first_turn
	print("A new game of %d stones" % stones)


func can_take(count: int) -> bool:
	return count >= 1 and count <= 3 and count <= stones


func take(count: int) -> bool:
	if not can_take(count):
		return false
	stones -= count
	turn = 1 - turn
	return true
