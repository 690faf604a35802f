"""python-quoridor, as the model of pyquoridor and as an engine alone."""

import re
from collections.abc import Sequence
from typing import Any

from quoridor import Quoridor
from quoridor.src import exceptions
from symmetries import SYMMETRIES

from misplay import Adapter, Refused, serve

REFUSALS = (
    exceptions.GameCompletedError,
    exceptions.IllegalPawnMoveError,
    exceptions.IllegalWallPlacementError,
    exceptions.NoWallToPlaceError,
)


def is_legal(game: Any, move: str) -> bool:
    try:
        game.validate_move(move)
    except REFUSALS:
        return False
    return True


def walls_by_the_pawn(game: Any) -> list[str]:
    """Trying all 128 walls at each step is slow, and those that touch a pawn matter most."""
    file, rank = map(ord, game.waiting_player.pos)
    corners = [chr(file - left) + chr(rank - down) for left in (0, 1) for down in (0, 1)]
    return [corner + way for corner in corners if re.fullmatch("[a-h][1-8]", corner) for way in "hv"]


def plays(game: Any) -> list[str]:
    if game.is_terminated:
        return []
    walls = [f"wall {wall[:2]} {wall[2]}" for wall in walls_by_the_pawn(game) if is_legal(game, wall)]
    return [f"move {square}" for square in sorted(game.get_legal_pawn_moves())] + walls


def weights(game: Any, listed: Sequence[str]) -> list[int]:
    """Pawns must meet to jump."""
    mover, other = game.current_player.pos, game.waiting_player.pos

    def distance(square: str) -> int:
        return sum(abs(ord(a) - ord(b)) for a, b in zip(square, other, strict=True))

    return [20 if text.startswith("move") and distance(text[5:]) < distance(mover) else 1 for text in listed]


def play(game: Any, text: str) -> None:
    if not re.fullmatch("move [a-i][1-9]|wall [a-i][1-9] [hv]", text):
        raise Refused("not a play")
    try:
        game.make_move("".join(text.split()[1:]))
    except REFUSALS as refusal:
        raise Refused(str(refusal)) from refusal


def view(game: Any) -> dict[str, Any]:
    players = (game.player1, game.player2)
    return {
        "pawns": [player.pos for player in players],
        "walls": set(game.placed_walls),
        "walls left": [player.walls for player in players],
        "turn": game.current_player.id,
        "steps": set() if game.is_terminated else game.get_legal_pawn_moves(),
    }


serve(
    Adapter(
        game="quoridor",
        name="python-quoridor",
        start=lambda _setup: Quoridor(),
        play=play,
        view=view,
        symmetries=SYMMETRIES,
        plays=plays,
        weights=weights,
        over=lambda game: game.is_terminated,
        undo=lambda game: game.undo_move(),
        reload=lambda game: Quoridor.init_from_pgn(game.get_pgn()),
    )
)
