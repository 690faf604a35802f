"""The same game with a lab of its own: rule sets to compare, a bot and counters."""

from collections.abc import Sequence
from random import Random

from adapter import adapter
from game import Game

from misplay import serve
from misplay.lab import Bot, Counter, Lab, RuleSet, with_lab


def nearest_the_middle(rows: list[str], plays: Sequence[str], dice: Random) -> str:
    middle = (len(rows[0]) - 1) / 2
    return min(plays, key=lambda play: abs(int(play.split()[1]) - middle) + 2.5 * dice.random())


def is_in_the_middle(game: Game, play: str, _after: Game) -> float:
    return play == f"drop {game.width // 2}"


lab: Lab[Game, list[str]] = Lab(
    rule_sets=[
        RuleSet(name="standard", summary="Four in a row on 7 by 6", players=2, setup=lambda _seed: {}),
        RuleSet(name="three", summary="Three in a row is enough", players=2, setup=lambda _seed: {"line": 3}),
    ],
    bots=[Bot(name="middle", summary="Drops near the middle", choose=nearest_the_middle)],
    counters=[
        Counter(key="discs", summary="The discs that it dropped", add=lambda _before, _play, _after: 1),
        Counter(key="middle_discs", summary="Those in the middle column", add=is_in_the_middle),
    ],
    sight=lambda game, _seat: game.rows(),
    to_act=lambda game: game.turn,
)

serve(with_lab(adapter, lab))
