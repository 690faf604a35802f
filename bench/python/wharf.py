"""A deck-builder in a harbour town, with attacks, reactions and buildings that stay in play."""

from __future__ import annotations

import random
from collections import Counter
from dataclasses import dataclass
from typing import Any, ClassVar

MONEY = {"penny": 1, "shilling": 2, "ingot": 3}
DEEDS = {
    "porter": 2,  # Draw a card, and take a coin.
    "tinker": 2,  # Scrap a card, and take half its price.
    "watchman": 2,  # Draw a card. Or discard it to stop an attack, and draw two.
    "clerk": 3,  # Draw three cards.
    "pedlar": 3,  # Take a coin and a further buy.
    "broker": 4,  # Prices are one lower for this turn.
    "caravel": 4,  # It stays at sea until your next turn, and brings two coins.
    "cutpurse": 4,  # Take a coin. Attack: steal up to two saved coins.
    "forge": 4,  # Scrap a card, and gain one whose price is up to two higher.
    "mimic": 6,  # Repeat the last other deed on the table.
    "salvager": 6,  # Take a card from the scrap heap into your hand.
    "wrecker": 5,  # Take two coins. Attack: gain a leak.
    "herald": 5,  # Two fame, and one for each of your buildings.
    "firebrand": 8,  # Attack: the newest building goes to the scrap heap.
}
BUILDINGS = {
    "vault": 3,  # Save up to three unspent coins for your next turn.
    "chapel": 4,  # One fame a turn.
    "crane": 5,  # Your hand is one card larger.
    "tollhouse": 6,  # Save a coin, if there is room, when a rival pays five or more for a card.
    "bastion": 7,  # Discard it to stop an attack.
    "lighthouse": 9,  # Two fame a turn, and one for each caravel that comes home.
}
COSTS = {"penny": 0, "leak": 0, "shilling": 3, "ingot": 6, **DEEDS, **BUILDINGS}
MARKET = {**dict.fromkeys(COSTS, 3), "penny": 0, "leak": 9, "shilling": 6, "ingot": 4, "lighthouse": 2}
WARES = sorted((cost, card) for card, cost in COSTS.items() if cost)
ATTACKS = ("cutpurse", "wrecker", "firebrand")
STARTER = ["penny"] * 7 + ["leak"] * 2
HAND = 5
VAULT = 3
# The game ends on so much fame, so many different buildings, so many empty piles, or so many rounds.
FAME, CHARTER, EMPTY, ROUNDS = 20, 5, 8, 30


