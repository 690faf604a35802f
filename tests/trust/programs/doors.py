"""Each of two seats opens a door. Seat 0 wins, unless the words say otherwise.

gold                   whoever is first to open the gold door wins
endless                no two games have the same doors
crash                  the tin door crashes
silent, named          the view has no `winners`, or has names there
twice                  seat 0 makes the first two plays
turn, to_act, prefix   how it shows whose turn it is
count                  the view's `turn` only counts the plays
rounds                 there are four plays, gold ends the game, and the view's `turn` goes up after the third
from-1                 `winners` counts the seats from 1
draws                  a game that seat 1 would win has no winner
team                   both seats win
lab                    it has a lab, whose second rule set is `gold`
"""

import sys
from dataclasses import dataclass, field

from misplay import Adapter, serve
from misplay.lab import RANDOM_BOT, Counter, Lab, RuleSet, with_lab

WORDS = sys.argv[1:]
MOVERS = [0, 0, 1] if "twice" in WORDS else [0, 1, 0, 1] if "rounds" in WORDS else [0, 1]


@dataclass
class Game:
    seed: int
    has_gold: bool = "gold" in WORDS
    opened: list[str] = field(default_factory=list)

    def mover(self) -> int:
        return MOVERS[len(self.opened) % len(MOVERS)]


def plays(game: Game) -> list[str]:
    doors = [f"d{game.seed + n}" for n in range(40)] if "endless" in WORDS else ["gold", "tin", "wood"]
    if "rounds" in WORDS and "gold" in game.opened:
        return []
    prefix = f"{game.mover()} " if "prefix" in WORDS else ""
    return [f"{prefix}open {door}" for door in doors if len(game.opened) < len(MOVERS)]


def play(game: Game, text: str) -> None:
    if "crash" in WORDS and text.endswith("tin"):
        raise OSError("the hinge broke")
    game.opened.append(text.split()[-1])


def view(game: Game) -> dict[str, object]:
    shown: dict[str, object] = {"opened": game.opened}
    if "turn" in WORDS or "count" in WORDS:
        shown["turn"] = len(game.opened) if "count" in WORDS else game.mover()
    if "rounds" in WORDS:
        shown["turn"] = len(game.opened) // 3
    if "silent" not in WORDS and not plays(game):
        winner = MOVERS[game.opened.index("gold")] if game.has_gold and "gold" in game.opened else 0
        shown["winners"] = [["red", "blue"][winner] if "named" in WORDS else winner + ("from-1" in WORDS)]
        if "draws" in WORDS and winner == 1:
            shown["winners"] = []
        if "team" in WORDS:
            shown["winners"] = [0, 1]
    return shown


adapter: Adapter[Game] = Adapter(
    game="doors",
    generate=lambda seed: {"seed": seed},
    start=lambda setup: Game(**setup),
    plays=plays,
    play=play,
    view=view,
    refuses_illegal=False,
    to_act=Game.mover if "to_act" in WORDS else None,
)
lab: Lab[Game, object] = Lab(
    rule_sets=[
        RuleSet(name="plain", players=2, setup=lambda seed: {"seed": seed}),
        RuleSet(name="gold", players=2, setup=lambda seed: {"seed": seed, "has_gold": True}),
    ],
    bots=[RANDOM_BOT],
    counters=[Counter(key="prizes", final=lambda game, _seat, _sum: game.has_gold), Counter(key="idle")],
    sight=lambda game, _seat: game.opened,
    to_act=Game.mover,
)
serve(with_lab(adapter, lab) if "lab" in WORDS else adapter)
