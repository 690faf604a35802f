"""A pyminion player that asks the one question which pyminion saves its players and Domination does not."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from decider import Decider
from pyminion.core import Card
from pyminion.game import Game
from pyminion.player import Player


class Seat(Player):
    """pyminion skips Lurker's choice when neither option can do anything. That changes no outcome."""

    def __init__(self, asker: Decider) -> None:
        # The decider has only the callbacks that the shared cards make.
        super().__init__(asker)  # type: ignore[arg-type]
        self.asker = asker

    def play(self, target_card: Card, game: Game, generic_play: bool = True) -> None:
        with self.playing(target_card):
            super().play(target_card, game, generic_play)

    def exact_play(self, card: Card, game: Game, generic_play: bool = True) -> None:
        with self.playing(card):
            super().exact_play(card, game, generic_play)

    def multi_play(self, card: Card, game: Game, state: Any, generic_play: bool = True) -> Any:
        with self.playing(card):
            return super().multi_play(card, game, state, generic_play)

    @contextmanager
    def playing(self, card: Card) -> Iterator[None]:
        choices_before = self.asker.choices_made
        yield
        if card.name == "Lurker" and self.asker.choices_made == choices_before:
            self.asker.choose(["trash", "gain"], 1)
