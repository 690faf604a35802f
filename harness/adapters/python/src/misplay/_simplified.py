"""Answers the requests for a simplified model, which may be in any of several states."""

from collections.abc import Callable
from typing import Any

from ._adapter import Adapter, AnyOf, Refused, Unmodelled, Unsupported
from ._copies import are_equal
from ._own_plays import with_its_type
from ._waiting import collect, wait
from ._wire import Writer, as_read

_UNMODELLED = b'{"unmodelled":true}'


class SimplifiedModel:
    def __init__(self, adapter: Adapter[Any], writer: Writer) -> None:
        self._adapter, self._writer = adapter, writer
        self.engines_plays: list[object] = []
        """Those that an engine in the same program has accepted in this game, as its own values."""
        self._states: list[Any] = []

    def answer(self, request: dict[str, Any]) -> bytes:
        """For `start`, `adopt` or `play`."""
        try:
            outcomes = self._play(request) if request["op"] == "play" else self._begin(request)
            states = [self._writer.write(self._describe(*outcome)) for outcome in outcomes]
        except Refused as why:
            return self._writer.write({"refused": str(why)}) if request["op"] == "play" else _UNMODELLED
        except (Unmodelled, Unsupported):
            return _UNMODELLED
        self._states = [state for state, _ in outcomes]
        return states[0] if len(states) == 1 else b'{"any_of":[' + b",".join(states) + b"]}"

    def _begin(self, request: dict[str, Any]) -> list[tuple[Any, list[str]]]:
        if request["op"] == "adopt" and self._adapter.adopt:
            begun = wait(self._adapter.adopt(request["view"]))
        else:
            begun = wait(self._adapter.start(request["setup"]))
        if begun is None:
            raise Unmodelled
        return [(state, []) for state in _distinct(begun)]

    def _play(self, request: dict[str, Any]) -> list[tuple[Any, list[str]]]:
        adapter, outcomes, refusal = self._adapter, list[tuple[Any, list[str]]](), None
        play = self._as_the_engine_had_it(request["play"])
        for before in [self._states[at] for at in request.get("from", [0])]:
            try:
                # One that passes over a play returns its state as it is, so only `Refused` refuses.
                returned = wait(adapter.play(before, play))
            except Refused as why:
                refusal = why
                continue
            for after in _distinct(before if returned is None else returned):
                if not any(are_equal(after, other) for other, _ in outcomes):
                    reached = collect(adapter.reached(before, play, after)) if adapter.reached else []
                    outcomes.append((after, reached))
        if refusal and not outcomes:
            raise refusal
        return outcomes

    def _as_the_engine_had_it(self, play: object) -> object:
        for at, own in enumerate(self.engines_plays):
            if as_read("plays", with_its_type(own)) == play:
                # The model hears of plays in their order, so it has passed over those before this one.
                del self.engines_plays[: at + 1]
                return own
        return play

    def _describe(self, state: Any, reached: list[str]) -> dict[str, object]:
        adapter = self._adapter
        reply: dict[str, object] = {"view": wait(adapter.view(state)), "reached": reached}
        plays, illegal = _opinion(adapter.plays, state), _opinion(adapter.illegal, state)
        if plays is not None:
            reply["plays"] = list(map(with_its_type, plays))
            if callable(adapter.all_plays):
                reply["all_plays"] = bool(wait(adapter.all_plays(state)))
        if illegal:
            reply["illegal"] = list(map(with_its_type, illegal))
        if adapter.over:
            reply["over"] = bool(wait(adapter.over(state)))
        if adapter.broken:
            reply["broken"] = collect(adapter.broken(state))
        return reply


def _opinion(listing: Callable[[Any], Any] | None, state: Any) -> list[object] | None:
    """A model may know a state, and not which plays it has."""
    try:
        return collect(listing(state)) if listing else None
    except Unmodelled:
        return None


def _distinct(returned: object) -> list[Any]:
    states: list[Any] = []
    for state in returned.states if isinstance(returned, AnyOf) else [returned]:
        if not any(are_equal(state, other) for other in states):
            states.append(state)
    return states
