import pyspiel

state = pyspiel.load_game("kriegspiel").new_initial_state()
player, action = state.current_player(), state.legal_actions()[0]
state.apply_action(action)
state.undo_action(player, action)
assert state.move_number() == 0
