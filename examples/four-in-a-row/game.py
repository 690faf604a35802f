"""Two seats drop discs into the columns of an upright board. The first to have a line of them wins."""

from dataclasses import dataclass, field

DIRECTIONS = [(1, 0), (0, 1), (1, 1), (1, -1)]


class IllegalDrop(Exception):
    pass


@dataclass
class Game:
    width: int = 7
    height: int = 6
    line: int = 4
    discs: dict[tuple[int, int], int] = field(default_factory=dict)
    """The seat of each disc, by its column and its row from the bottom."""
    turn: int = 0
    winners: list[int] = field(default_factory=list)

    def open_columns(self) -> list[int]:
        columns = () if self.winners else range(self.width)
        return [column for column in columns if (column, self.height - 1) not in self.discs]

    def drop(self, column: int) -> None:
        if self.winners or not 0 <= column < self.width or (column, self.height - 1) in self.discs:
            raise IllegalDrop(f"no disc can go into column {column}")
        row = next(row for row in range(self.height) if (column, row) not in self.discs)
        self.discs[column, row] = self.turn
        for across, up in DIRECTIONS:
            if 1 + self._run(column, row, across, up) + self._run(column, row, -across, -up) >= self.line:
                self.winners = [self.turn]
        self.turn = 1 - self.turn

    def rows(self) -> list[str]:
        """From the top."""
        rows = [["."] * self.width for _ in range(self.height)]
        for (column, row), seat in self.discs.items():
            rows[-1 - row][column] = "XO"[seat]
        return ["".join(row) for row in rows]

    def _run(self, column: int, row: int, across: int, up: int) -> int:
        """How many more of the mover's discs follow this one without a gap."""
        count = 0
        while self.discs.get((column + (count + 1) * across, row + (count + 1) * up)) == self.turn:
            count += 1
        return count
