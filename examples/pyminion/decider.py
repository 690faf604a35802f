"""Puts pyminion's callbacks as Domination's questions. What may be answered is always pyminion's word."""

from dataclasses import replace

from pyminion.core import Card
from pyminion.game import Game
from pyminion.player import Player

from misplay import Dialogue, one_of, pick

# pyminion's wording of each option, and its label in Domination.
LABELS = {
    **dict.fromkeys(["+1 Card", "+2 Cards", "+3 Cards"], "cards"),
    **dict.fromkeys(["+1 Action", "+2 Actions"], "actions"),
    **dict.fromkeys(["+1 Money", "+2 Money"], "coins"),
    **dict.fromkeys(["Trash 2 cards from your hand", "Trash an Action card from the Supply"], "trash"),
    "+1 Buy": "buys",
    "Gain an Action card from the trash": "gain",
    "Discard 2 cards": "discard",
    "Gain a Curse to your hand": "curse",
}


class Decider:
    """One seat's decider. pyminion passes every argument by name but those of `multiple_option_decision`."""

    def __init__(self, seat: int, dialogue: Dialogue) -> None:
        self.seat = seat
        self.dialogue = dialogue
        self.has_ended_phase = False
        self.choices_made = 0
        self.last_offered: list[Card] = []

    def action_phase_decision(self, valid_actions: list[Card], *_: object) -> Card | None:
        return self.card_or_end("action", "play", valid_actions)

    def treasure_phase_decision(self, valid_treasures: list[Card], *_: object) -> list[Card]:
        # Domination does not ask: no Treasure can be held back.
        return valid_treasures

    def buy_phase_decision(self, valid_cards: list[Card], **_: object) -> Card | None:
        return self.card_or_end("buy", "buy", valid_cards)

    def binary_decision(self, card: Card, player: Player, **_: object) -> bool:
        if card.name == "Moat":
            return self.react(card, copies=player.hand.cards.count(card))
        if card.name == "Sentry":
            return self.swap(self.last_offered)
        if card.name == "Mill" and not player.hand.cards:
            # Domination does not ask, since both answers do nothing.
            return False
        return self.yes_or_no()

    def multiple_option_decision(
        self, card: Card, options: list[str], player: Player, game: Game, num_choices: int = 1, **_: object
    ) -> list[int]:
        if card.name == "Baron":
            return [0 if self.yes_or_no() else 1]
        return self.choose([LABELS[option] for option in options], num_choices)

    def discard_decision(
        self, valid_cards: list[Card], min_num_discard: int = 0, max_num_discard: int = -1, **_: object
    ) -> list[Card]:
        return self.pick(valid_cards, min_num_discard, max_num_discard)

    def trash_decision(
        self, valid_cards: list[Card], min_num_trash: int = 0, max_num_trash: int = -1, **_: object
    ) -> list[Card]:
        return self.pick(valid_cards, min_num_trash, max_num_trash)

    def gain_decision(
        self, valid_cards: list[Card], min_num_gain: int = 0, max_num_gain: int = -1, **_: object
    ) -> list[Card]:
        return self.pick(valid_cards, min_num_gain, max_num_gain)

    def topdeck_decision(
        self, valid_cards: list[Card], min_num_topdeck: int = 0, max_num_topdeck: int = -1, **_: object
    ) -> list[Card]:
        return self.pick(valid_cards, min_num_topdeck, max_num_topdeck)

    def multi_play_decision(self, valid_cards: list[Card], required: bool = True, **_: object) -> Card | None:
        """Domination always asks. The answers go unlisted, or a wrong list would end every case here."""
        answers: dict[str, Card | None] = {f"pick {card.name}": card for card in valid_cards}
        question = one_of(self.seat, "pick", answers if required else answers | {"pick nothing": None})
        return self.dialogue.ask(replace(question, plays=list))

    def card_or_end(self, phase: str, verb: str, cards: list[Card]) -> Card | None:
        answers: dict[str, Card | None] = {f"{verb} {card.name}": card for card in cards}
        card = self.dialogue.ask(one_of(self.seat, phase, answers | {"end": None}))
        self.has_ended_phase = card is None
        return card

    def end_phase(self, phase: str) -> None:
        """pyminion leaves a phase by itself when nothing is left to do. Domination waits for `end`."""
        if not self.has_ended_phase:
            self.dialogue.ask(one_of(self.seat, phase, {"end": None}))
        self.has_ended_phase = False

    def react(self, card: Card, copies: int) -> bool:
        """pyminion asks for each copy in the hand, whatever the first answer was. Domination asks once."""
        question = one_of(self.seat, "react", {f"react {card.name}": True, "done": False})
        return self.dialogue.ask(question, times=copies)

    def swap(self, cards: list[Card]) -> bool:
        """pyminion asks whether to swap two cards, without naming them. Domination asks for their order."""
        return self.dialogue.ask(pick(self.seat, cards, len(cards), ordered=True)) != cards

    def yes_or_no(self) -> bool:
        return self.dialogue.ask(one_of(self.seat, "yes-no", {"yes": True, "no": False}))

    def choose(self, labels: list[str], count: int) -> list[int]:
        self.choices_made += 1
        chosen = self.dialogue.ask(pick(self.seat, labels, count, count, verb="choose"))
        return [labels.index(label) for label in chosen]

    def pick(self, cards: list[Card], least: int, most: int) -> list[Card]:
        self.last_offered = cards
        return self.dialogue.ask(pick(self.seat, cards, least, None if most == -1 else most))
