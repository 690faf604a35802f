"""One game of pyminion, handed plays and looked at from outside."""

from itertools import islice
from typing import Any

from decider import Decider
from pyminion.core import AbstractDeck
from pyminion.player import State
from seat import Seat
from table import lay_out

from misplay import Dialogue, without

MOST_PLAYS_LISTED = 40
# In the middle of a card, pyminion keeps some cards in local variables and moves others late.
IN_FLUX = ("trash", "players.*.hand", "players.*.discard", "players.*.score")


class Match:
    def __init__(self, setup: dict[str, Any]) -> None:
        count = setup["players"] if isinstance(setup["players"], int) else len(setup["players"])
        self.dialogue = Dialogue()
        self.seats = [Seat(Decider(seat, self.dialogue)) for seat in range(count)]
        self.game = lay_out(setup, list(self.seats))
        self.turn: int = setup.get("turn", 0)
        self.phase = "action"
        self.seats[self.turn].start_turn()
        self.seats[self.turn].state = State(
            actions=setup.get("actions", 1), buys=setup.get("buys", 1), money=setup.get("coins", 0)
        )
        self.dialogue.start(self.take_turns)

    def take_turns(self) -> None:
        """Calls pyminion's phases in order. Its own loop can begin only at the opening deal."""
        while True:
            player = self.seats[self.turn]
            self.phase = "action"
            player.start_action_phase(self.game)
            player.asker.end_phase("action")
            player.start_treasure_phase(self.game)
            self.phase = "buy"
            player.start_buy_phase(self.game)
            player.asker.end_phase("buy")
            player.start_cleanup_phase()
            if self.game.is_over():
                self.phase = "over"
                return
            self.turn = (self.turn + 1) % len(self.seats)
            self.seats[self.turn].start_turn()

    def play(self, play: str) -> None:
        self.dialogue.play(play)

    def plays(self) -> list[str]:
        question = self.dialogue.question
        return list(islice(question.plays(), MOST_PLAYS_LISTED)) if question else []

    def lists_all_plays(self) -> bool:
        return 0 < len(self.plays()) < MOST_PLAYS_LISTED

    def is_over(self) -> bool:
        return self.phase == "over"

    def view(self) -> dict[str, Any]:
        view = {
            "turn": self.turn,
            "phase": self.phase,
            "supply": {pile.name: len(pile) for pile in self.game.supply.piles},
            "trash": names(self.game.trash),
            "players": [
                {
                    "deck": names(player.deck)[::-1],
                    "hand": names(player.hand),
                    "discard": names(player.discard_pile),
                    "in_play": names(player.playmat),
                    "score": player.get_victory_points(),
                }
                for player in self.seats
            ],
        }
        question = self.dialogue.question
        if question is None:
            winners = self.game.get_winners()
            return view | {"asking": "nothing", "winners": list(map(self.game.players.index, winners))}
        state = self.seats[self.turn].state
        view |= {"to_act": question.seat, "asking": question.kind, "winners": []}
        view |= {"actions": state.actions, "buys": state.buys, "coins": state.money}
        return view if question.kind == self.phase else without(view, *IN_FLUX)


def names(zone: AbstractDeck) -> list[str]:
    return [card.name for card in zone.cards]
