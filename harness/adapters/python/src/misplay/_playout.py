"""Plays a whole game for one request, and sums up its states in a digest."""

import json
from bisect import bisect
from collections.abc import Callable, Mapping, Set
from itertools import accumulate
from typing import Any
from zlib import crc32

from ._adapter import Adapter, State, Unsupported
from ._hints import odds_beside, weights_beside
from ._own_plays import OwnPlays
from ._steps import advance
from ._values import unwrap
from ._waiting import collect, wait

MULTIPLIER, MODULUS = 48271, 2**31 - 1


def play_out(
    adapter: Adapter[State], request: Mapping[str, Any], trace: Callable[[BaseException], str]
) -> dict[str, object]:
    """Follows the request's `plays`, or else chooses by its `dice`."""
    own, made = OwnPlays(adapter), list[object]()
    try:
        state = wait(adapter.start(request["setup"]))
    except Unsupported:
        raise
    except Exception as error:
        return {"plays": made, "stopped": trace(error)}
    try:
        reply = _run(adapter, state, request, own, made)
    except Exception as error:
        reply = {"stopped": trace(error)}
    own.note(made)
    return reply | {"plays": own.written(made)}


def _run(
    adapter: Adapter[State], state: State, request: Mapping[str, Any], own: OwnPlays, made: list[object]
) -> dict[str, object]:
    script, dice = request.get("plays"), request.get("dice", 1)
    most = request["most"] if script is None else len(script)
    compares = request.get("digest")
    # Only a list has the engine's own value for a play that is not text.
    if script and adapter.plays:
        own.note(collect(adapter.plays(state)))
    needs_own = script is not None and any(map(own.needs_a_list, script))
    list_plays = adapter.plays if script is None or compares == "plays" or needs_own else None
    is_weighted, digest = adapter.weights or adapter.odds, 0
    while True:
        if adapter.drew:
            wait(adapter.drew(state))
        view = wait(adapter.view(state))
        plays = collect(list_plays(state)) if list_plays else []
        is_over = bool(wait(adapter.over(state))) if adapter.over else not plays
        if adapter.broken and (broken := collect(adapter.broken(state))):
            return {"stopped": f"broken: {broken[0]}"}
        if compares:
            digest = crc32(
                _tidily(view, plays, is_over) if compares == "plays" else _tidily(view, [], False), digest
            )
        if script is None and not plays and not is_over:
            return {"stopped": "stuck"}
        if len(made) == most or (script is None and is_over):
            return {"digest": digest}
        if script is None:
            dice = dice * MULTIPLIER % MODULUS
            share = dice / MODULUS
            play = plays[_weighted(adapter, state, plays, share) if is_weighted else int(share * len(plays))]
        elif needs_own:
            own.note(plays)
            play = own.find(script[len(made)])
        else:
            play = script[len(made)]
        made.append(play)
        state = advance(adapter, state, play)


def _weighted(adapter: Adapter[State], state: State, plays: list[object], share: float) -> int:
    sums = []
    if adapter.weights and (weights := wait(adapter.weights(state, tuple(plays)))) is not None:
        sums = list(accumulate(weights_beside(plays, weights)))
    elif adapter.odds and (odds := wait(adapter.odds(state))) is not None:
        sums = list(accumulate(odds_beside(plays, odds)))
    return bisect(sums, share * sums[-1]) if sums and sums[-1] > 0 else int(share * len(plays))


def _tidily(view: object, plays: list[object], is_over: bool) -> bytes:
    texts = sorted(play if type(play) is str else _encode(play) for play in plays)
    try:
        return _encode((view, texts, is_over)).encode()
    except TypeError:
        # Keys that `json` cannot take or sort.
        return ascii((view, texts, is_over)).encode()


def _simpler(value: object) -> object:
    if (simpler := unwrap(value)) is not value:
        return simpler
    return sorted(map(_encode, value)) if isinstance(value, Set) else repr(value)


_encode: Callable[[object], str] = json.JSONEncoder(sort_keys=True, default=_simpler).encode
