"""The adapter of a PettingZoo environment. It imports PettingZoo and numpy only when it is called."""

import random
from collections.abc import Callable, Iterable
from typing import Any

from .._adapter import Adapter
from .._command import BadInput


def adapter(
    make_env: Callable[[], Any], *, knows: Callable[[Any], Iterable[object]] | None = None
) -> Adapter[Any]:
    """The adapter of the AEC or Parallel environment that `make_env()` returns.

    `knows(env)` lists by seat what the rules let it know now. With it, observations are searched for secrets.
    """
    from gymnasium.utils import EzPickle
    from pettingzoo import AECEnv, ParallelEnv

    from ._aec import AecGame
    from ._game import Game
    from ._parallel import ParallelGame

    if isinstance(make_env, AECEnv | ParallelEnv):
        raise BadInput("`adapter` takes a function that makes the environment, and not the environment")
    env = make_env()
    if not isinstance(env, AECEnv | ParallelEnv):
        raise BadInput(f"the environment is of type {type(env).__name__}, and not an AECEnv or a ParallelEnv")
    kind = AecGame if isinstance(env, AECEnv) else ParallelGame
    metadata = getattr(env, "metadata", {})
    name = metadata.get("name", type(env.unwrapped).__name__)

    secrets: Callable[[Any], list[object]] | None = None
    if knows:
        secrets = lambda game: game.with_what_all_know(knows(game.env))  # noqa: E731
    elif kind is AecGame and metadata.get("is_parallelizable"):
        secrets = AecGame.known_in_a_cycle

    return Adapter(
        game=name,
        name=f"PettingZoo {name}",
        refuses_illegal=False,
        generate=_setup,
        # One environment plays every game, as in training, so that what `reset` forgets to clear shows.
        start=lambda setup: kind(env, setup),
        play=kind.play,
        view=lambda game: game.view,
        plays=lambda game: list(game.actions),
        all_plays=True,
        weights=Game.weights,
        over=lambda game: not game.env.agents,
        broken=lambda game: game.broken,
        drew=lambda game: game.chance.take(),
        reload=Game.unpickled if isinstance(env.unwrapped, EzPickle) else None,
        knows=secrets,
        shown=secrets and Game.shown,
        handshake={"tries": ["reload"] if knows else ["reload", "knows"]},
    )


def _setup(seed: int) -> dict[str, object]:
    """Only some cases have onlookers: they are slow, and a fault that they meet would end every case."""
    return {"seed": seed, "onlookers": True} if random.Random(seed).random() < 0.25 else {"seed": seed}
