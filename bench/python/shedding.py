"""A shedding game of the Crazy Eights family, with stacked penalties and challenges, played to 200 points."""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import Any, ClassVar

COLOURS = ("red", "yellow", "green", "blue")
ACTIONS = ("skip", "reverse", "two")
WILDS = ("wild", "four")
PACK = sorted([f"{colour}-{rank}" for colour in COLOURS for rank in (*"0123456789", *ACTIONS)] + [*WILDS] * 4)
HAND = 7
TARGET = 200


def rank(card: str) -> str:
    return card.rpartition("-")[2]


def points(card: str) -> int:
    if card in WILDS:
        return 50
    return 20 if rank(card) in ACTIONS else int(rank(card))


@dataclass
class Shedding:
    FAULTS: ClassVar[dict[str, str]] = {
        "reverse-does-not-skip": "With two players, a reverse passes the turn",
        "bluff-ignores-named-colour": "A four on a wild card is judged by that card, not by the named colour",
        "reshuffle-ends-penalty": "A penalty stops short when the deck has to be reshuffled",
        "going-out-drops-stack": "Going out on a stacked two costs the next player only two cards",
        "exact-target-plays-on": "A score of exactly the target does not end the match",
    }

    seed: int
    hands: list[list[str]]
    scores: list[int]
    deck: list[str]
    pile: list[str]
    colour: str
    dealer: int
    turn: int
    direction: int
    penalty: int
    bluffed: bool
    has_drawn: bool
    winners: list[int]
    fault: str = ""

    @classmethod
    def opening(cls, seed: int, fault: str = "") -> Shedding:
        seats = 2 + seed % 3
        game = cls(seed, [], [0] * seats, [], [], "", 0, 0, 1, 0, False, False, [], fault)
        game.deal()
        return game

    def view(self) -> dict[str, Any]:
        return {
            "hands": self.hands,
            "scores": self.scores,
            "deck": self.deck,
            "pile": self.pile,
            "colour": self.colour,
            "dealer": self.dealer,
            "turn": self.turn,
            "direction": self.direction,
            "penalty": self.penalty,
            "bluffed": self.bluffed,
            "has_drawn": self.has_drawn,
            "winners": self.winners,
        }

    def is_over(self) -> bool:
        return bool(self.winners)

    def is_possible(self) -> bool:
        seats = range(len(self.scores))
        cards = self.deck + self.pile + [card for hand in self.hands for card in hand]
        return (
            2 <= len(self.hands) == len(seats) <= 4
            and sorted(cards) == PACK
            and all([*self.hands, self.pile])
            and self.colour in COLOURS
            and (self.pile[-1] in WILDS or self.pile[-1].startswith(self.colour))
            and self.dealer in seats
            and self.turn in seats
            and self.direction in (1, -1)
            and self.penalty in {"two": (0, 2, 4, 6, 8), "four": (0, 4)}.get(rank(self.pile[-1]), (0,))
            and all(0 <= score < TARGET for score in self.scores)
        )

    def moves(self) -> list[str]:
        if self.winners:
            return []
        hand, top = self.hands[self.turn], self.pile[-1]
        if self.penalty and top == "four":
            return ["accept", "challenge"]
        if self.penalty:
            return [f"play {card}" for card in hand if rank(card) == "two"] + ["accept"]
        moves = []
        for card in hand[-1:] if self.has_drawn else dict.fromkeys(hand):
            if card in WILDS:
                moves += [f"play {card} {colour}" for colour in COLOURS]
            elif card.startswith(self.colour) or rank(card) == rank(top):
                moves.append(f"play {card}")
        return [*moves, "pass"] if self.has_drawn else moves or ["draw"]

    def make(self, move: str) -> None:
        verb, *words = move.split()
        if verb == "play":
            self.play_card(*words)
        elif verb == "draw":
            self.draw(self.turn, 1)
            self.has_drawn = True
        elif verb == "challenge" and self.bluffed:
            self.draw(self.seat_after(-1), self.penalty)
            self.penalty, self.bluffed = 0, False
        else:
            self.draw(self.turn, self.penalty + (2 if verb == "challenge" else 0))
            self.penalty, self.bluffed = 0, False
            self.pass_turn(1)

    def play_card(self, card: str, named: str = "") -> None:
        hand = self.hands[self.turn]
        hand.remove(card)
        if card == "four":
            to_follow = self.colour
            if self.fault == "bluff-ignores-named-colour":
                to_follow = self.pile[-1].partition("-")[0]
            self.bluffed = any(held.startswith(f"{to_follow}-") for held in hand)
        self.pile.append(card)
        self.colour = named or card.partition("-")[0]
        self.penalty += {"two": 2, "four": 4}.get(rank(card), 0)
        if not hand:
            self.end_round()
        elif rank(card) == "reverse":
            self.direction = -self.direction
            self.pass_turn(2 if len(self.hands) == 2 and self.fault != "reverse-does-not-skip" else 1)
        else:
            self.pass_turn(2 if rank(card) == "skip" else 1)

    def seat_after(self, steps: int) -> int:
        return (self.turn + steps * self.direction) % len(self.scores)

    def pass_turn(self, steps: int) -> None:
        self.turn, self.has_drawn = self.seat_after(steps), False

    def draw(self, seat: int, count: int) -> None:
        for drawn in range(count):
            if not self.deck:
                self.deck, self.pile = self.shuffled(self.pile[:-1]), self.pile[-1:]
                if not self.deck or (drawn and self.fault == "reshuffle-ends-penalty"):
                    return
            self.hands[seat].append(self.deck.pop())

    def end_round(self) -> None:
        if self.fault == "going-out-drops-stack" and rank(self.pile[-1]) == "two":
            self.penalty = 2
        self.draw(self.seat_after(1), self.penalty)
        self.scores[self.turn] += sum(points(card) for hand in self.hands for card in hand)
        if self.scores[self.turn] >= TARGET + (self.fault == "exact-target-plays-on"):
            self.winners = [self.turn]
        else:
            self.dealer = (self.dealer + 1) % len(self.scores)
            self.deal()

    def deal(self) -> None:
        self.deck = self.shuffled(PACK)
        self.hands = [[self.deck.pop() for _ in range(HAND)] for _ in self.scores]
        self.pile = [self.deck.pop()]
        while not rank(self.pile[-1]).isdigit():
            self.pile.append(self.deck.pop())
        self.colour = self.pile[-1].partition("-")[0]
        self.turn, self.direction, self.penalty, self.bluffed = self.dealer, 1, 0, False
        self.pass_turn(1)

    def shuffled(self, cards: list[str]) -> list[str]:
        # One number holds all the chance that is to come, so a saved game goes on as it would have.
        chance = random.Random(self.seed)
        self.seed = chance.getrandbits(32)
        return chance.sample(cards, len(cards))
