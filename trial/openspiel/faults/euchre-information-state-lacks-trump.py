import pyspiel

state = pyspiel.load_game("euchre").new_initial_state()
while state.is_chance_node():
    state.apply_action(state.legal_actions()[0])
for _ in range(4):
    state.apply_action(state.string_to_action("Pass"))
other = (state.current_player() + 1) % 4
one_suit, another = (state.child(action) for action in state.legal_actions()[-2:])
assert one_suit.information_state_string(other) != another.information_state_string(other)