@dataclass
class Wharf:
    # Faults 1, 3, 5 and 7 are for tuning the search. The rest are held out.
    FAULTS: ClassVar[dict[str, str]] = {
        "wharf-1": "A salvager does nothing when it is the last card in the hand",
        "wharf-2": "Several tolls at once overfill a vault that is nearly full",
        "wharf-3": "Whoever ends the game by fame wins it, without a count of leaks or a tie-break",
        "wharf-4": "A lighthouse counts only one of the caravels that come home together",
        "wharf-5": "A mimic on a mimic finds no deed to repeat",
        "wharf-6": "A wrecker that hands out the last leak does not go on to the next victim",
        "wharf-7": "Savings are not cut back when a vault burns and another still stands",
        "wharf-8": "A charter ends the game, but fame picks the winner",
        "wharf-9": "Blocking with a bastion takes every bastion out of the yard",
    }

    seed: int
    hands: list[list[str]]
    decks: list[list[str]]
    discards: list[list[str]]
    yards: list[list[str]]
    seas: list[list[str]]
    savings: list[int]
    fame: list[int]
    market: dict[str, int]
    heap: list[str]
    table: list[str]
    victims: list[int]
    winners: list[int]
    step: str = "deeds"
    round: int = 1
    turn: int = 0
    coins: int = 0
    buys: int = 1
    discount: int = 0
    budget: int = 0
    fault: str = ""

    @classmethod
    def opening(cls, seed: int, fault: str = "") -> Wharf:
        seats = 2 + seed % 2
        zones: list[list[list[str]]] = [[[] for _ in range(seats)] for _ in range(5)]
        hands, decks, discards, yards, seas = zones
        savings, fame = [0] * seats, [0] * seats
        game = cls(seed, hands, decks, discards, yards, seas, savings, fame, dict(MARKET), [], [], [], [])
        game.fault = fault
        for seat in range(seats):
            discards[seat] += STARTER
            game.draw(seat, HAND)
        return game

    def view(self) -> dict[str, Any]:
        view = vars(self).copy()
        del view["seed"], view["fault"]
        return view

    def is_over(self) -> bool:
        return bool(self.winners)

    def is_possible(self) -> bool:
        seats = range(len(self.fame))
        zones = (self.hands, self.decks, self.discards, self.yards, self.seas)
        cards = self.heap + self.table + [card for zone in zones for pile in zone for card in pile]
        return (
            len(seats) in (2, 3)
            and all(len(zone) == len(seats) for zone in (*zones, self.savings))
            and self.market.keys() == MARKET.keys()
            and Counter(cards) + Counter(self.market) == Counter(STARTER * len(seats)) + Counter(MARKET)
            and all(card in BUILDINGS for yard in self.yards for card in yard)
            and all(card in ("caravel", "mimic") for sea in self.seas for card in sea)
            and all(0 <= self.savings[seat] <= self.room(seat) for seat in seats)
            and self.turn in seats
            and all(seat in seats and seat != self.turn for seat in self.victims)
            and self.step in ("deeds", "buys", "tinker", "forge", "gain", "salvager", *ATTACKS)
            and (self.step in ATTACKS) == bool(self.victims)
            and 1 <= self.round <= ROUNDS
            and min(self.coins, self.buys, self.discount, self.budget, *self.fame, *self.market.values()) >= 0
            and bool(self.moves())
        )

    def moves(self) -> list[str]:
        if self.winners:
            return []
        hand = self.hands[self.turn]
        if self.step == "deeds":
            cards = [card for card in dict.fromkeys(hand) if card in DEEDS or card in BUILDINGS]
            return [f"play {card}" for card in cards] + ["trade"]
        if self.step == "buys":
            return [f"buy {card}" for card in self.on_offer(self.coins)] + ["end"]
        if self.step == "gain":
            return [f"gain {card}" for card in self.on_offer(self.budget)]
        if self.step == "salvager":
            return [f"take {card}" for card in dict.fromkeys(self.heap)]
        if self.step in ATTACKS:
            return [f"block {card}" for card in self.guards(self.victims[0])] + ["suffer"]
        return [f"scrap {card}" for card in dict.fromkeys(hand)]

    def price(self, card: str) -> int:
        return max(COSTS[card] - self.discount, 0)

    def on_offer(self, limit: int) -> list[str]:
        limit += self.discount
        return [card for cost, card in WARES if cost <= limit and self.market[card]]

    def room(self, seat: int) -> int:
        return VAULT * self.yards[seat].count("vault")

    def guards(self, seat: int) -> list[str]:
        places = (("watchman", self.hands[seat]), ("bastion", self.yards[seat]))
        return [card for card, place in places if card in place]

    def rivals(self) -> list[int]:
        return [(self.turn + steps) % len(self.fame) for steps in range(1, len(self.fame))]

    def make(self, move: str) -> None:
        verb, _, card = move.partition(" ")
        hand = self.hands[self.turn]
        if verb == "play":
            hand.remove(card)
            (self.yards[self.turn] if card in BUILDINGS else self.table).append(card)
            self.perform(card)
        elif verb == "trade":
            self.coins += sum(MONEY.get(held, 0) for held in hand) + self.savings[self.turn]
            self.savings[self.turn], self.step = 0, "buys"
        elif verb == "buy":
            self.buy(card)
        elif verb == "scrap":
            self.scrap(card)
        elif verb == "gain":
            self.gain(self.turn, card)
            self.step, self.budget = "deeds", 0
        elif verb == "take":
            self.heap.remove(card)
            hand.append(card)
            self.step = "deeds"
        elif verb == "end":
            self.end_turn()
        else:
            self.answer(card)
            self.press_attack()

    def perform(self, card: str) -> None:
        self.coins += {"porter": 1, "pedlar": 1, "cutpurse": 1, "wrecker": 2}.get(card, 0)
        if card in ("porter", "watchman", "clerk"):
            self.draw(self.turn, 3 if card == "clerk" else 1)
        elif card == "pedlar":
            self.buys += 1
        elif card == "broker":
            self.discount += 1
        elif card == "caravel":
            self.seas[self.turn].append(self.table.pop())
        elif card == "herald":
            self.fame[self.turn] += 2 + len(self.yards[self.turn])
        elif card == "mimic":
            earlier = self.table[-2:] if self.fault == "wharf-5" else self.table
            others = [deed for deed in earlier if deed != "mimic"]
            if others:
                self.perform(others[-1])
        elif card in ATTACKS:
            self.step, self.victims = card, self.rivals()
            self.press_attack()
        elif card in ("tinker", "forge", "salvager"):
            hand = self.hands[self.turn]
            if (self.heap if card == "salvager" else hand) and (hand or self.fault != "wharf-1"):
                self.step = card

    def scrap(self, card: str) -> None:
        self.hands[self.turn].remove(card)
        self.heap.append(card)
        if self.step == "tinker":
            self.coins += self.price(card) // 2
        elif self.on_offer(self.price(card) + 2):
            self.step, self.budget = "gain", self.price(card) + 2
            return
        self.step = "deeds"

    def buy(self, card: str) -> None:
        paid = self.price(card)
        self.coins -= paid
        self.buys -= 1
        self.gain(self.turn, card)
        for seat in self.rivals() if paid >= 5 else ():
            tolls = self.yards[seat].count("tollhouse")
            if self.savings[seat] < self.room(seat):
                self.savings[seat] += tolls
            if self.fault != "wharf-2":
                self.savings[seat] = min(self.savings[seat], self.room(seat))
        if not self.buys:
            self.end_turn()

    def gain(self, seat: int, card: str) -> None:
        self.market[card] -= 1
        self.discards[seat].append(card)

    def press_attack(self) -> None:
        """Goes round the victims, and stops at one who has a choice."""
        while self.victims and not self.guards(self.victims[0]):
            self.answer("")
        if not self.victims:
            self.step = "deeds"

    def answer(self, guard: str) -> None:
        seat = self.victims.pop(0)
        yard = self.yards[seat]
        if guard:
            (yard if guard == "bastion" else self.hands[seat]).remove(guard)
            if self.fault == "wharf-9":
                yard[:] = [building for building in yard if building != guard]
            self.discards[seat].append(guard)
            self.draw(seat, 2 if guard == "watchman" else 0)
        elif self.step == "wrecker" and self.market["leak"]:
            self.gain(seat, "leak")
            if self.fault == "wharf-6" and not self.market["leak"]:
                self.victims.clear()
        elif self.step == "cutpurse":
            stolen = min(self.savings[seat], 2)
            self.savings[seat] -= stolen
            self.coins += stolen
        elif self.step == "firebrand" and yard:
            self.heap.append(yard.pop())
            if self.fault != "wharf-7" or "vault" not in yard:
                self.savings[seat] = min(self.savings[seat], self.room(seat))

    def end_turn(self) -> None:
        seat = self.turn
        self.savings[seat] = min(self.coins, self.room(seat))
        self.discards[seat] += self.table + self.hands[seat]
        self.table, self.hands[seat] = [], []
        self.draw(seat, HAND + self.yards[seat].count("crane"))
        self.step, self.coins, self.buys, self.discount = "deeds", 0, 1, 0
        self.winners = self.judge()
        if not self.winners:
            self.turn = (seat + 1) % len(self.fame)
            self.round += self.turn == 0
            self.start_turn()

    def start_turn(self) -> None:
        yard, sea = self.yards[self.turn], self.seas[self.turn]
        ships = bool(sea) if self.fault == "wharf-4" else len(sea)
        self.fame[self.turn] += yard.count("chapel") + yard.count("lighthouse") * (2 + ships)
        self.coins += 2 * len(sea)
        self.table += sea
        sea.clear()

    def judge(self) -> list[int]:
        """A charter wins outright. Otherwise fame less leaks decides, and then the number of buildings."""
        seats = range(len(self.fame))
        has_charter = len(set(self.yards[self.turn])) >= CHARTER
        if has_charter and self.fault != "wharf-8":
            return [self.turn]
        # The pennies' pile is empty from the start.
        empty = list(self.market.values()).count(0) - 1
        is_last = self.round == ROUNDS and self.turn == seats[-1]
        is_famous = self.fame[self.turn] >= FAME
        if not (has_charter or is_famous or is_last or empty >= EMPTY):
            return []
        if is_famous and self.fault == "wharf-3":
            return [self.turn]
        standings = [(self.score(seat), len(self.yards[seat])) for seat in seats]
        return [seat for seat in seats if standings[seat] == max(standings)]

    def score(self, seat: int) -> int:
        return self.fame[seat] - (self.hands[seat] + self.decks[seat] + self.discards[seat]).count("leak")

    def draw(self, seat: int, count: int) -> None:
        for _ in range(count):
            if not self.decks[seat]:
                self.decks[seat], self.discards[seat] = self.shuffled(self.discards[seat]), []
            if self.decks[seat]:
                self.hands[seat].append(self.decks[seat].pop())

    def shuffled(self, cards: list[str]) -> list[str]:
        chance = random.Random(self.seed)
        self.seed = chance.getrandbits(32)
        return sorted(cards, key=lambda _: chance.random())
