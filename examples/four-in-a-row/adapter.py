"""A bare adapter. It is all that the bots `random` and `search` need."""

from game import Game, IllegalDrop

from misplay import Adapter, Refused, serve


def play(game: Game, text: str) -> None:
    verb, _, column = text.partition(" ")
    if verb != "drop" or not column.isdecimal():
        raise Refused("a play is `drop` and a column")
    try:
        game.drop(int(column))
    except IllegalDrop as error:
        raise Refused(str(error)) from error


adapter: Adapter[Game] = Adapter(
    game="four-in-a-row",
    start=lambda setup: Game(**setup),
    plays=lambda game: [f"drop {column}" for column in game.open_columns()],
    all_plays=True,
    play=play,
    # The lab reads whose turn it is, and who won, from these two keys.
    view=lambda game: {"turn": game.turn, "winners": game.winners, "board": game.rows()},
    over=lambda game: not game.open_columns(),
)

if __name__ == "__main__":
    serve(adapter)
