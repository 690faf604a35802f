"""Answers the requests of one process, one at a time."""

import os
from collections.abc import Callable
from typing import Any, Generic

from ._adapter import Adapter, Impossible, Refused, State, Unsupported, Unusable
from ._dialogue import close_dialogues
from ._dice import forget_saves
from ._follow import following
from ._hints import by_seat, class_name, draws, odds_beside, seat, setups, weights_beside
from ._own_plays import OwnPlays
from ._playout import play_out
from ._steps import advance, detour, detours
from ._waiting import collect, wait
from ._wire import Writer, read

PROTOCOL = 1
OMISSIBLE = ("illegal", "weights", "position", "inspect", "knows", "shown")


class Session(Generic[State]):
    def __init__(self, adapter: Adapter[State], cover: Callable[[], dict[str, object]] | None = None) -> None:
        self._adapter = adapter
        self._cover = cover
        self._state: State | None = None
        self._writer = Writer()
        self._own = OwnPlays(adapter)
        self._omit: frozenset[str] = frozenset()

    def answer(self, line: str | bytes) -> bytes:
        """Whatever goes wrong becomes the reply."""
        try:
            request = read(line)
            if (engine := request.get("engine")) is None or request["op"] not in ("start", "play"):
                return self._dispatch(request)
            with following(engine):
                return self._dispatch(request)
        except Impossible as why:
            reply = {"impossible": str(why)}
        except Unsupported as why:
            reply = {"unsupported": str(why)}
        except Unusable as why:
            reply = {"unusable": str(why)}
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            reply = {"crash": _trace(error)}
        self._state = None
        return self._writer.write(reply)

    def _dispatch(self, request: dict[str, Any]) -> bytes:
        adapter, op, write = self._adapter, request["op"], self._writer.write
        if op == "play":
            return write(self._play(request["play"]))
        if op == "start":
            close_dialogues()
            forget_saves()
            self._writer.new_game()
            self._own, self._omit = OwnPlays(adapter), frozenset(request.get("omit") or ())
            state = wait(adapter.start(request["setup"]))
            return write(self._enter(state, self._drew(state)))
        if op == "playout" and op not in adapter.ops:
            close_dialogues()
            self._state = None
            return write(play_out(adapter, request, _trace))
        if op == "hello":
            return write(self._hello(), "handshake")
        if op == "cover" and self._cover:
            return write(self._cover(), op)
        if op == "generate" and adapter.generate:
            return write({"setup": wait(adapter.generate(request["seed"]))}, op)
        if op == "describe" and adapter.describe:
            return write(wait(adapter.describe(request["play"])), op)
        if op == "simpler" and adapter.simpler:
            return write({"setups": setups(wait(adapter.simpler(request["setup"])))}, op)
        if op == "classify" and adapter.classify:
            return write({"class": class_name(wait(adapter.classify(request["failure"])))}, op)
        if op in detours(adapter):
            return write(self._detour(request))
        if op not in adapter.ops:
            raise ValueError(f"this program does not answer `{op}`")
        return write(wait(adapter.ops[op](request, self._state)), op)

    def _hello(self) -> dict[str, object]:
        adapter = self._adapter
        if adapter.invent and not adapter.position:
            raise Unusable("`invent` needs `position`, which gives the positions to edit")
        if adapter.weights and not adapter.plays:
            raise Unusable("`weights` needs `plays`, which lists the plays to weigh")
        if adapter.odds and not adapter.plays:
            raise Unusable("`odds` needs `plays`, which lists the outcomes")
        can = [op for op in ("describe", "simpler", "classify") if getattr(adapter, op)] + detours(adapter)
        can += ["cover"] if self._cover else []
        return {
            "protocol": PROTOCOL,
            "game": adapter.game,
            **({"name": adapter.name} if adapter.name else {}),
            "refuses_illegal": adapter.refuses_illegal,
            "supports": adapter.supports,
            "generate": adapter.generate is not None,
            "all_plays": bool(adapter.plays and adapter.all_plays) and not callable(adapter.all_plays),
            **({"omits": True} if any(getattr(adapter, key) for key in OMISSIBLE) else {}),
            **({} if "playout" in adapter.ops else {"playouts": True}),
            "strict": adapter.strict,
            **({"partial": True} if adapter.partial else {}),
            **({"guesses_over": True} if adapter.plays and not adapter.over else {}),
            **({} if adapter.tolerance is None else {"tolerance": adapter.tolerance}),
            "any_order": adapter.any_order,
            "goals": adapter.goals,
            **({"invent": True} if adapter.invent else {}),
            **({"can": can} if can else {}),
            **({} if adapter.undo_rewinds_chance else {"undo_rewinds_chance": False}),
            **({"follows_chance": True} if adapter.follows_chance else {}),
            **({"must_end": True} if adapter.must_end else {}),
            **adapter.handshake,
        }

    def _play(self, play: object) -> dict[str, object]:
        adapter, before = self._adapter, self._state
        if before is None:
            raise ValueError("`play` came with no game in progress")
        try:
            play = self._own.find(play)
            after = advance(adapter, before, play)
        except Refused as why:
            # The view is taken afresh, so that misplay sees what a refusal changed.
            drew = self._drew(before)
            # A pure state may hold the draws that led to it. Only those are there when it is asked again.
            held = len(self._drew(before)) if adapter.pure else 0
            return {"refused": str(why), **self._enter(before, drew[held:])}
        reply = self._enter(after, self._drew(after))
        if adapter.reached:
            reply["reached"] = collect(adapter.reached(before, play, after))
        return reply

    def _detour(self, request: dict[str, Any]) -> dict[str, object]:
        if self._state is None:
            raise ValueError(f"`{request['op']}` came with no game in progress")
        try:
            kept = detour(self._adapter, self._state, request, self._own)
        except Unsupported as why:
            return {"unsupported": str(why)}
        # The record may hold old draws that came back, or those of a copy that shares it.
        self._drew(kept)
        return self._enter(kept, [])

    def _drew(self, state: State) -> list[object]:
        """Call it before `_enter`, so that a view of the whole state never holds the record."""
        return draws(wait(self._adapter.drew(state))) if self._adapter.drew else []

    def _enter(self, state: State, drew: list[object]) -> dict[str, object]:
        adapter, omit, self._state = self._adapter, self._omit, state
        reply = {"view": wait(adapter.view(state))}
        plays: list[object] = []
        illegal: list[object] | None = None
        if drew:
            reply["drew"] = drew
        if adapter.plays:
            plays = collect(adapter.plays(state))
            reply["over"] = not plays
            if adapter.weights and plays and "weights" not in omit:
                # A tuple, so that the callback cannot reorder what its weights stand beside.
                weights = wait(adapter.weights(state, tuple(plays)))
                if weights is not None:
                    reply["weights"] = weights_beside(plays, weights)
            if adapter.odds and plays and (odds := wait(adapter.odds(state))) is not None:
                reply["odds"] = odds_beside(plays, odds)
        if adapter.over:
            reply["over"] = bool(wait(adapter.over(state)))
        if callable(adapter.all_plays):
            reply["all_plays"] = bool(wait(adapter.all_plays(state)))
        self._own.note(plays)
        # The engine gets its own value for a play that is not text only if one of the two lists has it.
        if adapter.illegal and not ("illegal" in omit and self._own.are_text()):
            illegal = collect(adapter.illegal(state))
            self._own.note(plays + illegal)
        if adapter.plays:
            reply["plays"] = self._own.written(plays)
        if illegal is not None:
            reply["illegal"] = self._own.written(illegal)
        if adapter.broken:
            reply["broken"] = collect(adapter.broken(state))
        position = wait(adapter.position(state)) if adapter.position and "position" not in omit else None
        if position is not None:
            reply["position"] = position
        if adapter.inspect and "inspect" not in omit:
            reply["inspect"] = wait(adapter.inspect(state))
        if adapter.knows and "knows" not in omit:
            reply["knows"] = by_seat("knows", wait(adapter.knows(state)))
        if adapter.shown and "shown" not in omit:
            reply["shown"] = by_seat("shown", wait(adapter.shown(state)))
        if adapter.to_act and (to_act := wait(adapter.to_act(state))) is not None:
            reply["to_act"] = seat(to_act)
        return reply


def _trace(error: BaseException) -> str:
    """The traceback without the library's frames on the way to the engine, which only bury the engine's."""
    import traceback  # Slow to import, and most runs meet no crash.

    trace = traceback.TracebackException.from_exception(error)
    plumbing = (os.path.dirname(__file__), os.path.join(os.path.dirname(traceback.__file__), "asyncio"))
    trace.stack[:-1] = [it for it in trace.stack[:-1] if os.path.dirname(it.filename) not in plumbing]
    return "".join(trace.format())
