import re
from typing import Any

from baduk.exception.exceptions import ValidationError
from baduk.game.game import Game
from symmetries import SYMMETRIES

from misplay import Adapter, Refused, serve

STONES = {"x": "b", "o": "w", ".": "."}


def play(game: Any, text: str) -> None:
    if game.passes >= 2 or not re.fullmatch("pass|place [1-4][A-D]", text):
        raise Refused("not a play now")
    try:
        game.move(text.split()[-1])
    except ValidationError as refusal:
        raise Refused(str(refusal)) from refusal


def view(game: Any) -> dict[str, Any]:
    board = "".join(STONES[game.get_position(row + column)] for row in "1234" for column in "ABCD")
    captures = {player.name[0].lower(): player.killed_stones for player in game.players}
    return {"board": board, "turn": game.turn()[0], "captures": captures, "ended": game.passes >= 2}


serve(
    Adapter(
        game="go",
        name="baduk",
        start=lambda _setup: Game(4),
        play=play,
        view=view,
        symmetries=SYMMETRIES,
        undo=lambda game: game.rollback(1),
    )
)
