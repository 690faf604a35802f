"""What a program tells misplay about its game."""

from collections.abc import AsyncIterable, Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, SupportsFloat, TypeAlias, TypedDict, TypeVar

State = TypeVar("State")
T = TypeVar("T")
Result: TypeAlias = Awaitable[T] | T
Items: TypeAlias = Awaitable[Iterable[T]] | AsyncIterable[T] | Iterable[T]
Weights: TypeAlias = Iterable[SupportsFloat] | Mapping[Any, SupportsFloat] | None
Rule: TypeAlias = Callable[[Any, Any, Any], object]


class Refused(Exception):
    """Raise it from `play` to refuse an illegal play. The message says why."""


class Unsupported(Exception):
    """Raise it from `start` for a setup that the engine cannot hold. The case is skipped and counted.

    From `undo`, `reload` or `copy`, it skips that detour, and the game goes on.
    """


class Impossible(Exception):
    """Raise it from a model that follows chance, for an outcome that the rules do not allow."""


class Unmodelled(Exception):
    """Raise it from a simplified model that has no opinion. It is then asked to adopt the next view."""


class AnyOf:
    """Return it from a simplified model's `play` or `adopt`: each of these states is allowed."""

    def __init__(self, *states: Any) -> None:
        if not states:
            raise ValueError("`AnyOf` needs a state; raise `Refused` for a play that has no outcome")
        self.states = states


def _unchanged(value: Any) -> Any:
    return value


def _no_start(_setup: Any) -> Any:
    raise Unmodelled


@dataclass(frozen=True, kw_only=True)
class Symmetry:
    """The game from `setup(s)`, with `play(p)` of each play, shows `view(v)` of each view.

    It also lists `play(p)` of each listed play.
    """

    setup: Callable[[Any], object] = _unchanged
    play: Callable[[Any], object] = _unchanged
    view: Callable[[Any], object] = _unchanged
    name: str | None = None
    """What reports call it. By default, its number."""

    def __post_init__(self) -> None:
        if self.setup is self.play is self.view is _unchanged:
            raise ValueError("a `Symmetry` needs a `setup`, a `play` or a `view`")


class Unusable(Exception):
    """The adapter's own mistake. It ends the run, and is not held against the engine."""


class Difference(TypedDict):
    """One place where the two sides differ, such as `players.1.hand`."""

    path: str
    expected: Any
    actual: Any


class Failure(TypedDict):
    """What `classify` is told."""

    kind: str
    """Such as `views-differ` or `crash`."""
    summary: str
    differences: list[Difference]
    detail: str
    play: str | None
    """The failing play, or None if the game failed as it started."""


