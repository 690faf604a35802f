import copy
from typing import Any

from holdem import BIG_BLIND, SMALL_BLIND, SUITS, Hand, adapter
from texasholdem import ActionType, PlayerState, TexasHoldEm

from misplay import Unsupported, serve


class Texas(Hand):
    def __init__(self, stacks: list[int]) -> None:
        self.game = TexasHoldEm(0, BIG_BLIND, SMALL_BLIND, len(stacks))
        for player, stack in zip(self.game.players, stacks, strict=True):
            player.chips = stack
        self.game.btn_loc = len(stacks) - 2
        self.game.start_hand()

    def turn(self) -> Any:
        return self.game.current_player if self.game.is_hand_running() else None

    def stacks(self) -> list[int]:
        return [player.chips for player in self.game.players]

    def bets(self) -> list[int]:
        return [self.game.player_bet_amount(player.player_id) for player in self.game.players]

    def live(self) -> list[int]:
        return list(self.game.in_pot_iter())

    def raises(self) -> list[int]:
        totals = self.game.get_available_moves().raise_range
        return [totals[0], totals[-1]] if totals else []

    def cards(self) -> dict[str, Any]:
        holes = ["".join(map(str, cards)) for _, cards in sorted(self.game.hands.items())]
        return {"holes": holes, "board": [str(card) for card in self.game.board]}

    def act(self, verb: str, total: int) -> None:
        if verb == "call" and self.game.players[self.turn()].state == PlayerState.IN:
            verb = "check"
        self.game.take_action(ActionType[verb.upper()], total=total or None)

    def copy(self) -> "Texas":
        if self.turn() is None:
            raise Unsupported("a copy between hands has only the stacks")
        return copy.deepcopy(self)


serve(adapter("texasholdem", Texas, copy=Texas.copy, symmetries=[SUITS]))
