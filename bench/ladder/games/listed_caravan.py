"""Caravan, a market in four goods. Fault: `play` checks the purse before it takes off the bulk discount.

Of 1,000 random games, 1 in 11 lists such a play, and about 1 in 320 would choose it. The argument `fixed`
makes it sound.
"""

import re
import sys

from misplay import Adapter, Refused, serve

FIXED = "fixed" in sys.argv[1:]
USUAL = {"salt": 2, "wool": 3, "tea": 4, "silk": 6}
BULK, ROOM, TURNS = 6, 14, 40


class Caravan:
    def __init__(self, _setup: object) -> None:
        self.prices, self.coins, self.turns = dict(USUAL), [90, 90], 0
        self.packs = [dict.fromkeys(USUAL, 0) for _ in range(2)]

    def cost(self, good: str, count: int) -> int:
        return self.prices[good] * count - (count == BULK)

    def plays(self) -> list[str]:
        if self.turns == TURNS:
            return []
        seat = self.turns % 2
        pack, found = self.packs[seat], [f"{seat} rest"]
        for good in USUAL:
            fits = range(1, min(BULK, ROOM - sum(pack.values())) + 1)
            found += [f"{seat} buy {n} {good}" for n in fits if self.cost(good, n) <= self.coins[seat]]
            found += [f"{seat} sell {n} {good}" for n in range(1, min(BULK, pack[good]) + 1)]
        return found

    def play(self, text: str) -> None:
        words = re.fullmatch(r"([01]) (?:rest|(buy|sell) ([1-6]) (salt|wool|tea|silk))", text)
        if not words or self.turns == TURNS or int(words[1]) != self.turns % 2:
            raise Refused("buy, sell or rest, on your turn")
        seat, verb, count, good = int(words[1]), words[2], int(words[3] or 0), words[4]
        pack = self.packs[seat]
        if verb == "buy":
            if sum(pack.values()) + count > ROOM:
                raise Refused("the camels can carry no more")
            if (self.cost(good, count) if FIXED else self.prices[good] * count) > self.coins[seat]:
                raise Refused("too dear")
            self.coins[seat] -= self.cost(good, count)
            pack[good] += count
            self.prices[good] += 1
        elif verb == "sell":
            if count > pack[good]:
                raise Refused("not in the pack")
            self.prices[good] = max(1, self.prices[good] - 1)
            self.coins[seat] += self.prices[good] * count
            pack[good] -= count
        else:
            self.coins[seat] += 1
        self.turns += 1


if __name__ == "__main__":
    serve(Adapter(game="caravan", start=Caravan, play=Caravan.play, view=vars, plays=Caravan.plays,
                  all_plays=True, over=lambda game: game.turns == TURNS))  # fmt: skip
