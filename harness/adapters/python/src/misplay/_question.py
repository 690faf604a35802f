"""What a seat can be asked."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from ._adapter import Refused
from ._play import parse_play, spell_play

Answer = TypeVar("Answer")
Item = TypeVar("Item")


@dataclass(frozen=True)
class Question(Generic[Answer]):
    """What one seat is asked, and how a play answers it."""

    seat: int
    kind: str
    """What is asked, for the view."""
    plays: Callable[[], Iterable[str]]
    """Every legal answer. They are made as they are read, since a wide pick has very many."""
    read: Callable[[str], Answer]
    """What a play means. Raises `Refused` if it is no answer to this question."""
    forced: Callable[[], Answer] | None = None
    """Gives the answer, if the rules answer without asking."""


def one_of(seat: int, kind: str, answers: Mapping[str, Answer]) -> Question[Answer]:
    """A question with listed answers, such as `{"yes": True, "no": False}`. Even a single one is asked."""
    by_play = {f"{seat} {words}": answer for words, answer in answers.items()}

    def read(play: str) -> Answer:
        if play not in by_play:
            raise Refused(f"the answers now are: {'; '.join(by_play)}")
        return by_play[play]

    return Question(seat, kind, by_play.keys, read)


def pick(
    seat: int,
    items: Iterable[Item],
    least: int = 0,
    most: int | None = None,
    *,
    ordered: bool = False,
    verb: str = "pick",
    name: Callable[[Item], str] = str,
) -> Question[list[Item]]:
    """A pick among `items`, of which those with one name are interchangeable.

    Both bounds shrink to the number of items, and a pick with only one possible answer is forced.
    If it is `ordered`, another order is another answer. `verb` is also the question's kind.
    """
    offered = list(items)
    names = [name(item) for item in offered]
    low, high = min(least, len(names)), len(names) if most is None else min(most, len(names))

    def plays() -> Iterator[str]:
        for size in range(low, high + 1):
            for picked in _selections(sorted(names), size, ordered):
                yield spell_play(seat, verb, picked)

    def read(text: str) -> list[Item]:
        play = parse_play(text)
        if (play.seat, play.verb) != (seat, verb):
            raise Refused(f"seat {seat} must {verb}")
        if not low <= len(play.args) <= high:
            raise Refused(f"{verb} from {low} to {high}")
        left: list[str | None] = list(names)
        picked = []
        for wanted in play.args:
            if wanted not in left:
                raise Refused(f"there is no {wanted} left to {verb}")
            index = left.index(wanted)
            left[index] = None
            picked.append(offered[index])
        return picked

    is_forced = low == high and (high == 0 or len(set(names)) == 1 or (high == len(names) and not ordered))
    return Question(seat, verb, plays, read, (lambda: offered[:high]) if is_forced else None)


def _selections(names: list[str], size: int, ordered: bool) -> Iterator[list[str]]:
    if size == 0:
        yield []
    elif size <= len(names):
        for first in dict.fromkeys(names):
            index = names.index(first)
            rest = (names[:index] if ordered else []) + names[index + 1 :]
            for others in _selections(rest, size - 1, ordered):
                yield [first, *others]
