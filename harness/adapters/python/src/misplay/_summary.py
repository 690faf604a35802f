"""Plays a whole case for one request, and answers with one line that has no view."""

import json
from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any
from zlib import crc32

from ._adapter import Adapter, Refused, Unsupported
from ._copies import are_equal, detached
from ._hints import odds_beside, weights_beside
from ._own_plays import OwnPlays
from ._policy import Policy
from ._rules import Referee
from ._steps import advance
from ._trace import trace_of
from ._values import unwrap
from ._waiting import collect, wait
from ._wire import as_read


class _Stopped(Exception):
    """With the reason."""


class _Differs(Exception):
    """A view is not plainly what a rule expects."""


class _Side:
    def __init__(self, adapter: Adapter[Any], setup: object, always_lists: bool) -> None:
        self.adapter, self.own = adapter, OwnPlays(adapter)
        self.plays: list[object] = []
        self.is_over = False
        self.applied: dict[object, list[int]] = {}
        """For each rule, the indices of its plays."""
        self._referee = Referee(adapter) if adapter.rules else None
        self._made: list[object] = []
        self._state, self._always_lists = wait(adapter.start(setup)), always_lists

    def look(self) -> object:
        """Returns the view."""
        adapter, state = self.adapter, self._state
        if adapter.drew:
            wait(adapter.drew(state))
        view = wait(adapter.view(state))
        # Only a list has the engine's own value for a play that is not text.
        if adapter.plays and (self._always_lists or not self.own.are_text()):
            self.plays = collect(adapter.plays(state))
            self.own.note(self.plays)
        self.is_over = bool(wait(adapter.over(state))) if adapter.over else not self.plays
        if adapter.broken and (broken := collect(adapter.broken(state))):
            raise _Stopped(f"broken: {broken[0]}")
        if self._referee:
            self._apply_rules(self._referee, view)
        return view

    def _apply_rules(self, referee: Referee, view: object) -> None:
        if not self._made:
            referee.see(view)
            return
        for ruling in referee.judge(self._made[-1], view):
            if why := ruling.get("failed") or ruling.get("error"):
                raise _Stopped(f"the rule `{ruling['name']}`: {why}")
            if len(ruling) > 1:
                raise _Differs
            self.applied.setdefault(ruling["name"], []).append(len(self._made) - 1)

    def weights(self) -> list[float] | None:
        adapter, state, plays = self.adapter, self._state, self.plays
        if adapter.weights and (weights := wait(adapter.weights(state, tuple(plays)))) is not None:
            return weights_beside(plays, weights)
        if adapter.odds and (odds := wait(adapter.odds(state))) is not None:
            return odds_beside(plays, odds)
        return None

    def play(self, play: object) -> None:
        if self._referee:
            # The game may change the play that it is given.
            self._made.append(detached(play))
        self._state = advance(self.adapter, self._state, play)

    def follow(self, written: object) -> None:
        self.play(self.own.find(written))


def summarize(adapters: Sequence[Adapter[Any]], case: Mapping[str, Any]) -> dict[str, object]:
    """The first adapter leads. A second one follows it, and the two are compared here."""
    chosen = list[object]()
    always_lists = [case["summary"] == "plays" or "policy" in case, case["summary"] == "plays"]
    try:
        # A side may change the setup that it is given.
        setups = [case["setup"], json.loads(json.dumps(case["setup"])) if len(adapters) > 1 else None]
        sides = list(map(_Side, adapters, setups, always_lists))
    except Unsupported:
        raise
    except Exception as error:
        return {"stopped": trace_of(error)}
    try:
        summary = _run(sides, case, chosen) | {"plays": chosen}
        applied = sides[0].applied | sides[-1].applied
        return summary | {"applied": applied} if applied else summary
    except Exception as error:
        # Two sides take turns here, and may have parted only because they share `random`.
        if isinstance(error, _Differs) or (len(sides) > 1 and isinstance(error, Refused)):
            return {"differ": True}
        return {"stopped": str(error) if isinstance(error, _Stopped) else trace_of(error)}


def _run(sides: list[_Side], case: Mapping[str, Any], chosen: list[object]) -> dict[str, object]:
    leader, follower = sides[0], sides[1] if len(sides) > 1 else None
    steps, policy = iter(case.get("steps") or ()), Policy(leader.adapter, case.get("policy") or {})
    compared, digest = case["summary"], 0
    while True:
        view = leader.look()
        if follower:
            if not _are_equal(view, follower.look()) or (
                compared == "plays" and not _are_equal(_offer(leader), _offer(follower))
            ):
                return {"differ": True}
        elif compared != "nothing":
            digest = crc32(_tidily((view, _offer(leader) if compared == "plays" else None)), digest)
        if step := next(steps, None):
            for side in sides:
                side.follow(step["play"])
        elif leader.is_over or policy.left == 0:
            return {"digest": digest, "over": leader.is_over}
        elif not leader.plays:
            raise _Stopped("stuck")
        else:
            written = leader.own.written(leader.plays)
            at = policy.choose(written, leader.weights())
            # As it is now, since a play may hold a piece that the game goes on to change.
            chosen.append(written[at] if type(written[at]) is str else as_read("plays", written[at]))
            leader.play(leader.plays[at])
            if follower:
                follower.follow(chosen[-1])


def _offer(side: _Side) -> object:
    plays = side.own.written(side.plays)
    return sorted(play if type(play) is str else _encode(play) for play in plays), side.is_over


def _are_equal(one: object, other: object) -> bool:
    return are_equal(one, other) or _tidily(one) == _tidily(other)


def _tidily(value: object) -> bytes:
    try:
        return _encode(value).encode()
    except TypeError:
        # Keys that `json` cannot take or sort.
        return ascii(value).encode()


def _simpler(value: object) -> object:
    if (simpler := unwrap(value)) is not value:
        return simpler
    return sorted(map(_encode, value)) if isinstance(value, Set) else repr(value)


_encode: Callable[[object], str] = json.JSONEncoder(sort_keys=True, default=_simpler).encode
