"""Nim for the lab's tests: take one or two sticks, and win by taking the last. It trusts its caller."""

import sys
from dataclasses import dataclass

from misplay import Adapter, serve
from misplay.lab import RANDOM_BOT, Bot, Counter, Lab, RuleSet, with_lab


@dataclass(frozen=True)
class Heap:
    sticks: int
    turn: int = 0


adapter: Adapter[Heap] = Adapter(
    game="nim",
    generate=lambda seed: {"sticks": 1 + seed % 2},
    start=lambda setup: Heap(setup["sticks"]),
    play=lambda heap, play: Heap(heap.sticks - int(play[-1]), 1 - heap.turn),
    view=lambda heap: {"sticks": heap.sticks, "winners": [1 - heap.turn] if heap.sticks == 0 else []},
    plays=lambda heap: [f"take {count}" for count in (1, 2) if count <= heap.sticks],
    over=lambda heap: heap.sticks == 0,
    refuses_illegal=False,
)

lab: Lab[Heap, int] = Lab(
    rule_sets=[
        RuleSet(name="ten", players=2, setup=lambda _seed: {"sticks": 10}),
        RuleSet(name="in debt", players=2, setup=lambda _seed: {"sticks": -1}),
    ],
    bots=[
        Bot(name="expert", choose=lambda sticks, _plays, _dice: f"take {sticks % 3 or 1}"),
        Bot(name="timid", choose=lambda _sticks, _plays, _dice: "take 1"),
        Bot(name="greedy", choose=lambda _sticks, _plays, _dice: "take 3"),
        Bot(name="broken", choose=lambda _sticks, plays, _dice: plays[9]),
        RANDOM_BOT,
    ],
    counters=[
        Counter(key="taken", add=lambda before, _play, after: before.sticks - after.sticks),
        Counter(key="plays_seen", add=lambda _before, _play, _after: [1, 1]),
        Counter(key="won_from_seat", final=lambda heap, seat, _sum: None if heap.turn == seat else seat),
    ],
    sight=lambda heap, _seat: heap.sticks,
    to_act=lambda heap: heap.turn,
    winners=lambda heap: [1 - heap.turn],
)

if __name__ == "__main__":
    serve(adapter if "--plain" in sys.argv else with_lab(adapter, lab))
