"""The reply to `hello`."""

from typing import Any

from ._adapter import Adapter, Unusable
from ._rules import named_rules
from ._steps import detours

PROTOCOL = 1
_OPTIONAL_REQUESTS = ("describe", "simpler", "classify", "picture")
_OF_WHOLE_SIDES = ("rules", "symmetries", "knows", "odds", "weights", "position", "must_end")


def handshake(adapter: Adapter[Any], can_cover: bool) -> dict[str, object]:
    if adapter.invent and not adapter.position:
        raise Unusable("`invent` needs `position`, which gives the positions to edit")
    if adapter.whole_position and not adapter.position:
        raise Unusable("`whole_position` needs `position`, which gives the positions to start from")
    if adapter.weights and not adapter.plays:
        raise Unusable("`weights` needs `plays`, which lists the plays to weigh")
    if adapter.odds and not adapter.plays:
        raise Unusable("`odds` needs `plays`, which lists the outcomes")
    if not adapter.adopt and not adapter.has_a_start():
        raise Unusable("`start` is missing; only a model with `adopt` may leave it out")
    if adapter.adopt and (unread := next((it for it in _OF_WHOLE_SIDES if getattr(adapter, it)), None)):
        raise Unusable(f"a model with `adopt` takes no `{unread}`; give that to the engine's adapter")
    can = [op for op in _OPTIONAL_REQUESTS if getattr(adapter, op)] + detours(adapter)
    can += ["cover"] if can_cover else []
    symmetries = [it.name or str(number) for number, it in enumerate(adapter.symmetries, 1)]
    return {
        "protocol": PROTOCOL,
        "game": adapter.game,
        **({"name": adapter.name} if adapter.name else {}),
        "refuses_illegal": adapter.refuses_illegal,
        "supports": adapter.supports,
        "generate": adapter.generate is not None,
        "all_plays": bool(adapter.plays and adapter.all_plays) and not callable(adapter.all_plays),
        "cases": True,
        "summaries": True,
        "sources": True,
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
        **({"whole_position": True} if adapter.whole_position else {}),
        **({"rules": list(named_rules(adapter))} if adapter.rules else {}),
        **({"symmetries": symmetries} if symmetries else {}),
        **({"adopts": True} if adapter.adopt else {}),
        **adapter.handshake,
    }
