"""The steps from one state to the next: a play, or a detour that should change nothing."""

import contextlib
from collections.abc import Mapping
from typing import Any

from ._adapter import Adapter, AnyOf, Refused, Result, State, Unsupported, Unusable
from ._own_plays import OwnPlays
from ._waiting import collect, wait

SAME_STATE = "`play` returned the same state (if it changed the state in place, return None)"


def advance(adapter: Adapter[State], before: State, play: object) -> State:
    """The state after the play. Raises `Refused`."""
    return state_after(adapter, before, adapter.play(before, play))


def state_after(adapter: Adapter[State], before: State, result: Result[State | AnyOf | None]) -> State:
    """The same, given what `play` returned."""
    returned = wait(result)
    if returned is before:
        raise Refused(SAME_STATE)
    if isinstance(returned, AnyOf):
        raise Unusable("`play` returned `AnyOf`, which only a model with `adopt` may")
    if returned is not None:
        return returned
    if adapter.pure:
        raise Unusable("`play` returned None, but with `pure` it must return a state")
    return before


def detours(adapter: Adapter[State]) -> list[str]:
    """The requests that `detour` answers for this adapter."""
    offers = {"undo": adapter.undo, "reload": adapter.reload, "copy": adapter.copy or adapter.pure}
    return [op for op, offered in offers.items() if offered]


def detour(adapter: Adapter[State], state: State, request: Mapping[str, Any], own: OwnPlays) -> State:
    """The state to go on with. Raises `Unsupported` only where the adapter skips the detour."""
    op = request["op"]
    callback = getattr(adapter, op)
    returned: State | None = wait(callback(state)) if callback else state
    if returned is None:
        if op == "undo":
            return state
        raise Unusable(f"`{op}` must return a state, and not None")
    if op != "copy":
        return returned
    kept, other = (state, returned) if request.get("keep") == "original" else (returned, state)
    with contextlib.suppress(Refused, Unsupported):
        for play in request.get("plays") or ():
            if adapter.plays and own.needs_a_list(play):
                own.note(collect(adapter.plays(other)))
            other = advance(adapter, other, own.find(play))
    return kept
