"""The games that the testers race on. As a program, it prints each game's faults as JSON."""

import json

from backgammon import Backgammon
from shedding import Shedding

Game = Backgammon | Shedding
GAMES: dict[str, type[Game]] = {"backgammon": Backgammon, "shedding": Shedding}

if __name__ == "__main__":
    print(json.dumps({name: list(rules.FAULTS) for name, rules in GAMES.items()}))
