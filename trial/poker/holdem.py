"""One hand of no-limit hold'em, as every Python adapter here serves it. The last seat has the button."""

import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

from misplay import Adapter, Refused, Symmetry, Unsupported

# Any pot then splits evenly among up to four seats, so house rules for odd chips do not matter.
CHIP = 12
SMALL_BLIND, BIG_BLIND = 2 * CHIP, 4 * CHIP
MOST_CHECKS = 16
LEAST_STACK = 5 if "--full-blinds" in sys.argv else 1
SHUFFLE = random.shuffle


class Hand(ABC):
    @abstractmethod
    def turn(self) -> int | None:
        """The seat to act, or `None` once the pots are paid."""

    @abstractmethod
    def stacks(self) -> list[int]: ...

    @abstractmethod
    def bets(self) -> list[int]: ...

    @abstractmethod
    def live(self) -> list[int]:
        """The seats that have not folded."""

    @abstractmethod
    def raises(self) -> list[int]:
        """The least and the greatest total that the seat to act may raise to, or nothing."""

    @abstractmethod
    def cards(self) -> dict[str, Any]: ...

    @abstractmethod
    def act(self, verb: str, total: int) -> None: ...


def can_be_raised(hand: Hand) -> bool:
    """Engines differ on whether one may make a raise that nobody could call."""
    stacks, bets = hand.stacks(), hand.bets()
    return any(stacks[seat] + bets[seat] > max(bets) for seat in hand.live() if seat != hand.turn())


def skip_idle_checks(hand: Hand) -> Hand:
    """Engines differ on whether a seat with no choice left is still asked to check."""
    for _ in range(MOST_CHECKS):
        seat = hand.turn()
        if seat is None:
            break
        if hand.stacks()[seat] and (hand.bets()[seat] < max(hand.bets()) or can_be_raised(hand)):
            break
        hand.act("call", 0)
    return hand


def raises(hand: Hand) -> list[int]:
    return hand.raises() if can_be_raised(hand) else []


def plays(hand: Hand) -> list[str]:
    if (seat := hand.turn()) is None:
        return []
    folds = ["fold"] if hand.bets()[seat] < max(hand.bets()) else []
    totals = {*raises(hand), *(total + CHIP for total in raises(hand)[:1] if total < raises(hand)[1])}
    return [*folds, "call", *(f"raise {total}" for total in sorted(totals))]


def view(hand: Hand) -> dict[str, Any]:
    if hand.turn() is None:
        return {"turn": "nobody", "paid": hand.stacks(), **hand.cards()}
    options = {"can raise": bool(raises(hand)), "least raise": min(raises(hand), default=0)}
    return {"turn": hand.turn(), "stacks": hand.stacks(), **options, **hand.cards()}


def generate(seed: int) -> dict[str, Any]:
    dice = random.Random(seed)
    return {"seed": seed, "stacks": [dice.randint(LEAST_STACK, 30) for _ in range(dice.randint(2, 4))]}


def rename(cards: str) -> str:
    return cards.translate(str.maketrans("cdhs", "dhsc"))


SUITS = Symmetry(
    name="suits",
    setup=lambda setup: setup | {"renamings": setup.get("renamings", 0) + 1},
    view=lambda shown: shown | {key: list(map(rename, shown[key])) for key in ("holes", "board")},
)


def adapter(
    name: str,
    deal: Callable[[list[int]], Hand],
    *,
    spell: Callable[[Any], str] = str,
    judge: bool = False,
    **options: Any,
) -> Adapter[Any]:
    """`spell` names a card of the engine's deck."""

    def start(setup: Any) -> Hand:
        stacks = setup.get("stacks", [])
        if not 2 <= len(stacks) <= 4 or min(stacks) < LEAST_STACK:
            raise Unsupported("a hand needs two to four seats with chips")

        def shuffle(deck: list[Any]) -> None:
            SHUFFLE(deck)
            cards = {spell(card): card for card in deck}
            for _ in range(setup.get("renamings", 0) % 4):
                deck[:] = [cards[rename(spell(card))] for card in deck]

        # The engines take neither a seed nor a deck.
        random.seed(setup.get("seed", 0))
        with patch("random.shuffle", shuffle):
            return skip_idle_checks(deal([stack * CHIP for stack in stacks]))

    def play(hand: Hand, text: str) -> None:
        if judge and text not in plays(hand):
            raise Refused("not a listed play")
        verb, _, total = text.partition(" ")
        hand.act(verb, int(total or 0))
        skip_idle_checks(hand)

    return Adapter(
        game="holdem",
        name=name,
        start=start,
        play=play,
        view=view,
        plays=plays,
        generate=generate,
        refuses_illegal=judge,
        **options,
    )
