from typing import Any

from deeppoker import TexasHoldemGame
from deeppoker.core.rules import ActionType
from holdem import BIG_BLIND, SMALL_BLIND, SUITS, Hand, adapter

from misplay import Refused, serve


class DeepPoker(Hand):
    def __init__(self, stacks: list[int]) -> None:
        self.game = TexasHoldemGame(len(stacks), BIG_BLIND, SMALL_BLIND)
        for player, stack in zip(self.game.players, stacks, strict=True):
            player.stack = stack
        self.game.dealer_position = len(stacks) - 2
        self.game.start_hand()

    def turn(self) -> Any:
        return self.game.current_player_index if self.game.is_hand_running() else None

    def stacks(self) -> list[int]:
        return [player.stack for player in self.game.players]

    def bets(self) -> list[int]:
        return [player.current_bet for player in self.game.players]

    def live(self) -> list[int]:
        return [player.seat for player in self.game.players if player.is_in_hand]

    def actions(self) -> dict[str, Any]:
        return {action["type"]: action for action in self.game.get_legal_actions()}

    def raises(self) -> list[int]:
        actions = self.actions()
        most = actions.get("ALL_IN", {}).get("amount", 0)
        least = (actions.get("BET") or actions.get("RAISE") or {}).get("min", most)
        return [min(least, most), most] if most > self.game.current_bet else []

    def cards(self) -> dict[str, Any]:
        holes = ["".join(card.short_str for card in player.hole_cards) for player in self.game.players]
        return {"holes": holes, "board": [card.short_str for card in self.game.community_cards]}

    def act(self, verb: str, total: int) -> None:
        if verb == "call" and "CALL" not in self.actions():
            verb = "check"
        elif verb == "raise" and [total] == self.raises()[1:]:
            verb = "all_in"
        elif verb == "raise" and "BET" in self.actions():
            verb = "bet"
        result = self.game.take_action(ActionType[verb.upper()], total)
        if not result.success:
            raise Refused(result.message)


serve(adapter("deeppoker", DeepPoker, spell=lambda card: card.short_str, symmetries=[SUITS]))
