"""Shows each known fault in pyminion alone, with neither misplay nor the adapter.

Each test asserts what pyminion does, and its comment says what the rules say.
"""

import pytest
from pyminion.expansions import base, intrigue
from pyminion.game import Game
from pyminion.player import Player


class Decider:
    """Says yes, takes the first option and the first cards offered, and notes each question."""

    def __init__(self):
        self.asked = []

    def binary_decision(self, **_):
        return True

    def multiple_option_decision(self, player, game, **_):
        self.asked.append(game.players.index(player))
        return [0]

    def multi_play_decision(self, valid_cards, required, **_):
        self.asked.append({"required": required})
        return valid_cards[0]

    def gain_decision(self, valid_cards, **_):
        self.asked.append(list(valid_cards))
        return valid_cards[:1]

    trash_decision = topdeck_decision = gain_decision


def deal(*hands, kingdom=None, empty=()):
    """A game in which players own only these hands, and one decider answers for all."""
    decider = Decider()
    players = [Player(decider) for _ in hands]
    game = Game(
        players, [base.base_set, intrigue.intrigue_set], kingdom, random_order=False, log_stdout=False
    )
    game.start()
    for player, hand in zip(players, hands, strict=True):
        player.hand.cards, player.deck.cards = list(hand), []
    for pile in game.supply.piles:
        if pile.cards[0] in empty:
            pile.cards = []
    return game, decider


@pytest.mark.parametrize("card", [base.gardens, intrigue.harem, intrigue.mill, intrigue.nobles], ids=str)
@pytest.mark.parametrize("players", [2, 3])
def test_victory_piles(card, players):
    game, _ = deal(*[[]] * players, kingdom=[card])
    assert game.supply.pile_length(card.name) == 10  # 8 for two players, 12 for more


def test_attack_order():
    game, decider = deal([], [intrigue.torturer], [])
    game.players[1].play(intrigue.torturer, game)
    assert decider.asked == [0, 2]  # seat 2 is left of the attacker, and goes first


def test_attack_order_gives_the_last_curse_to_the_wrong_player():
    game, _ = deal([], [base.witch], [])
    game.supply.get_pile("Curse").cards = [base.curse]
    game.players[1].play(base.witch, game)
    assert [player.get_card_count(base.curse) for player in game.players] == [1, 0, 0]  # 0, 0, 1


def test_bandit_picks_for_the_victim():
    game, decider = deal([base.bandit], [])
    game.players[1].deck.cards = [base.gold, base.silver]
    game.players[0].play(base.bandit, game)
    assert (decider.asked, game.trash.cards) == ([], [base.silver])  # the victim picks


def test_throne_room_is_compulsory():
    game, decider = deal([base.throne_room, base.smithy], [])
    game.players[0].play(base.throne_room, game)
    assert decider.asked == [{"required": True}]  # it may be declined


def test_merchant_played_twice():
    game, _ = deal([base.throne_room, base.merchant, base.silver], [])
    player = game.players[0]
    player.play(base.throne_room, game)
    player.play(base.silver, game)
    assert player.state.money == 3  # 4


def test_library_loses_cards():
    game, _ = deal([base.library], [])
    player = game.players[0]
    player.deck.cards = [base.smithy]
    player.play(base.library, game)
    assert player.get_all_cards() == [base.library]  # the Smithy is in the discard pile


@pytest.mark.parametrize("card", [base.remodel, intrigue.courtyard], ids=str)
def test_crash_with_an_empty_hand(card):
    game, decider = deal([card], [])
    with pytest.raises(AssertionError):  # nothing happens
        game.players[0].play(card, game)
    assert decider.asked == [[]], "one card was demanded out of none"


@pytest.mark.parametrize("card", [base.remodel, base.workshop, base.artisan, base.mine], ids=str)
def test_crash_with_nothing_to_gain(card):
    cheap = [base.copper, base.silver, base.estate, base.duchy, base.curse]
    game, decider = deal([card, base.copper], [], empty=[*cheap, *base.base_set, *intrigue.intrigue_set])
    with pytest.raises(AssertionError):  # nothing is gained
        game.players[0].play(card, game)
    assert decider.asked[-1] == [], "one card was demanded out of none"
