"""One hand of poker in any release of PokerKit from 0.6.0. Stacks are short, so every raise is listed."""

import random
import warnings
from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import Any

import pokerkit

from misplay import Adapter, Refused, Unsupported, serve

# Each variant's class, and its bet sizes. In none of them can five players use up the deck.
VARIANTS = {
    "holdem": (pokerkit.NoLimitTexasHoldem, [4]),
    "limit-holdem": (pokerkit.FixedLimitTexasHoldem, [4, 8]),
    "short-deck": (pokerkit.NoLimitShortDeckHoldem, [4]),
    "omaha": (pokerkit.PotLimitOmahaHoldem, [4]),
    "lowball": (pokerkit.NoLimitDeuceToSevenLowballSingleDraw, [4]),
    "stud": (pokerkit.FixedLimitSevenCardStudHighLowSplitEightOrBetter, [4, 8]),
    "razz": (pokerkit.FixedLimitRazz, [4, 8]),
}
BRING_IN = 2


def generate(seed: int) -> dict[str, Any]:
    dice = random.Random(seed)
    return {
        "variant": dice.choice(list(VARIANTS)),
        "stacks": [dice.randint(1, 40) for _ in range(dice.randint(2, 5))],
        "ante": dice.randint(0, 1),
        "small_blind": dice.choice([2, 2, 2, 0]),
        "seed": dice.randrange(10**6),
    }


def start(setup: Any) -> Any:
    variant, stacks = setup.get("variant", "holdem"), setup.get("stacks", [40, 40])
    if variant not in VARIANTS or not 2 <= len(stacks) <= 5 or min(stacks) < 1:
        raise Unsupported("a hand needs a known variant, and two to five players with chips")
    game, bets = VARIANTS[variant]
    forced = BRING_IN if variant in ("stud", "razz") else (setup.get("small_blind", 0), 4)
    random.seed(setup.get("seed", 0))  # The deck is shuffled once, here.
    automations = tuple(pokerkit.Automation)
    return game.create_state(automations, True, setup.get("ante", 0), forced, *bets, stacks, len(stacks))


def actions(state: Any) -> dict[str, Callable[[], object]]:
    found = {}
    if state.can_stand_pat_or_discard():
        hand = [repr(card) for card in state.hole_cards[state.turn_index]]
        for cards in (some for count in range(len(hand) + 1) for some in combinations(hand, count)):
            found[" ".join(["discard", *cards])] = partial(state.stand_pat_or_discard, "".join(cards))
    if state.can_post_bring_in():
        found["bring-in"] = state.post_bring_in
    if state.can_fold():
        found["fold"] = state.fold
    if state.can_check_or_call():
        found["call"] = state.check_or_call
    if state.can_complete_bet_or_raise_to():
        least = state.min_completion_betting_or_raising_to_amount
        for total in range(least, state.max_completion_betting_or_raising_to_amount + 1):
            found[f"raise {total}"] = partial(state.complete_bet_or_raise_to, total)
    return {f"{state.turn_index} {text}": action for text, action in found.items()}


def play(state: Any, text: str) -> None:
    if (action := actions(state).get(text)) is None:
        raise Refused("not a legal action")
    action()


def hand_name(state: Any, seat: int) -> str | None:
    hand = state.get_hand(seat, 0, 0)
    return None if hand is None else str(hand.entry.label)


def view(state: Any) -> dict[str, Any]:
    return {
        "street": state.street_index,
        "turn": state.turn_index,
        "stacks": state.stacks,
        "bets": state.bets,
        "live": state.statuses,
        "pots": [{"chips": pot.amount, "seats": pot.player_indices} for pot in state.pots],
        "holes": [" ".join(map(repr, cards)) for cards in state.hole_cards],
        "board": " ".join(repr(cards[0]) for cards in state.board_cards),
        # Ranking is slow, so hands are named only at the end.
        "hands": None if state.status else [hand_name(state, seat) for seat in state.player_indices],
    }


warnings.simplefilter("ignore")
serve(
    Adapter(
        game="poker",
        name="pokerkit",
        generate=generate,
        start=start,
        play=play,
        view=view,
        plays=lambda state: list(actions(state)),
        all_plays=True,
        over=lambda state: not state.status,
    )
)
