"""One side in a game that is only summed up.

A quick game's play costs only a few calls, so the usual answers of callbacks are taken without one.
"""

from typing import Any

from ._adapter import Adapter
from ._copies import detached
from ._hints import odds_beside, weights_beside
from ._own_plays import OwnPlays
from ._rules import Referee
from ._steps import state_after
from ._waiting import collect, wait

Seen = tuple[object, list[object], bool]
"""The view, the plays as they are written, and whether the game is over."""


class Stopped(Exception):
    """With the reason."""


class Differs(Exception):
    """Two values that should agree are not plainly equal."""


class QuickSide:
    def __init__(self, adapter: Adapter[Any], setup: object, always_lists: bool) -> None:
        self.own = OwnPlays(adapter)
        self.plays: list[object] = []
        self.has_weights = bool(adapter.weights or adapter.odds)
        self.reached: dict[object, list[int]] = {}
        """For each goal and rule, the indices of its plays."""
        self._adapter, self._always_lists = adapter, always_lists
        self._referee = Referee(adapter, shares=True) if adapter.rules else None
        self._has_more_to_ask = bool(adapter.broken or adapter.reached or adapter.rules)
        self._state = wait(adapter.start(setup))
        self._made = 0
        self._last: tuple[object, object, object] | None = None
        """The state before the last play, that play, and a copy of it as it was."""

    def look(self) -> Seen:
        adapter, state, own = self._adapter, self._state, self.own
        if adapter.drew:
            wait(adapter.drew(state))
        view = adapter.view(state)
        if type(view) is not dict:
            view = wait(view)
        # Only a list has the engine's own value for a play that is not text.
        if adapter.plays and (self._always_lists or not own.are_text):
            plays = adapter.plays(state)
            # A copy, since the other side may fill the same list.
            self.plays = plays = plays.copy() if type(plays) is list else collect(plays)
            own.note(plays)
        is_over: object = adapter.over(state) if adapter.over else not self.plays
        if type(is_over) is not bool:
            is_over = bool(wait(is_over))
        if self._has_more_to_ask:
            self._ask_more(view)
        return view, self.plays if own.are_text else own.written(self.plays), is_over

    def find(self, written: object) -> object:
        """The game's own value for a play."""
        if self.own.are_text:
            if type(written) is str:
                return written
            # A game whose plays were all text so far may not have been asked for its list.
            if self._adapter.plays:
                self.own.note(collect(self._adapter.plays(self._state)))
        return self.own.find(written)

    def play(self, play: object) -> None:
        before = self._state
        if self._has_more_to_ask:
            # The game may change the play that it is given.
            self._last, self._made = (before, play, detached(play)), self._made + 1
        returned = self._adapter.play(before, play)
        if returned is not None or self._adapter.pure:
            self._state = state_after(self._adapter, before, returned)

    def pass_over(self, written: object) -> None:
        """Makes a play that has passed its checks before."""
        if self._adapter.plays and not self.own.are_text:
            self.own.note(collect(self._adapter.plays(self._state)))
        self.play(self.find(written))
        self._last = None

    def weights(self) -> list[float] | None:
        adapter, state, plays = self._adapter, self._state, self.plays
        if adapter.weights and (weights := wait(adapter.weights(state, tuple(plays)))) is not None:
            return weights_beside(plays, weights)
        if adapter.odds and (odds := wait(adapter.odds(state))) is not None:
            return odds_beside(plays, odds)
        return None

    def _ask_more(self, view: object) -> None:
        adapter, referee = self._adapter, self._referee
        if adapter.broken and (broken := collect(adapter.broken(self._state))):
            raise Stopped(f"broken: {broken[0]}")
        if not self._last:
            if referee:
                referee.see(view)
            return
        before, play, as_made = self._last
        names: list[Any] = collect(adapter.reached(before, play, self._state)) if adapter.reached else []
        for ruling in referee.judge(as_made, view) if referee else ():
            if len(ruling) > 1:
                if why := ruling.get("failed") or ruling.get("error"):
                    raise Stopped(f"the rule `{ruling['name']}`: {why}")
                raise Differs
            names.append(ruling["name"])
        for name in names:
            self.reached.setdefault(name, []).append(self._made - 1)
