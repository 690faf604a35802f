"""Bots, rule sets and counters for `misplay lab --engine`."""

import copy
import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Generic, TypeVar

from ._adapter import Adapter, Items, Refused, Result, State
from ._dialogue import close_dialogues
from ._steps import advance
from ._values import mended
from ._waiting import collect, wait

__all__ = ["RANDOM_BOT", "Bot", "Counter", "Lab", "RuleSet", "with_lab"]

Sight = TypeVar("Sight")


@dataclass(frozen=True, kw_only=True)
class RuleSet:
    """One variant of the game."""

    name: str
    setup: Callable[[int], object]
    """What `start` is given for the game with this seed."""
    players: int = 1
    summary: str = ""


@dataclass(frozen=True, kw_only=True)
class Bot(Generic[Sight]):
    """A function from what a player sees and the legal plays to a play."""

    name: str
    choose: Callable[[Sight, Sequence[str], Random], Result[str]]
    """The plays are never empty. Take all randomness from the generator, which is this bot's own."""
    summary: str = ""


@dataclass(frozen=True, kw_only=True)
class Counter(Generic[State]):
    """A number that each player has at the end of each game."""

    key: str
    """Its name in JSON and CSV, such as `idle_cash`."""
    add: Callable[[State, str, State], Result[float | Sequence[float]]] | None = None
    """What a play adds, given the states around it: a number for whoever made it, or one for each seat."""
    final: Callable[[State, int, float], Result[float | None]] | None = None
    """The value at the end, given the state, the seat and the sum of `add`. None leaves this game out."""
    share: bool = False
    """Whether it runs from 0 to 1, and is shown as a percentage."""
    summary: str = ""


@dataclass(frozen=True, kw_only=True)
class Lab(Generic[State, Sight]):
    """What `misplay lab` needs beyond an adapter."""

    rule_sets: Sequence[RuleSet]
    bots: Sequence[Bot[Sight]]
    sight: Callable[[State, int], Result[Sight]]
    """What a seat may know. It is all that a bot is shown of the state, `search` included."""
    counters: Sequence[Counter[State]] = ()
    to_act: Callable[[State], Result[int]] | None = None
    """Who must play next. Required once a rule set has more than one player."""
    winners: Callable[[State], Items[int]] | None = None
    """The seats that won a game that is over. Where there are several, each has a tie.

    By default they are the view's `winners`. With neither, wins are unknown."""


RANDOM_BOT: Bot[Any] = Bot(
    name="random", summary="Makes any legal play", choose=lambda _sight, plays, dice: dice.choice(plays)
)


def with_lab(adapter: Adapter[State], lab: Lab[State, Sight]) -> Adapter[State]:
    """The adapter, with the handshake and the request that `misplay lab --engine` uses."""
    if not adapter.plays:
        raise TypeError("the lab needs an adapter with `plays`")
    if not lab.to_act and any(rule_set.players > 1 for rule_set in lab.rule_sets):
        raise TypeError("a lab with several players needs `to_act`")
    offer = {
        "rule_sets": [
            {"name": it.name, "summary": it.summary, "players": it.players} for it in lab.rule_sets
        ],
        "bots": [{"name": it.name, "summary": it.summary} for it in lab.bots],
        "counters": [
            {"key": it.key, "summary": it.summary, "share": it.share, "optional": True} for it in lab.counters
        ],
        "open_seats": True,
    }
    return dataclasses.replace(
        adapter,
        handshake={**adapter.handshake, "lab": offer},
        ops={**adapter.ops, "simulate": partial(_simulate, adapter, lab)},
    )


def _simulate(
    adapter: Adapter[State], lab: Lab[State, Sight], deal: dict[str, Any], _in_progress: State | None
) -> dict[str, object]:
    bots = {bot.name: bot for bot in lab.bots}
    seats = [
        (None if seat["bot"] is None else bots[seat["bot"]], Random(seat["seed"])) for seat in deal["seats"]
    ]
    # A game that comes with its setup is one that `search` imagines, and nothing of it is counted.
    counters = () if "setup" in deal else lab.counters
    sums = [{counter.key: 0.0 for counter in counters} for _ in seats]
    rule_set = {it.name: it for it in lab.rule_sets}[deal["rule_set"]]
    setup = deal["setup"] if "setup" in deal else wait(rule_set.setup(deal["seed"]))
    given, onward = iter(deal.get("given", ())), Random(deal["onward"]) if "onward" in deal else None
    made: list[str] = []
    offers: list[dict[str, object]] = []
    record: dict[str, object] = {"setup": setup, "plays": made} if deal.get("record") else {}
    if deal.get("offers"):
        record |= {"plays": made, "offers": offers}
    close_dialogues()
    # A setup of its own, since the game may change the one that it starts from.
    state = wait(adapter.start(copy.deepcopy(setup)))
    while True:
        plays = collect(adapter.plays(state)) if adapter.plays else []
        over = wait(adapter.over(state)) if adapter.over else not plays
        if over or not plays or len(made) >= deal["max_plays"]:
            break

        seat = wait(lab.to_act(state)) if lab.to_act else 0
        bot, dice = seats[seat]
        if "offers" in record:
            offers.append({"seat": seat, "plays": list(plays)})
        if bot:
            play = wait(bot.choose(wait(lab.sight(state, seat)), plays, dice))
        elif (next_given := next(given, None)) is not None:
            play = next_given
        elif onward:
            play = onward.choice(plays)
        else:
            waiting = {"seat": seat, "plays": plays}
            return {"waiting": waiting, **_watched(adapter, lab, state, deal.get("watcher")), **record}
        before = state
        try:
            state = _advance(adapter, before, play, plays)
        except Refused as why:
            illegal = {"seat": seat, "play": mended(str(play)), "why": mended(str(why))}
            return {"counters": [], "illegal": illegal, **record}
        made.append(play)
        for counter in counters:
            added: Any = wait(counter.add(before, play, state)) if counter.add else ()
            for to, amount in enumerate(added) if isinstance(added, Iterable) else [(seat, added)]:
                sums[to][counter.key] += amount

    return {
        "counters": [_totals(counters, state, seat, its_sums) for seat, its_sums in enumerate(sums)],
        "winners": _winners(adapter, lab, state, over),
        "stuck": not over,
        **record,
    }


def _watched(
    adapter: Adapter[State], lab: Lab[State, Sight], state: State, seat: int | None
) -> dict[str, object]:
    if seat is None:
        return {}
    position = wait(adapter.position(state)) if adapter.position else None
    return {"sight": wait(lab.sight(state, seat)), "position": position}


def _winners(adapter: Adapter[State], lab: Lab[State, Sight], state: State, over: object) -> object:
    if lab.winners:
        return collect(lab.winners(state)) if over else []
    view = wait(adapter.view(state))
    return view.get("winners") if isinstance(view, Mapping) else getattr(view, "winners", None)


def _advance(adapter: Adapter[State], state: State, play: object, plays: Sequence[str]) -> State:
    if not isinstance(play, str):
        raise Refused("a play is a string")
    if not adapter.refuses_illegal and play not in plays:
        raise Refused("it is not a listed play")
    return advance(adapter, state, play)


def _totals(
    counters: Sequence[Counter[State]], state: State, seat: int, sums: dict[str, float]
) -> dict[str, float]:
    totals = {
        it.key: wait(it.final(state, seat, sums[it.key])) if it.final else sums[it.key] for it in counters
    }
    return {key: float(total) for key, total in totals.items() if total is not None}
