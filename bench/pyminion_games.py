"""Times pyminion's simulator on its own example bots. Takes BOTS, KINGDOM and GAMES, and prints JSON."""

import json
import logging
import random
import sys
import time

from pyminion.bots.examples import BigMoney, BigMoneySmithy
from pyminion.expansions.base import base_set
from pyminion.game import Game
from pyminion.simulator import Simulator

BOTS = {"big-money": BigMoney, "smithy": BigMoneySmithy}


def main(bots: str, kingdom: str, games: str) -> None:
    # pyminion logs every move, which costs more than making it.
    logging.disable()
    random.seed(1)
    players = [BOTS[name](f"seat {seat}") for seat, name in enumerate(bots.split(","))]
    piles = [card for card in base_set if card.name in kingdom.split(",")]
    # The game shuffles the list of players that it is given.
    simulator = Simulator(Game(list(players), [base_set], piles, log_stdout=False), int(games))

    started = time.perf_counter()
    result = simulator.run()
    seconds = time.perf_counter() - started

    wins = {row.player: row.wins / result.iterations for row in result.player_results}
    rows = [{"wins": wins[player]} for player in players]
    print(json.dumps({"games": result.iterations, "seconds": seconds, "rows": rows}))


if __name__ == "__main__":
    main(*sys.argv[1:])
