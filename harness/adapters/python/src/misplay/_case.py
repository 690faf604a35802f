"""Plays a whole case for one request, and sends the replies that its steps would get one by one."""

import math
import time
from collections.abc import Callable
from typing import Any

from ._policy import Chooser, Weights
from ._session import Reply, Session


def play_case(session: Session[Any], case: dict[str, Any], send: Callable[[bytes], None]) -> None:
    steps, policy = iter(case.get("steps") or ()), case.get("policy") or {}
    chooser, left = Chooser(Weights(session.adapter, policy), policy), policy.get("most", 0)
    room, interval = case.get("room", math.inf), case.get("interval", 0)
    request: dict[str, Any] | None = case | {"op": "start"}
    is_illegal = False

    def plan(state: Reply) -> None:
        nonlocal request, left
        if state.get("broken") or ("refused" in state) != is_illegal or room <= 0:
            return
        request = next(steps, None)
        if request is None and left > 0 and session.plays and not state["over"]:
            own, left = state.get("weights") or state.get("odds"), left - 1
            state["next"] = chooser.choose(state["plays"], own, session.own.are_text)
            request = {"op": "play", "chosen": state["next"]}

    lines, due = list[bytes](), time.monotonic() + interval
    while request:
        is_illegal = request.get("illegal", False)
        asked, request = request, None
        lines.append(session.answer(asked, plan))
        room -= len(lines[-1])
        if request and time.monotonic() >= due:
            send(b"\n".join(lines))
            lines, due = [], time.monotonic() + interval
    send(b"\n".join([*lines, b'{"end":true}']))
