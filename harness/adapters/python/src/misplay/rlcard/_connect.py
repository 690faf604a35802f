"""The adapter of an RLCard game. It imports RLCard and numpy only when it is called."""

import random
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .._adapter import Adapter


def adapter(
    game: str | Callable[[dict[str, Any]], Any],
    config: Mapping[str, object] | None = None,
    *,
    knows: Callable[[Any], Iterable[object]] | None = None,
) -> Adapter[Any]:
    """The adapter of a registered game's name, or of an `Env` class, with this `config`.

    `knows(env)` lists by seat what the rules let it know now. With it, states are searched for secrets.
    """
    from ._game import Game
    from ._names import maker

    make = maker(game, config or {})
    env = make(0)
    name = game if isinstance(game, str) else getattr(env, "name", type(env).__name__)
    return Adapter(
        game=name,
        name=f"RLCard {name}",
        refuses_illegal=False,
        generate=_setup,
        start=lambda setup: Game(make, setup),
        play=Game.play,
        view=lambda game: game.view,
        plays=lambda game: list(game.actions),
        all_plays=True,
        over=lambda game: game.over,
        broken=lambda game: game.broken,
        drew=lambda game: game.chance.take(),
        undo=Game.undo if _steps_back(env) else None,
        handshake={"tries": ["undo"]},
        knows=knows and (lambda game: game.with_what_all_know(knows(game.env))),
        shown=knows and (lambda game: game.shown),
    )


def _setup(seed: int) -> dict[str, object]:
    """Each way to use a game gets only some cases, so that a fault in one of them does not end them all."""
    draw = random.Random(seed)
    ways = {"onlookers": True, "raw": True, "earlier": draw.randint(1, 40)}
    return {"seed": seed} | {key: value for key, value in ways.items() if draw.random() < 0.25}


def _steps_back(env: Any) -> bool:
    from rlcard.envs import Env

    is_written = hasattr(env.game, "step_back") or type(env).step_back is not Env.step_back
    return bool(env.allow_step_back) and is_written
