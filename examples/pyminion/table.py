"""Lays out a Domination setup as a pyminion game."""

from collections.abc import Iterable
from typing import Any

from pyminion.core import Card, Deck
from pyminion.expansions import base, intrigue
from pyminion.game import Game
from pyminion.player import Player

from misplay import Chance, Unsupported

BASIC = [base.copper, base.silver, base.gold, base.estate, base.duchy, base.province, base.curse]
SHARED_INTRIGUE = [
    *(intrigue.baron, intrigue.courtyard, intrigue.harem, intrigue.lurker, intrigue.mill),
    *(intrigue.nobles, intrigue.pawn, intrigue.steward, intrigue.torturer, intrigue.trading_post),
]
KINGDOM: dict[str, Card] = {card.name: card for card in [*base.base_set, *SHARED_INTRIGUE]}
CARDS: dict[str, Card] = {card.name: card for card in BASIC} | KINGDOM


class KeyedDeck(Deck):
    """Shuffles as the rules' Chance does. pyminion keeps the top card last."""

    def __init__(self, chance: Chance) -> None:
        super().__init__()
        self.chance = chance

    def shuffle(self) -> None:
        self.cards = self.chance.shuffle(self.cards)[::-1]


def lay_out(setup: dict[str, Any], players: list[Player]) -> Game:
    """Lets pyminion build its own supply and deal, and then changes only what the setup names."""
    kingdom = cards(name for name in dict.fromkeys(setup.get("kingdom", [])) if CARDS.get(name) not in BASIC)
    if setup.get("ending", "short") != "short" or not 2 <= len(players) <= 4 or len(kingdom) > 10:
        raise Unsupported("only the short ending, 2 to 4 players and up to 10 kingdom piles")
    seed = setup.get("seed", 0)
    for seat, player in enumerate(players):
        player.deck = KeyedDeck(Chance(seed, seat))
    game = Game(players, [list(KINGDOM.values())], kingdom, random_order=False, log_stdout=False)
    game.start()

    # pyminion fills the kingdom up to ten piles at random.
    wanted = {card.name for card in [*BASIC, *kingdom]}
    game.supply.piles = [pile for pile in game.supply.piles if pile.name in wanted]
    for name, size in setup.get("supply", {}).items():
        game.supply.get_pile(name).cards = cards([name]) * size
    game.trash.cards = cards(setup.get("trash", []))
    if isinstance(setup["players"], list):
        for seat, (player, zones) in enumerate(zip(players, setup["players"], strict=True)):
            place(player, zones, Chance(seed, seat, zones.get("chance", 0)))
    check_cards_in_play(game)
    # Ties go by the number of turns taken.
    for player in players[: setup.get("turn", 0)]:
        player.turns = 1
    return game


def place(player: Player, zones: dict[str, Any], chance: Chance) -> None:
    if zones.get("tokens"):
        raise Unsupported("pyminion has no point tokens")
    player.deck = KeyedDeck(chance)
    player.deck.cards = cards(reversed(zones.get("deck", [])))
    player.hand.cards = cards(zones.get("hand", []))
    player.discard_pile.cards = cards(zones.get("discard", []))
    player.playmat.cards = cards(zones.get("in_play", []))


def check_cards_in_play(game: Game) -> None:
    """A setup's cards in play count as never played. pyminion takes all that is in play as played."""
    in_play = [card for player in game.players for card in player.playmat.cards]
    owned = [card for player in game.players for card in player.get_all_cards()]
    in_game = [*owned, *game.trash.cards, *game.supply.avaliable_cards()]
    if base.merchant in in_play or (base.silver in in_play and base.merchant in in_game):
        raise Unsupported("pyminion cannot hold a Merchant or a Silver in play that Merchant must ignore")


def cards(names: Iterable[str]) -> list[Card]:
    try:
        return [CARDS[name] for name in names]
    except KeyError as missing:
        raise Unsupported(f"pyminion has no {missing.args[0]}") from None
