"""Builds the adapter from what the game's type says that it offers."""

import functools
import math
import random
from collections.abc import Callable
from typing import Any

import numpy
import pyspiel

from .._adapter import Adapter, Failure, Unsupported
from . import _detours, _promises, _secrets
from ._errors import with_plain_errors
from ._loading import check_servable, is_registered, load, reseeded
from ._node import CHANCE, MEAN_FIELD, SIMULTANEOUS, TENSORS, TERMINAL, senses_of
from ._table import Record, Table

_Type = pyspiel.GameType
_PLAYERS = {CHANCE: "chance", SIMULTANEOUS: "simultaneous", MEAN_FIELD: "mean field", TERMINAL: "terminal"}
_SEEDS = 2**31


class _Openings:
    """A setup has only the keys that the game has a use for, and each may be left out."""

    def __init__(self, game: pyspiel.Game) -> None:
        kind = game.get_type()
        self.game, self.senses = game, senses_of(game)
        self.samples = kind.chance_mode == _Type.ChanceMode.SAMPLED_STOCHASTIC
        self.populations = game.num_players() if kind.dynamics == _Type.Dynamics.MEAN_FIELD else 1
        self.has_secrets = kind.information == _Type.Information.IMPERFECT_INFORMATION and bool(self.senses)
        self.observes = any(sense.startswith("observation") for sense in self.senses)
        self.recalls = any(sense.startswith("information_state") for sense in self.senses)
        self.has_two_ways_to_know = self.has_secrets and self.observes and self.recalls
        # Without secrets it is only a clone, and in a game that samples it would draw from the generator.
        self.lacks = set() if self.has_secrets and not self.samples else {"resample_from_infostate"}
        self.varies = self.samples or self.populations > 1 or self.has_two_ways_to_know

    @functools.cached_property
    def tensor_sizes(self) -> dict[str, int]:
        return {sense: getattr(self.game, f"{sense}_size")() for sense in self.senses if sense in TENSORS}

    def generate(self, seed: int) -> dict[str, object]:
        setup: dict[str, object] = {}
        if self.samples:
            setup["seed"] = seed % _SEEDS
        if self.populations > 1:
            setup["population"] = seed % self.populations
        if self.has_two_ways_to_know and seed // self.populations % 2:
            setup["knows"] = "observations"
        return setup

    def start(self, setup: Any) -> Table:
        game = self.game
        if self.samples:
            # OpenSpiel's games take a seed below 1 to mean the clock, or a fixed one.
            seed = max(setup.get("seed", 1), 1)
            random.seed(seed)
            numpy.random.seed(seed)
            game = reseeded(game, seed)
        if self.populations == 1:
            state = game.new_initial_state()
        elif (population := setup.get("population", 0)) in range(self.populations):
            state = game.new_initial_state_for_population(population)
        else:
            raise Unsupported(f"the game has {self.populations} populations")
        knows_observations = not self.recalls or (self.observes and setup.get("knows") == "observations")
        record = Record(rewards=(0.0,) * game.num_players())
        return Table(game, state, self.senses, self.tensor_sizes, self.lacks, knows_observations, record)


def connect(given: object) -> Adapter[Table]:
    game = load(given) if isinstance(given, str) else given
    if not isinstance(game, pyspiel.Game):
        raise ValueError(f"expected a pyspiel.Game or its string, and got {type(given).__name__}")
    check_servable(game)
    openings = _Openings(game)
    callbacks: dict[str, Callable[..., Any]] = {
        "start": openings.start,
        "play": Table.play,
        "view": _view,
        "plays": lambda table: list(table.plays),
        "over": lambda table: table.node.is_over,
        "odds": Table.odds,
        "broken": _promises.broken,
        "classify": _class_of,
        **_detours_of(game, openings.samples),
    }
    if openings.varies:
        callbacks["generate"] = openings.generate
    if openings.has_secrets:
        callbacks |= {"knows": _secrets.knows, "shown": _secrets.shown}
    plain: dict[str, Any] = {name: with_plain_errors(callback) for name, callback in callbacks.items()}
    plain["handshake"] = {"tries": ["undo", "reload", "copy", "knows"]}
    # `apply_action` trusts its caller, and the checked form of it only reads `legal_actions`.
    return Adapter(game=game.get_type().short_name, all_plays=True, refuses_illegal=False, **plain)


def _detours_of(game: pyspiel.Game, samples: bool) -> dict[str, Callable[[Table], Table]]:
    can_be_loaded = is_registered(game)
    if samples:
        # Its states all draw from the game's one generator, which no clone or undo rewinds.
        return {"reload": _detours.reload_if_offered} if can_be_loaded else {}
    detours = {"undo": _detours.undo, "copy": _detours.copy}
    if game.get_type().dynamics == _Type.Dynamics.MEAN_FIELD:
        return detours | ({"reload": _detours.reload_if_offered} if can_be_loaded else {})
    return detours | {"reload": _detours.reload_game_and_state if can_be_loaded else _detours.reload_state}


def _class_of(failure: Failure) -> str | None:
    if failure["kind"] == "invariant":
        return failure["summary"].rpartition(": ")[2]
    # The view's keys all show one state, so where they differ does not tell a method's faults apart.
    return failure["kind"] if failure["kind"] in ("undo", "round-trip", "copy") else None


def _view(table: Table) -> dict[str, object]:
    node, state = table.node, table.state
    return {
        "state": str(state),
        "player": _PLAYERS.get(node.player, node.player),
        "history": " ".join(map(str, state.history())),
        "move_number": state.move_number(),
        "sealed": [action for _, action in table.record.sealed],
        "returns": _as_json(node.returns),
        "rewards": _as_json(node.rewards),
        "seats": [node.sensed_by(seat) for seat in node.seats],
    }


def _as_json(numbers: list[float]) -> list[object]:
    return [number if math.isfinite(number) else str(number) for number in numbers]
