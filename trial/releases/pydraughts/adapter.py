"""Six variants of draughts in any release of pydraughts from 0.6.0, mostly from scattered pieces."""

import random
from typing import Any

from draughts import Board

from misplay import Adapter, Refused, Unsupported, serve

SQUARES = {"standard": 50, "frisian": 50, "english": 32, "italian": 32, "russian": 32, "brazilian": 32}
MOST = {"white kings": 2, "white men": 6, "black kings": 2, "black men": 6}


def middle(variant: str) -> range:
    """Pieces start away from the rows where men are crowned."""
    return range(6, SQUARES[variant] - 4)


def generate(seed: int) -> dict[str, Any]:
    dice = random.Random(seed)
    variant = dice.choice(list(SQUARES))
    if dice.random() < 0.1:
        return {"variant": variant}
    squares = iter(dice.sample(middle(variant), sum(MOST.values())))
    pieces = {kind: [next(squares) for _ in range(dice.randint(1, most))] for kind, most in MOST.items()}
    return {"variant": variant, "pieces": pieces}


def fen(variant: str, pieces: dict[str, list[int]]) -> str:
    squares = [square for listed in pieces.values() for square in listed]
    sides = [
        [*(f"K{at}" for at in pieces.get(f"{side} kings", [])), *map(str, pieces.get(f"{side} men", []))]
        for side in ("white", "black")
    ]
    if not all(sides) or len(set(squares) & set(middle(variant))) != len(squares):
        raise Unsupported("each side needs a piece, and each piece a square of its own")
    return "W:W{}:B{}".format(*map(",".join, sides))


class Game:
    def __init__(self, setup: Any) -> None:
        variant = setup.get("variant", "standard")
        if variant not in SQUARES:
            raise Unsupported("no such variant")
        self.board = Board(variant, fen(variant, setup["pieces"]) if "pieces" in setup else "startpos")
        self.look()

    def look(self) -> None:
        """Listing moves is slow, so it is done once for each position."""
        self.winner = self.board.winner()
        self.moves = {}
        for move in self.board.legal_moves() if self.winner is None else []:
            path = [move.board_move[0][0], *(to for _, to in move.board_move)]
            self.moves[" ".join(["jump" if move.captures else "move", *map(str, path)])] = move

    def play(self, text: str) -> None:
        if text not in self.moves:
            raise Refused("not a legal move")
        self.board.push(self.moves[text])
        self.look()

    def view(self) -> dict[str, Any]:
        turn, white, black = self.board.fen.split(":")
        last = self.board.move_stack[-1] if self.board.move_stack else None
        return {
            "turn": turn,
            "white": white[1:],
            "black": black[1:],
            "winner": self.winner,
            "last": last and {"notation": last.pdn_move, "captures": last.captures},
        }


serve(
    Adapter(
        game="draughts",
        name="pydraughts",
        generate=generate,
        start=Game,
        play=Game.play,
        view=Game.view,
        plays=lambda game: sorted(game.moves),
        all_plays=True,
        over=lambda game: game.winner is not None,
    )
)
