"""Answers the requests for one side, one at a time."""

from collections.abc import Callable, Mapping
from typing import Any, Generic

from ._adapter import Adapter, Impossible, Refused, Result, State, Symmetry, Unmodelled, Unsupported, Unusable
from ._copies import detached
from ._dialogue import close_dialogues
from ._dice import forget_saves
from ._follow import following
from ._handshake import handshake
from ._hints import by_seat, class_name, draws, odds_beside, seat, setups, weights_beside
from ._own_plays import OwnPlays
from ._rules import Referee
from ._simplified import SimplifiedModel
from ._sources import loaded_files
from ._steps import advance, detour, detours
from ._symmetry import image
from ._trace import trace_of
from ._waiting import collect, wait
from ._wire import Writer

Reply = dict[str, Any]


class Session(Generic[State]):
    def __init__(self, adapter: Adapter[State], cover: Callable[[], dict[str, object]] | None = None) -> None:
        self.adapter = adapter
        self.model: Adapter[Any] | None = None
        """The model that the same program serves."""
        self.plays: list[object] = []
        """The legal plays of the last state, as the adapter listed them."""
        self._cover = cover
        self._state: State | None = None
        self._writer = Writer()
        self.own = OwnPlays(adapter)
        self._without: frozenset[str] = frozenset()
        self._referee = Referee(adapter) if adapter.rules else None
        self._symmetry: Symmetry | None = None
        self.accepted: list[object] | None = None
        """The plays of this game that are not text, for a simplified model in the same program."""
        self.simplified = SimplifiedModel(adapter, self._writer) if adapter.adopt else None

    def answer(self, request: dict[str, Any], then: Callable[[Reply], None] | None = None) -> bytes:
        """Whatever goes wrong becomes the reply. `then` sees each state, and may add to it."""
        try:
            if (engine := request.get("engine")) is None or request["op"] not in ("start", "adopt", "play"):
                return self._dispatch(request, then)
            with following(engine):
                return self._dispatch(request, then)
        except Impossible as why:
            reply = {"impossible": str(why)}
        except Unsupported as why:
            reply = {"unsupported": str(why)}
        except Unusable as why:
            reply = {"unusable": str(why)}
        except Unmodelled:
            reply = {"unusable": "only a rule, a symmetry or a model with `adopt` may raise `Unmodelled`"}
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            reply = {"crash": trace_of(error)}
        self._state = None
        return self._writer.write(reply)

    def _dispatch(self, request: dict[str, Any], then: Callable[[Reply], None] | None) -> bytes:
        op = request["op"]
        if op == "start":
            self.end_game()
            self._writer.new_game()
        if self.simplified and op in ("start", "adopt", "play"):
            return self.simplified.answer(request)
        if op == "play":
            reply = self._play(request)
        elif op == "start":
            reply = self._start(request)
        elif op in detours(self.adapter):
            reply = self._detour(request)
        else:
            return self._aside(op, request)
        if then and "view" in reply:
            then(reply)
        return self._writer.write(reply)

    def _aside(self, op: str, request: dict[str, Any]) -> bytes:
        """A request that is no step of a game."""
        adapter, write = self.adapter, self._writer.write
        if op == "hello":
            within = {"model": handshake(self.model, can_cover=False)} if self.model else {}
            return write(handshake(adapter, can_cover=bool(self._cover)) | within, "handshake")
        if op == "cover" and self._cover:
            return write(self._cover(), op)
        if op == "sources":
            return write({"files": loaded_files()}, op)
        if op == "generate" and adapter.generate:
            return write({"setup": wait(adapter.generate(request["seed"]))}, op)
        if op == "describe" and adapter.describe:
            return write(wait(adapter.describe(request["play"])), op)
        if op == "simpler" and adapter.simpler:
            return write({"setups": setups(wait(adapter.simpler(request["setup"])))}, op)
        if op == "classify" and adapter.classify:
            return write({"class": class_name(wait(adapter.classify(request["failure"])))}, op)
        if op == "picture" and adapter.picture:
            return write(self._picture(adapter.picture), op)
        if op not in adapter.ops:
            raise ValueError(f"this program does not answer `{op}`")
        return write(wait(adapter.ops[op](request, self._state)), op)

    def _picture(self, draw: Callable[[State], Result[str | None]]) -> Reply:
        """An error is no crash, since the game must go on."""
        try:
            picture: object = None if self._state is None else wait(draw(self._state))
        except Exception as error:
            return {"error": trace_of(error)}
        if picture is None or isinstance(picture, str):
            return {"picture": picture}
        return {"error": f"`picture` must return text, and returned a {type(picture).__name__}"}

    def end_game(self) -> None:
        close_dialogues()
        forget_saves()
        self._state = None

    def _start(self, request: dict[str, Any]) -> Reply:
        self.own, self._without = OwnPlays(self.adapter), frozenset(request.get("without") or ())
        if self.accepted:
            self.accepted.clear()
        number = request.get("symmetry")
        self._symmetry = None if number is None else self.adapter.symmetries[number]
        # The game may change the setup that it is given.
        origin = {"setup": self._symmetry and detached(request["setup"])}
        state = wait(self.adapter.start(request["setup"]))
        return self._enter(state, self._drew(state), origin)

    def _play(self, request: dict[str, Any]) -> Reply:
        adapter, before = self.adapter, self._state
        if before is None:
            raise ValueError("`play` came with no game in progress")
        try:
            play = self.plays[request["chosen"]] if "chosen" in request else self.own.find(request["play"])
            # The game may change the play that it is given.
            made = detached(play) if self._symmetry or self._referee or self.accepted is not None else play
            after = advance(adapter, before, play)
        except Refused as why:
            # The view is taken afresh, so that misplay sees what a refusal changed.
            drew = self._drew(before)
            # A pure state may hold the draws that led to it. Only those are there when it is asked again.
            held = len(self._drew(before)) if adapter.pure else 0
            return {"refused": str(why), **self._enter(before, drew[held:], {})}
        if self.accepted is not None and type(made) is not str:
            self.accepted.append(made)
        reply = self._enter(after, self._drew(after), {"play": made})
        if adapter.reached:
            reply["reached"] = collect(adapter.reached(before, play, after))
        return reply

    def _detour(self, request: dict[str, Any]) -> Reply:
        if self._state is None:
            raise ValueError(f"`{request['op']}` came with no game in progress")
        try:
            kept = detour(self.adapter, self._state, request, self.own)
        except Unsupported as why:
            return {"unsupported": str(why)}
        # The record may hold old draws that came back, or those of a copy that shares it.
        self._drew(kept)
        return self._enter(kept, [], {})

    def _drew(self, state: State) -> list[object]:
        """Call it before `_enter`, so that a view of the whole state never holds the record."""
        return draws(wait(self.adapter.drew(state))) if self.adapter.drew else []

    def _enter(self, state: State, drew: list[object], origin: Mapping[str, object]) -> Reply:
        """`origin` has the `setup` or the accepted `play` that led here, if either did."""
        adapter, without, self._state = self.adapter, self._without, state
        reply: Reply = {"view": wait(adapter.view(state))}
        plays: list[object] = []
        illegal: list[object] | None = None
        if drew:
            reply["drew"] = drew
        if adapter.plays:
            plays = collect(adapter.plays(state))
            reply["over"] = not plays
            if adapter.weights and plays and "weights" not in without:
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
        self.plays = plays
        self.own.note(plays)
        # The engine gets its own value for a play that is not text only if one of the two lists has it.
        if adapter.illegal and not ("illegal" in without and self.own.are_text):
            illegal = collect(adapter.illegal(state))
            self.own.note(plays + illegal)
        if adapter.plays:
            reply["plays"] = self.own.written(plays)
        if illegal is not None:
            reply["illegal"] = self.own.written(illegal)
        if adapter.broken:
            reply["broken"] = collect(adapter.broken(state))
        position = wait(adapter.position(state)) if adapter.position and "position" not in without else None
        if position is not None:
            reply["position"] = position
        if adapter.inspect and "inspect" not in without:
            reply["inspect"] = wait(adapter.inspect(state))
        if adapter.knows and "knows" not in without:
            reply["knows"] = by_seat("knows", wait(adapter.knows(state)))
        if adapter.shown and "shown" not in without:
            reply["shown"] = by_seat("shown", wait(adapter.shown(state)))
        if adapter.to_act and (to_act := wait(adapter.to_act(state))) is not None:
            reply["to_act"] = seat(to_act)
        if self._referee and "play" in origin:
            reply["applied"] = self._referee.judge(origin["play"], reply["view"])
        elif self._referee:
            self._referee.see(reply["view"])
        if self._symmetry and origin:
            reply["image"] = image(self._symmetry, origin, reply["view"], plays)
        return reply
