"""The games that the testers race on. As a program, it prints each game's faults as JSON."""

import json

from backgammon import Backgammon
from marches import Marches
from shedding import Shedding
from wharf import Wharf

Game = Backgammon | Shedding | Wharf | Marches
GAMES: dict[str, type[Game]] = {
    "backgammon": Backgammon,
    "shedding": Shedding,
    "wharf": Wharf,
    "marches": Marches,
}

if __name__ == "__main__":
    print(json.dumps({name: list(rules.FAULTS) for name, rules in GAMES.items()}))
