"""One game of RLCard in progress, and what RLCard promises of it."""

import random
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any

import numpy as np
from rlcard.utils import seeding

from .._adapter import Refused, Unsupported
from .._learning.chance import Chance
from .._learning.promises import Broken, is_finite_number
from .._learning.setups import count
from .._learning.snapshot import own_text, snapshot


class Game:
    def __init__(self, make: Callable[[int], Any], setup: object) -> None:
        seed = count(setup, "seed")
        self._onlookers, self._raw = bool(count(setup, "onlookers")), bool(count(setup, "raw"))
        self.chance = Chance()
        with self.chance.handed_out_by(seeding):
            self.env = make(seed)
        if earlier := count(setup, "earlier"):
            _play_at_random(self.env, earlier, random.Random(seed))
        self._look("reset", *self.env.reset())

    def play(self, play: str) -> None:
        if play not in self.actions:
            raise Refused("not among the legal actions")
        self.chance.mark()
        self._look("step", *self.env.step(self.actions[play], self._raw))

    def undo(self) -> None:
        try:
            returned = self.env.step_back()
        except NotImplementedError:
            raise Unsupported("the game has no `step_back`") from None
        # RLCard does not say that `step_back` rewinds chance, so that is done for it.
        self.chance.rewind()
        if self.broken.unless(returned, "`step_back` takes a step back", f"it returned {returned}"):
            self._look("step_back", *returned)

    def with_what_all_know(self, knows: Iterable[object]) -> list[object]:
        """`shown` depends on whose turn it is, and on whether the other seats look."""
        return [[snapshot(known), self.view["to_act"], self._onlookers, self._raw] for known in knows]

    def _look(self, call: str, state: Any, seat: int) -> None:
        env = self.env
        self.broken, self.over = Broken(), bool(env.is_over())
        self.actions: dict[str, Any] = {}
        self.shown: list[object] = [None] * env.num_players
        self.view: dict[str, Any] = {"to_act": snapshot(seat), "state": _seen(state)}
        if not self.broken.unless(seat in range(env.num_players), "the player to act is a seat", f"{seat}"):
            return
        self._check_returned(call, seat)
        self._show(seat, state, self.view["state"])
        if self.over:
            self._settle()
        else:
            self._list_actions(seat, state)
        # `Env.run` hands every seat its last state.
        if self._onlookers or self.over:
            self._show_the_others(seat)
        if self._onlookers:
            self.view["perfect_information"] = _perfect_information(env)

    def _check_returned(self, call: str, seat: int) -> None:
        current = self.env.get_player_id()
        self.broken.unless(
            seat == current, f"`{call}` returns the player to act", f"it returned {seat}, and not {current}"
        )
        returned, asked = self.view["state"], _seen(self.env.get_state(seat))
        keys = [key for key in returned if returned[key] != asked[key]]
        detail = "\n".join(f"{key}: {returned[key]}\n`get_state`: {asked[key]}" for key in keys[:1])
        self.broken.unless(not keys, f"`{call}` returns the state that `get_state` has", detail)

    def _show(self, seat: int, state: Any, seen: object) -> None:
        self.shown[seat] = seen
        if shapes := getattr(self.env, "state_shape", None):
            shape, declared = list(np.shape(state["obs"])), list(shapes[seat])
            fits = [size for size in shape if size != 1] == [size for size in declared if size != 1]
            self.broken.unless(fits, "`obs` has the declared shape", f"seat {seat}: {shape}, not {declared}")
        self.broken.unless(np.isfinite(state["obs"]).all(), "`obs` is finite", f"seat {seat}")

    def _show_the_others(self, to_act: int) -> None:
        for seat in range(self.env.num_players):
            if seat != to_act:
                state = self.env.get_state(seat)
                self._show(seat, state, _seen(state))
        self.view["states"] = self.shown
        if not self.over and all(seen == self.shown[to_act] for seen in self.shown):
            hands = _hands(self.env.game)
            self.broken.unless(
                all(hand == hands[0] for hand in hands),
                "`get_state` gives each seat its own state",
                f"the hands differ, but every seat gets the state of seat {to_act}",
            )

    def _settle(self) -> None:
        payoffs = self.env.get_payoffs()
        self.view["payoffs"] = snapshot(payoffs)
        sound = np.ndim(payoffs) == 1 and len(payoffs) == self.env.num_players
        sound = sound and all(map(is_finite_number, payoffs))
        self.broken.unless(sound, "each seat has one finite payoff", f"{self.view['payoffs']}")

    def _list_actions(self, seat: int, state: Any) -> None:
        ids = sorted(state["legal_actions"])
        outside = [it for it in ids if not 0 <= it < self.env.num_actions]
        if not self.broken.unless(not outside, "legal actions are below `num_actions`", f"{outside}"):
            return
        # A game of one's own need not have raw actions.
        self._raw = self._raw and "raw_legal_actions" in state
        if self._raw:
            for at, raw in enumerate(state["raw_legal_actions"]):
                self.actions.setdefault(f"{seat} {_words(raw, at)}", raw)
            self.actions = dict(sorted(self.actions.items(), key=lambda item: item[0]))
            return
        for action in ids:
            play = f"{seat} {_words(self.env._decode_action(action), action)}"
            self.actions[f"{play} {action}" if play in self.actions else play] = action


def _seen(state: Any) -> dict[str, Any]:
    """The four keys that RLCard documents. The order of the legal actions means nothing."""
    raw_obs, raw_actions = snapshot(state.get("raw_obs")), snapshot(state.get("raw_legal_actions", []))
    return {
        "raw_obs": _with_actions_sorted(raw_obs, raw_actions),
        "obs": snapshot(state["obs"]),
        "legal_actions": snapshot(sorted(state["legal_actions"])),
        "raw_legal_actions": sorted(raw_actions, key=repr),
    }


def _with_actions_sorted(table: Any, actions: object) -> Any:
    if not isinstance(table, dict):
        return table
    return {key: sorted(part, key=repr) if part == actions else part for key, part in table.items()}


def _perfect_information(env: Any) -> Any:
    try:
        table = snapshot(env.get_perfect_information())
    except NotImplementedError:
        return None
    return _with_actions_sorted(table, table.get("legal_actions") or [] if isinstance(table, dict) else [])


def _hands(game: Any) -> list[object]:
    """RLCard's games keep their players in the game or in its round."""
    players = getattr(game, "players", None) or getattr(getattr(game, "round", None), "players", ())
    return [snapshot(getattr(player, "hand", None)) for player in players]


def _words(action: object, number: int) -> str:
    if isinstance(action, int | np.integer) and not isinstance(action, Enum):
        return f"act {action}"
    return " ".join((own_text(action) or "").split()) or f"act {number}"


def _play_at_random(env: Any, plays: int, draw: random.Random) -> None:
    state, _ = env.reset()
    for _ in range(plays):
        if env.is_over() or not state["legal_actions"]:
            return
        state, _ = env.step(draw.choice(sorted(state["legal_actions"])))
