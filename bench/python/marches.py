"""A small war game for two on twelve provinces, with gold, grain, walls, prisoners and seasons."""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import Any, ClassVar

# Provinces are named like the squares of a chessboard, from a1 to c4.
TERRAIN = (
    *("port", "capital", "farm"),
    *("hill", "farm", "marsh"),
    *("marsh", "farm", "hill"),
    *("farm", "capital", "port"),
)
LAND = range(len(TERRAIN))
NAMES = [f"{file}{row}" for row in "1234" for file in "abc"]
ROADS = [[b for b in LAND if abs(a % 3 - b % 3) + abs(a // 3 - b // 3) == 1] for a in LAND]
MARCHES = [[f"march {at} {to}" for to in NAMES] for at in NAMES]
FERRY = {0: 11, 11: 0}
CAPITALS = (1, 10)
NOBODY = -1
# An army is kept in this order, and its losses come off the front.
COSTS = {"levy": 1, "archer": 2, "knight": 6, "ram": 9, "marshal": 15}
ATTACK = {"levy": 1, "archer": 1, "knight": 3, "ram": 0, "marshal": 1}
DEFENCE = {"levy": 1, "archer": 2, "knight": 2, "ram": 0, "marshal": 1}
POOL = {"levy": 8, "archer": 4, "knight": 3, "ram": 2, "marshal": 1}
NOBLES = ("knight", "marshal")
STACK, WALL, BARN, ORDERS = 5, 3, 12, 3
SUMMER, AUTUMN, WINTER = 1, 2, 3
# The war ends when a capital falls, or after so many years. It also ends when a year closes with so many
# provinces in one side's hands, unless the other holds so many citadels, which are walls at full height.
YEARS, DOMINION, CITADELS = 10, 9, 2


@dataclass
class Marches:
    # Faults 1, 3, 5 and 7 are for tuning the search. The rest are held out.
    FAULTS: ClassVar[dict[str, str]] = {
        "marches-1": "A beaten army is lost whole when only a part of it fits in its refuge",
        "marches-2": "A marshal adds nothing to a ram",
        "marches-3": "When the marshals meet, the beaten one is listed among the victor's losses",
        "marches-4": "Only one pair of knights is exchanged in a year",
        "marches-5": "A dead heat goes to the first side",
        "marches-6": "When a capital falls on the year's last order, the year's verdict replaces the win",
        "marches-7": "It takes one citadel too many to hold out against dominion",
        "marches-8": "A ransom strikes off the earliest captive, whichever was paid for",
        "marches-9": "A lone marshal deserts in a hungry winter",
    }

    seed: int
    owners: list[int]
    armies: list[list[str]]
    walls: list[int]
    gold: list[int]
    grain: list[int]
    pools: list[dict[str, int]]
    captives: list[list[str]]  # By the side that has lost them.
    winners: list[int]
    year: int = 1
    season: int = 0
    turn: int = 0
    orders: int = ORDERS
    fault: str = ""

    @classmethod
    def opening(cls, seed: int, fault: str = "") -> Marches:
        owners, walls = [0] * 3 + [NOBODY] * 6 + [1] * 3, [2 * (at in CAPITALS) for at in LAND]
        pools = [dict(POOL), dict(POOL)]
        game = cls(seed, owners, [[] for _ in LAND], walls, [2, 3], [4, 4], pools, [[], []], [], fault=fault)
        for side in (0, 1):
            for piece in ("levy", "levy", "archer"):
                game.muster(side, piece)
        return game

    def view(self) -> dict[str, Any]:
        view = vars(self).copy()
        del view["seed"], view["fault"]
        return view

    def is_over(self) -> bool:
        return bool(self.winners)

    def is_possible(self) -> bool:
        return (
            len(self.owners) == len(self.armies) == len(self.walls) == len(LAND)
            and len(self.gold) == len(self.grain) == len(self.pools) == len(self.captives) == 2
            and all(self.owners[at] in ((0, 1) if self.armies[at] else (0, 1, NOBODY)) for at in LAND)
            and all(self.has_all_pieces(side) and self.owners[CAPITALS[side]] == side for side in (0, 1))
            and all(len(army) <= STACK and army == in_order(army) for army in self.armies)
            and all(piece in NOBLES for held in self.captives for piece in held)
            and all(0 <= wall <= WALL for wall in self.walls)
            and all(0 <= grain <= BARN for grain in self.grain)
            and min(self.gold) >= 0
            and 1 <= self.year <= YEARS
            and 0 <= self.season <= WINTER
            and self.turn in (0, 1)
            and 1 <= self.orders <= ORDERS
            and not self.winners
        )

    def has_all_pieces(self, side: int) -> bool:
        pool = self.pools[side]
        out = self.captives[side] + [piece for at in self.held(side) for piece in self.armies[at]]
        return (
            pool.keys() == POOL.keys()
            and set(out) <= POOL.keys()
            and all(0 <= pool[piece] == POOL[piece] - out.count(piece) for piece in POOL)
        )

    def held(self, side: int) -> list[int]:
        return [at for at in LAND if self.owners[at] == side]

    def exits(self, at: int) -> list[int]:
        return [*ROADS[at], FERRY[at]] if at in FERRY and self.season != WINTER else ROADS[at]

    def moves(self) -> list[str]:
        if self.winners:
            return []
        side, gold, moves = self.turn, self.gold[self.turn], []
        for at, army in enumerate(self.armies):
            if not army or self.owners[at] != side:
                continue
            for to in self.exits(at):
                if self.owners[to] != side or len(army) + len(self.armies[to]) <= STACK:
                    moves.append(MARCHES[at][to])
            if self.walls[at] < WALL and gold >= self.wall_price(at):
                moves.append(f"fortify {NAMES[at]}")
        if len(self.armies[CAPITALS[side]]) < STACK:
            pool = self.pools[side]
            moves += [f"raise {piece}" for piece, cost in COSTS.items() if cost <= gold and pool[piece]]
            for piece in dict.fromkeys(self.captives[side]):
                if gold >= COSTS[piece] // 2:
                    moves.append(f"ransom {piece}")
        if gold >= 2 and self.grain[1 - side]:
            moves.append("burn")
        if self.grain[side] >= 3:
            moves.append("sell")
        return [*moves, "wait"]

    def wall_price(self, at: int) -> int:
        return 3 + 3 * self.walls[at]

    def make(self, move: str) -> None:
        verb, *words = move.split()
        side = self.turn
        if verb == "march":
            self.march(NAMES.index(words[0]), NAMES.index(words[1]))
        elif verb == "fortify":
            at = NAMES.index(words[0])
            self.gold[side] -= self.wall_price(at)
            self.walls[at] += 1
        elif verb == "raise":
            self.gold[side] -= COSTS[words[0]]
            self.muster(side, words[0])
        elif verb == "ransom":
            self.ransom(words[0])
        elif verb == "sell":
            self.grain[side] -= 3
            self.gold[side] += 1
        elif verb == "burn":
            self.gold[side] -= 2
            self.grain[1 - side] -= 1
        self.orders -= 1
        if not self.orders:
            self.turn, self.orders = 1 - side, ORDERS
            if side == 1:
                self.end_season()

    def muster(self, side: int, piece: str) -> None:
        self.pools[side][piece] -= 1
        self.join(CAPITALS[side], [piece])

    def join(self, at: int, pieces: list[str]) -> None:
        self.armies[at] = in_order(self.armies[at] + pieces)

    def ransom(self, piece: str) -> None:
        side = self.turn
        self.gold[side] -= COSTS[piece] // 2
        self.gold[1 - side] += COSTS[piece] // 2
        self.captives[side].pop(0 if self.fault == "marches-8" else self.captives[side].index(piece))
        self.join(CAPITALS[side], [piece])

    def march(self, at: int, to: int) -> None:
        side, enemy = self.turn, 1 - self.turn
        if self.owners[to] == enemy and self.armies[to] and not self.storm(at, to):
            return
        if self.owners[to] == enemy and TERRAIN[to] == "farm":
            loot = min(self.grain[enemy], 2)
            self.grain[enemy] -= loot
            self.grain[side] = min(self.grain[side] + loot, BARN)
        if self.owners[to] != side and to == CAPITALS[enemy] and self.walls[to]:
            # The townsfolk hold out for as long as there is a wall.
            self.walls[to] -= self.strength(at, ATTACK) > 2 * self.walls[to]
            return
        self.join(to, self.armies[at])
        self.armies[at], self.owners[to] = [], side
        if to == CAPITALS[enemy]:
            self.winners = [side]

    def strength(self, at: int, table: dict[str, int]) -> int:
        """A marshal adds one to each of the others."""
        army = self.armies[at]
        led = [piece for piece in army if table[piece]] if self.fault == "marches-2" else army
        return sum(table[piece] for piece in army) + (len(led) - 1) * ("marshal" in army)

    def storm(self, at: int, to: int) -> bool:
        """Fights a battle, and says whether the defenders are gone. They win a tie."""
        attackers, defenders = self.armies[at], self.armies[to]
        rams = attackers.count("ram")
        self.walls[to] = max(self.walls[to] - rams, 0)
        attack = self.strength(at, ATTACK) + self.roll()
        defence = self.strength(to, DEFENCE) + 2 * self.walls[to] + (TERRAIN[to] == "hill") + self.roll()
        if TERRAIN[to] == "marsh":
            attack -= 2 * attackers.count("knight")
        loser, beaten = (1 - self.turn, defenders) if attack > defence else (self.turn, attackers)
        if "marshal" in attackers and "marshal" in defenders:
            # When the marshals meet, the beaten one is taken before the other losses are counted.
            self.captives[1 - loser if self.fault == "marches-3" else loser].append(beaten.pop())
        self.lose(loser, beaten, (len(beaten) + 1) // 2)
        if attack > defence:
            self.retreat(to)
        return attack > defence

    def retreat(self, at: int) -> None:
        """The beaten fall back to the friendly neighbour with the most room. Those left over are lost."""
        side, army = self.owners[at], self.armies[at]
        refuges = [to for to in self.exits(at) if self.owners[to] == side]
        if refuges:
            to = min(refuges, key=lambda refuge: len(self.armies[refuge]))
            excess = len(army) + len(self.armies[to]) - STACK
            self.lose(side, army, len(army) if self.fault == "marches-1" and excess > 0 else excess)
            self.join(to, army)
        else:
            self.lose(side, army, len(army))
        self.armies[at] = []

    def lose(self, side: int, army: list[str], count: int) -> None:
        for _ in range(count):
            piece = army.pop(0)
            if piece in NOBLES:
                self.captives[side].append(piece)
            else:
                self.pools[side][piece] += 1

    def end_season(self) -> None:
        for side in (0, 1):
            lands = [TERRAIN[at] for at in self.held(side)]
            self.gold[side] += 1 + lands.count("hill") + (lands.count("port") == 2)
            if self.season == AUTUMN:
                self.grain[side] = min(self.grain[side] + 2 + 3 * lands.count("farm"), BARN)
            elif self.season == WINTER:
                self.feed(side)
        if self.season == WINTER:
            self.exchange()
            verdict = self.judge()
            self.winners = (
                (verdict or self.winners) if self.fault == "marches-6" else (self.winners or verdict)
            )
            self.year += not self.winners
        self.season = (self.season + 1) % 4

    def exchange(self) -> None:
        """Captives are swapped like for like, and go back to their pools."""
        for piece in NOBLES:
            pairs = min(held.count(piece) for held in self.captives)
            for side in (0, 1) * (min(pairs, 1) if self.fault == "marches-4" else pairs):
                self.captives[side].remove(piece)
                self.pools[side][piece] += 1

    def feed(self, side: int) -> None:
        """An army eats a grain for every two pieces, rounded up. A hungry one loses a piece to its pool."""
        for at in self.held(side):
            army = self.armies[at]
            need = (len(army) + 1) // 2
            # The marshal stays, however hungry.
            if need > self.grain[side] and (army[0] != "marshal" or self.fault == "marches-9"):
                self.pools[side][army.pop(0)] += 1
            self.grain[side] = max(self.grain[side] - need, 0)

    def judge(self) -> list[int]:
        """Provinces decide, then walls, then gold."""
        lands = [self.held(side) for side in (0, 1)]
        smaller, larger = sorted(lands, key=len)
        citadels = sum(self.walls[at] == WALL for at in smaller)
        holds_out = citadels > CITADELS if self.fault == "marches-7" else citadels >= CITADELS
        if self.year < YEARS and (len(larger) < DOMINION or holds_out):
            return []
        standings = [(len(lands[s]), sum(self.walls[at] for at in lands[s]), self.gold[s]) for s in (0, 1)]
        if self.fault == "marches-5":
            return [standings.index(max(standings))]
        return [side for side in (0, 1) if standings[side] == max(standings)]

    def roll(self) -> int:
        chance = random.Random(self.seed)
        self.seed = chance.getrandbits(32)
        return chance.randint(1, 4)


def in_order(army: list[str]) -> list[str]:
    return sorted(army, key=COSTS.__getitem__)
