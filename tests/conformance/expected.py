"""What README.md says that the game shows."""

import json

RULE = "a take passes the turn"
INVARIANT = "the jar holds at most 30"
REFUSAL = "not in the jar"


def view(left, turn, note=""):
    return {
        "left": left,
        "turn": turn,
        "note": note,
        "empty": left == 0,
        "winner": 1 - turn if left == 0 else None,
        "weight": left + 0.1,
        "serial": 9007199254740993 + left,
        "label": 'crème 糖 🍬 "q" \\ \n\t\x01',
        "shelf": {"rows": [[left, -1], []], "lid": {}},
    }


def exactly(value):
    """Python takes `False`, `0` and `0.0` for equal, and their JSON is not."""
    return json.dumps(value, sort_keys=True)