@dataclass(frozen=True, kw_only=True)
class Adapter(Generic[State]):
    """An engine or a model, as misplay sees it. Any callback may be `async`."""

    game: str
    """The game's name, as in its case files."""
    start: Callable[[Any], Result[State]] = _no_start
    """Starts a game from a setup. Shrinking drops keys and lowers numbers: see `Unsupported`.

    Only a model with `adopt` may leave it out.
    """
    play: Callable[[State, Any], Result[State | AnyOf | None]]
    """Returns the next state, or None if it changed the state in place.

    To refuse the play, return the state itself or raise `Refused`.
    """
    view: Callable[[State], object]
    """What is compared after every play, as a dict or dataclass. With `partial`, keys may be left out."""

    plays: Callable[[State], Items[Any]] | None = None
    """The legal plays, or a sample. Required of a model, and of an engine that runs without one.

    A play is text, or any value that a view may hold: a number, a tuple, a dict or a dataclass.
    """
    all_plays: bool | Callable[[State], Result[bool]] = False
    """Whether `plays` is complete, and so can be compared with the other side's."""
    illegal: Callable[[State], Items[Any]] | None = None
    """Nearly legal plays, which must be refused now."""
    over: Callable[[State], Result[bool]] | None = None
    """Whether the game has ended. Without it a stuck game looks ended, so no game counts as ended."""
    broken: Callable[[State], Items[str | Mapping[str, str]]] | None = None
    """The invariants that do not hold: each a name, or `{"name": ..., "detail": ...}`."""
    goals: Sequence[str] = ()
    """The names of what a run must reach to mean anything."""
    reached: Callable[[State, Any, State], Items[str]] | None = None
    """The goals that an accepted play met, given the state before, the play and the state after."""
    position: Callable[[State], object | None] | None = None
    """A setup that starts a game from right here, if there is one. It makes shrunk cases much shorter."""
    inspect: Callable[[State], object] | None = None
    """Anything that helps to understand a state. It is shown in the case viewer, and never compared."""
    picture: Callable[[State], Result[str | None]] | None = None
    """The position as lines of text. Only the case viewer asks for it, and an error in it fails nothing."""
    generate: Callable[[int], object] | None = None
    """Makes a setup from a seed, the same each time."""
    describe: Callable[[Any], Result[Mapping[str, object]]] | None = None
    """A play's `verb`, with its `seat` and `arguments` if it has any. By default misplay guesses them."""

    name: str | None = None
    """What reports call this program."""
    refuses_illegal: bool = True
    """False if the engine trusts its caller. It is then sent legal plays only."""
    partial: bool = False
    """Whether this side's view may lack keys, which are then not compared. By default that is a failure."""
    strict: bool = True
    """Whether plays are compared as text. If not, the order of a play's comma-separated names is free."""
    tolerance: float | None = None
    """Lets a float differ by this much, times the larger of 1 and the two numbers' sizes."""
    any_order: Sequence[str] = ()
    """The view keys whose lists are compared as multisets. A `set` needs no entry."""
    supports: Mapping[str, object] = field(default_factory=dict)
    """Limits for the generator of a game that misplay knows."""

    handshake: Mapping[str, object] = field(default_factory=dict)
    """More keys for the reply to `hello`."""
    ops: Mapping[str, Callable[[dict[str, Any], State | None], Result[Mapping[str, object]]]] = field(
        default_factory=dict
    )
    """More requests, by their `op`. Each gets the request and the game in progress, and returns the reply."""

    weights: Callable[[State, Sequence[Any]], Result[Weights] | AsyncIterable[float]] | None = None
    """How likely each of the given plays is to be chosen, from 0 (never) up, or None for this state.

    Either a list in their order, or a mapping in which a missing play weighs 1. It needs `plays`.
    """
    invent: bool = False
    """Lets misplay edit a `position` by its shape and start from it. See `Unsupported` for nonsense."""
    simpler: Callable[[Any], Items[object]] | None = None
    """Simpler setups than this one, boldest first, in place of shrinking by shape. Up to 1,000 are read."""
    classify: Callable[[Failure], Result[str | None]] | None = None
    """Names a failure's class, of which each is one fault. With None, misplay groups it by itself."""

    undo: Callable[[State], Result[State | None]] | None = None
    """Takes back the last legal play. Returns the new state, or None if it changed the state in place."""
    undo_rewinds_chance: bool = True
    """False if `undo` leaves the generator as it is. Plays that drew are then not undone."""
    reload: Callable[[State], Result[State]] | None = None
    """Returns the game after saving and loading it."""
    copy: Callable[[State], Result[State]] | None = None
    """Returns a copy, which plays on the original must not change, nor the reverse."""
    pure: bool = False
    """Whether `play` is a reducer that leaves its input alone. A state is then checked as its own `copy`."""

    knows: Callable[[State], Items[object]] | None = None
    """By seat, what the rules let it know now."""
    shown: Callable[[State], Items[object]] | None = None
    """By seat, all that the engine sends it: its view, its log, its prompts."""
    to_act: Callable[[State], Result[int | None]] | None = None
    """The seat that plays next, for plays that do not start with their seat's number."""

    drew: Callable[[State], Items[Mapping[str, object]] | None] | None = None
    """The draws since it was last asked, in order. See `Dice`, or `picked` and `shuffled`."""
    odds: Callable[[State], Result[Weights]] | None = None
    """The odds of each listed play where the next play is chance, or else None. It needs `plays`."""
    follows_chance: bool = False
    """Whether this model takes each outcome of chance from the engine. See `follow`."""
    must_end: bool = False
    """Whether the game can always be brought to an end. `position`, or else the view, must be all of it.

    It needs `over`.
    """
    whole_position: bool = False
    """Whether `position` loses nothing. A game that starts from it must then look and play like this one."""

    rules: Sequence[Rule] | Mapping[str, Rule] = ()
    """Each gets the view before an accepted play, the play and the view after. See `assume`.

    It asserts, or returns the fields that the view after must have.
    """
    symmetries: Sequence[Symmetry] = ()
    """The same game with the seats swapped, the board mirrored or the suits renamed."""
    adopt: Callable[[Any], Result[State | AnyOf]] | None = None
    """Makes this a simplified model: its state for a view of the engine's. See `Unmodelled` and `AnyOf`.

    Its `plays` are then those that the engine must offer, and its `illegal` those that it must not.
    """

    def has_a_start(self) -> bool:
        return self.start is not _no_start
