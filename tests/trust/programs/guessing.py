"""Seat 1 guesses a number below 4, and wins if it is right. Otherwise seat 0 wins.

dealt, late, chosen   the number is drawn at the start, drawn after the guess, or picked by seat 0
in-view               the view has it
knows                 there is a `knows`, which keeps it from seat 1
told                  seat 1 is told it after all
rolls, smaller        a die is rolled in the open first, so that no other seed gives the same game, or few do
listed                the setup lists the roll and the number
position, packed      there is a position, which holds the number, perhaps in one string with the roll
length, key, card     the position has it as the length of a list, the key of a table, or a table in a list
order                 it is where the ace lies among four cards, which every seat sees sorted
sum, apart            it is one of two numbers whose sum all see. They are in one list, or under two keys
spelt                 a seat that knows it sees it as a row of marks
lab                   the program has a lab of its own
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from misplay import Adapter, serve
from misplay.lab import RANDOM_BOT, Lab, RuleSet, with_lab

WORDS = sys.argv[1:]
NUMBERS = range(4)
# For each way to hold the number, what the position has in its place.
SHAPES: dict[str, Callable[[Any], dict[str, Any]]] = {
    "length": lambda number: {"held": ["stone"] * number},
    "key": lambda number: {"held": {"abcd"[number]: 1}},
    "card": lambda number: {"held": [{"rank": number}]},
    "order": lambda number: {"held": ["ace" if at == number else "two" for at in NUMBERS]},
    "sum": lambda number: {"held": [number, 3 - number]},
    "apart": lambda number: {"held": number, "rest": 3 - number},
}
READERS: dict[str, Callable[[Any], int]] = {
    "length": len,
    "key": lambda held: "abcd".index(min(held)),
    "card": lambda held: held[0]["rank"],
    "order": lambda held: held.index("ace"),
    "sum": lambda held: held[0],
    "apart": lambda held: held,
}
SHAPE = next((word for word in WORDS if word in SHAPES), None)


@dataclass
class Game:
    seed: int
    turn: int
    roll: int
    number: int | None
    winners: list[int] = field(default_factory=list)
    held: dict[str, Any] = field(default_factory=dict)


def start(setup: dict[str, Any]) -> Game:
    if "packed" in setup:
        roll, number = map(int, setup["packed"].split("/"))
        return Game(setup["seed"], setup["turn"], roll, number)
    if SHAPE and "held" in setup:
        held = {key: setup[key] for key in SHAPES[SHAPE](0)}
        return Game(setup["seed"], setup["turn"], setup["roll"], READERS[SHAPE](held["held"]), held=held)
    if "turn" in setup:
        return Game(**setup)
    dice = Random(setup["seed"])
    roll = dice.randrange(500 if "smaller" in WORDS else 10**9) if "rolls" in WORDS else 0
    number = dice.choice(NUMBERS) if "dealt" in WORDS else None
    return Game(setup["seed"], 0, roll, number, held=SHAPES[SHAPE](number) if SHAPE else {})


def plays(game: Game) -> list[str]:
    if game.turn == 0:
        return [f"hide {number}" for number in NUMBERS] if "chosen" in WORDS else ["wait"]
    return [] if game.winners else [f"guess {number}" for number in NUMBERS]


def play(game: Game, text: str) -> None:
    verb, _, number = text.partition(" ")
    if verb == "hide":
        game.number = int(number)
    if verb == "guess":
        drawn = Random(f"late {game.seed}").choice(NUMBERS) if "late" in WORDS else game.number
        game.winners = [int(drawn == int(number))]
    game.turn = 1


def sight(game: Game, seat: int) -> dict[str, object]:
    may_know = seat == 0 or "told" in WORDS
    number = ["x" * (at == game.number) for at in NUMBERS] if "spelt" in WORDS else game.number
    return {
        "turn": game.turn,
        "roll": game.roll,
        "number": number if may_know else None,
        "hint": hint(**game.held),
    }


def hint(held: Any = None, rest: int = 0) -> object:
    if SHAPE == "order":
        return sorted(held)
    return sum(held) if SHAPE == "sum" else held + rest if SHAPE == "apart" else None


def view(game: Game) -> dict[str, object]:
    secrets = {"number": game.number, "seed": game.seed} if "in-view" in WORDS else {}
    return {"turn": game.turn, "roll": game.roll, "winners": game.winners, **secrets}


def position(game: Game) -> dict[str, object]:
    if SHAPE:
        return {"seed": game.seed, "turn": game.turn, "roll": game.roll, **game.held}
    if "packed" in WORDS:
        return {"seed": game.seed, "turn": game.turn, "packed": f"{game.roll}/{game.number}"}
    return {"seed": game.seed, "turn": game.turn, "roll": game.roll, "number": game.number}


adapter: Adapter[Game] = Adapter(
    game="guessing",
    generate=lambda seed: position(start({"seed": seed})) if "listed" in WORDS else {"seed": seed},
    start=start,
    plays=plays,
    play=play,
    view=view,
    refuses_illegal=False,
    knows=(lambda game: [sight(game, 0), sight(game, 1)]) if "knows" in WORDS else None,
    position=position if "position" in WORDS else None,
)
lab: Lab[Game, object] = Lab(
    rule_sets=[RuleSet(name="one guess", players=2, setup=lambda seed: {"seed": seed})],
    bots=[RANDOM_BOT],
    sight=sight,
    to_act=lambda game: game.turn,
)
serve(with_lab(adapter, lab) if "lab" in WORDS else adapter)
