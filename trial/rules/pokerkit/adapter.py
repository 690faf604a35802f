"""A hand of no-limit hold'em in PokerKit. README.md has the view and the plays.

With the argument `rules`, it has rules.py.
"""

import random
import re
import sys
from collections.abc import Iterable
from typing import Any

from pokerkit import Automation, NoLimitTexasHoldem

from misplay import Adapter, Refused, Unsupported, serve

STREETS = {0: "preflop", 1: "flop", 2: "turn", 3: "river", None: None}
EVENTS = {
    "BlindOrStraddlePosting": "blind",
    "Folding": "fold",
    "CheckingOrCalling": "call",
    "CompletionBettingOrRaisingTo": "raise",
}
PLAY = re.compile(r"(\d) (fold|call|raise (0|[1-9]\d*))")
# Even choice ends most hands before the flop.
WEIGHTS = {"fold": 2, "call": 8, "raise": 0.6}


def generate(seed: int) -> dict[str, Any]:
    dice = random.Random(seed)
    small, big = dice.choice([(1, 2), (2, 4), (2, 5), (5, 10)])
    depths = dice.choices([2, 6, 15, 60], [1, 3, 3, 3], k=dice.randint(2, 6))
    stacks = [dice.randint(max(1, depth * big // 4), depth * big) for depth in depths]
    return {"small_blind": small, "big_blind": big, "stacks": stacks, "seed": dice.randrange(10**6)}


def start(setup: Any) -> Any:
    small, big, stacks = setup.get("small_blind", 1), setup.get("big_blind", 2), setup.get("stacks", [])
    if not 2 <= len(stacks) <= 6 or min(stacks) < 1 or not 0 < small < big:
        raise Unsupported("a hand needs two to six players with chips, and a small and a big blind")
    random.seed(setup.get("seed", 0))  # The deck is shuffled once, here.
    return NoLimitTexasHoldem.create_state(tuple(Automation), True, 0, (small, big), big, stacks, len(stacks))


def raise_range(state: Any) -> range:
    least = state.min_completion_betting_or_raising_to_amount
    return range(0) if least is None else range(least, state.max_completion_betting_or_raising_to_amount + 1)


def plays(state: Any) -> list[str]:
    found = ["fold"] * state.can_fold() + ["call"] * state.can_check_or_call()
    totals = raise_range(state)
    some = {*totals[:2], *totals[len(totals) // 8 :][:1], *totals[len(totals) // 2 :][:1], *totals[-1:]}
    found += [f"raise {total}" for total in sorted(some)]
    return [f"{state.actor_index} {text}" for text in found]


def play(state: Any, text: str) -> None:
    words = PLAY.fullmatch(text)
    if not words or int(words[1]) != state.actor_index:
        raise Refused("not a play of the seat to act")
    if words[2] == "fold" and state.can_fold():
        state.fold()
    elif words[2] == "call" and state.can_check_or_call():
        state.check_or_call()
    elif words[3] and state.can_complete_bet_or_raise_to(int(words[3])):
        state.complete_bet_or_raise_to(int(words[3]))
    else:
        raise Refused("the engine does not allow it")


def spell(cards: Iterable[Any]) -> list[str]:
    return [repr(card) for card in cards]


def history(state: Any) -> dict[str, Any]:
    """From the engine's log, which also keeps the cards of those who have folded."""
    holes: list[list[str]] = [[] for _ in state.player_indices]
    rounds: list[list[dict[str, Any]]] = [[]]
    shown, awards = [], []
    for done in state.operations:
        kind = type(done).__name__
        if kind in EVENTS:
            amount = getattr(done, "amount", 0)
            rounds[-1].append({"seat": done.player_index, "verb": EVENTS[kind], "amount": amount})
        elif kind == "HoleDealing":
            holes[done.player_index] += spell(done.cards)
        elif kind == "BoardDealing":
            rounds.append([])
        elif kind == "HoleCardsShowingOrMucking":
            shown.append({"seat": done.player_index, "shows": bool(done.hole_cards)})
        elif kind == "ChipsPushing":
            awards.append(list(done.amounts))
    return {"hole_cards": holes, "rounds": rounds, "showdown": shown, "awards": awards}


def view(state: Any) -> dict[str, Any]:
    return {
        "small_blind": state.blinds_or_straddles[0],
        "big_blind": state.blinds_or_straddles[1],
        "starting_stacks": list(state.starting_stacks),
        "over": not state.status,
        "street": STREETS[state.street_index],
        "to_act": state.actor_index,
        "stacks": list(state.stacks),
        "bets": list(state.bets),
        "payoffs": list(state.payoffs),
        "in_hand": list(state.statuses),
        "pots": [{"chips": pot.amount, "seats": list(pot.player_indices)} for pot in state.pots],
        "board": spell(card for cards in state.board_cards for card in cards),
        "burned": spell(state.burn_cards),
        "deck": len(state.deck_cards),
        "can_fold": state.can_fold(),
        "to_call": state.checking_or_calling_amount,
        "least_raise": state.min_completion_betting_or_raising_to_amount,
        "most_raise": state.max_completion_betting_or_raising_to_amount,
        **history(state),
    }


options: dict[str, Any] = {}
if "rules" in sys.argv[1:]:
    from rules import RULES

    options["rules"] = RULES

serve(
    Adapter(
        game="holdem",
        name="pokerkit",
        generate=generate,
        start=start,
        play=play,
        view=view,
        plays=plays,
        all_plays=lambda state: len(raise_range(state)) <= 3,
        weights=lambda _, plays: [WEIGHTS[play.split()[1]] for play in plays],
        over=lambda state: not state.status,
        **options,
    )
)
