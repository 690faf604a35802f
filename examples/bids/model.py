"""The rules a second time, with no generator: each outcome comes from the engine."""

from typing import Any

from misplay import Adapter, Refused, follow, serve

State = dict[str, Any]


def start(_setup: object) -> State:
    deck = follow.shuffle("deal", range(1, 9))
    hands, prize = [sorted(deck[:3]), sorted(deck[3:6])], follow.pick("prize", range(1, 7))
    return {"hands": hands, "prize": prize, "sealed": [None, None], "opened": [], "scores": [0, 0]}


def over(state: State) -> bool:
    return bool(max(state["scores"]) >= 8 or state["hands"] == [[], []])


def plays(state: State) -> list[str]:
    if over(state):
        return []
    seats = [seat for seat in (0, 1) if state["sealed"][seat] is None]
    bids = [f"{seat} bid {card}" for seat in seats for card in state["hands"][seat]]
    return bids + [f"{seat} pass" for seat in seats]


def play(state: State, text: str) -> None:
    # Right for a model, whose list is its rule. An engine must be left to refuse by itself.
    if text not in plays(state):
        raise Refused("not a legal play")
    bids = state["sealed"]
    bids[int(text[0])] = 0 if text.endswith("pass") else int(text[-1])
    if None in bids:
        return
    state.update(opened=bids, sealed=[None, None])
    if bids != [0, 0]:
        state["hands"] = [sorted(set(hand) - set(bids)) for hand in state["hands"]]
        state["scores"][bids.index(max(bids))] += state["prize"]
        state["prize"] = follow.pick("prize", range(1, 7))


serve(
    Adapter(
        game="bids",
        start=start,
        play=play,
        view=dict,
        plays=plays,
        over=over,
        all_plays=True,
        follows_chance=True,
    )
)
