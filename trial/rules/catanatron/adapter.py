"""Catan in catanatron. README.md has the view and the plays. With the argument `rules`, it has rules.py."""

import random
import sys
from itertools import takewhile
from typing import Any

from catanatron.game import Game
from catanatron.models.map import NodeRef
from catanatron.models.player import Color, Player

from misplay import Adapter, Refused, Unsupported, serve

# In the order of the engine's bank.
RESOURCES = {"WOOD": "lumber", "BRICK": "brick", "SHEEP": "wool", "WHEAT": "grain", "ORE": "ore"}
CARDS = ["KNIGHT", "ROAD_BUILDING", "YEAR_OF_PLENTY", "MONOPOLY", "VICTORY_POINT"]
PHASES = {
    "BUILD_INITIAL_SETTLEMENT": "setup_settlement",
    "BUILD_INITIAL_ROAD": "setup_road",
    "PLAY_TURN": "turn",
    "DISCARD": "discard",
    "MOVE_ROBBER": "robber",
}
VERBS = {
    "ROLL": "roll",
    "DISCARD": "discard",
    "MOVE_ROBBER": "robber",
    "BUILD_ROAD": "road",
    "BUILD_SETTLEMENT": "settlement",
    "BUILD_CITY": "city",
    "BUY_DEVELOPMENT_CARD": "buy",
    "PLAY_KNIGHT_CARD": "knight",
    "PLAY_ROAD_BUILDING": "road_building",
    "PLAY_YEAR_OF_PLENTY": "year_of_plenty",
    "PLAY_MONOPOLY": "monopoly",
    "MARITIME_TRADE": "trade",
    "END_TURN": "end",
}
FIELDS = {
    "victory_points": "ACTUAL_VICTORY_POINTS",
    "public_victory_points": "VICTORY_POINTS",
    "roads_left": "ROADS_AVAILABLE",
    "settlements_left": "SETTLEMENTS_AVAILABLE",
    "cities_left": "CITIES_AVAILABLE",
    "road_length": "LONGEST_ROAD_LENGTH",
    "has_longest_road": "HAS_ROAD",
    "has_largest_army": "HAS_ARMY",
    "has_rolled": "HAS_ROLLED",
    "has_played_card": "HAS_PLAYED_DEVELOPMENT_CARD_IN_TURN",
}
TABLES = {
    "resources": {word: f"{name}_IN_HAND" for name, word in RESOURCES.items()},
    "cards": {card.lower(): f"{card}_IN_HAND" for card in CARDS},
    "played": {card.lower(): f"PLAYED_{card}" for card in CARDS},
}
# Even choice trades most cards away, and a short run then sees few games end.
WEIGHTS = {"settlement": 50, "city": 50, "buy": 10, "road": 2, "trade": 0.3}


class Catan:
    def __init__(self, setup: Any) -> None:
        players, seed = setup.get("players", 3), setup.get("seed", 0)
        if players not in (3, 4) or seed < 0:
            raise Unsupported("a game needs three or four players, and a seed from 0 up")
        # The engine takes a seed of 0 for none.
        self.game = Game([Player(color) for color in list(Color)[:players]], seed=seed + 1)
        self.state, self.dice = self.game.state, random.Random(seed)
        island = self.state.board.map
        self.hex_at = {place: at for at, place in enumerate(island.land_tiles)}
        self.hexes = [
            {
                "resource": RESOURCES.get(tile.resource),
                "number": tile.number,
                "corners": [tile.nodes[corner] for corner in NodeRef],
            }
            for tile in island.land_tiles.values()
        ]
        self.harbors = {RESOURCES.get(kind, "generic"): sorted(at) for kind, at in island.port_nodes.items()}
        self.list_offers()

    def spell(self, action: Any) -> str:
        verb, value, seats = VERBS[action.action_type.name], action.value, self.state.color_to_index
        words: list[object] = []
        if verb in ("settlement", "city"):
            words = [value]
        elif verb == "road":
            words = sorted(value)
        elif verb == "robber":
            words = [self.hex_at[value[0]], "nobody" if value[1] is None else seats[value[1]]]
        elif verb == "monopoly":
            words = [RESOURCES[value]]
        elif verb == "year_of_plenty":
            words = [RESOURCES[name] for name in value]
        elif verb == "trade":
            given = [name for name in value[:-1] if name]
            words = [len(given), RESOURCES[given[0]], RESOURCES[value[-1]]]
        return " ".join(map(str, [seats[action.color], verb, *words]))

    def list_offers(self) -> None:
        # The engine leaves it to its caller to stop at a win, and lists some actions in the order of a set.
        self.winner = self.game.winning_color()
        actions = {self.spell(action): action for action in self.state.playable_actions}
        self.offers = dict(sorted(actions.items())) if self.winner is None else {}

    def play(self, text: str) -> None:
        # The engine's own validator is this same test.
        if text not in self.offers:
            raise Refused("not a playable action")
        random.seed(self.dice.getrandbits(64))  # The engine draws from the global generator.
        self.game.execute(self.offers[text])
        self.list_offers()

    def players(self) -> list[dict[str, Any]]:
        held, seats = self.state.player_state, self.state.color_to_index
        players: list[dict[str, Any]] = []
        for seat in range(len(seats)):
            prefix = f"P{seat}_"
            player = {word: held[prefix + key] for word, key in FIELDS.items()}
            for name, table in TABLES.items():
                player[name] = {word: held[prefix + key] for word, key in table.items()}
            players.append(player | {"settlements": [], "cities": [], "roads": []})
        for at, (color, kind) in self.state.board.buildings.items():
            players[seats[color]]["cities" if kind == "CITY" else "settlements"].append(at)
        for (one, other), color in self.state.board.roads.items():
            if one < other:
                players[seats[color]]["roads"].append([one, other])
        return players

    def view(self) -> dict[str, Any]:
        state = self.state
        turn = takewhile(lambda action: action.action_type.name != "END_TURN", reversed(state.actions))
        log = [(VERBS[action.action_type.name], action.value) for action in turn]
        return {
            "phase": PHASES[state.current_prompt.name],
            "turn": state.current_turn_index,
            "to_act": state.current_player_index,
            "winner": state.color_to_index.get(self.winner),
            "dice": next((list(value) for verb, value in log if verb == "roll"), None),
            "bought": [value.lower() for verb, value in reversed(log) if verb == "buy"],
            "free_roads": state.free_roads_available,
            "robber": self.hex_at[state.board.robber_coordinate],
            "bank": dict(zip(RESOURCES.values(), state.resource_freqdeck, strict=True)),
            "deck": {card.lower(): state.development_listdeck.count(card) for card in CARDS},
            "players": self.players(),
            "hexes": self.hexes,
            "harbors": self.harbors,
            "offers": list(self.offers),
        }


options: dict[str, Any] = {}
if "rules" in sys.argv[1:]:
    from rules import RULES

    options["rules"] = RULES

serve(
    Adapter(
        game="catan",
        name="catanatron",
        generate=lambda seed: {"players": 3 + seed % 2, "seed": seed // 2 % 10**6},
        start=Catan,
        play=Catan.play,
        view=Catan.view,
        plays=lambda catan: list(catan.offers),
        all_plays=True,
        weights=lambda _, plays: [WEIGHTS.get(play.split()[1], 1) for play in plays],
        over=lambda catan: catan.winner is not None,
        **options,
    )
)
