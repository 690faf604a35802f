"""Domination's choice queue and reaction window, from docs/rules.md. What cards do is read off the engine."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from misplay import Adapter, AnyOf, Refused, assume, follow, serve

ATTACKS = {"Bandit", "Bureaucrat", "Catpurse", "Margrave", "Militia", "Mountebank", "Old Witch"}
ATTACKS |= {"Torturer", "Witch"}
REACTIONS = ["Moat", "Secret Chamber"]
QUESTIONS = {"pick": ["pick"], "choose": ["choose"], "yes-no": ["yes", "no"]}
VERBS = QUESTIONS | {"action": ["play", "end"], "buy": ["buy", "end"], "react": ["react", "done"]}


@dataclass(frozen=True)
class State:
    seen: Any  # The engine's latest view.
    to_act: int
    asking: str
    attack: str = ""
    landings: int = 0  # How often the attack is still to land.
    nested: bool = False  # Whether another card played the attack, and may go on after it.
    windows: dict[int, list[str]] = field(default_factory=dict)  # Of the victims still to go, in order.
    reacting: bool = False
    untouched: dict[int, Any] = field(default_factory=dict)  # The players whom this play must leave alone.


def adopt(view: Any) -> State:
    assume(view["asking"] in ("action", "buy"))
    return State(view, view["turn"], view["phase"])


def play(s: State, text: str) -> AnyOf:
    seat, verb, *named = text.split(" ", 2)
    if int(seat) != s.to_act or verb not in VERBS[s.asking]:
        raise Refused(f"seat {s.to_act} is asked for: {s.asking}")
    before, after = s.seen["players"], follow.view()
    assume(after["phase"] != "over")
    s = replace(s, seen=after, untouched=dict(enumerate(before)))
    played = Counter(after["players"][s.to_act]["in_play"]) - Counter(before[s.to_act]["in_play"])
    if s.windows:
        outcomes = answer(s, verb, "".join(named))
    elif attack := next((card for card in played if card in ATTACKS), None):
        # Throne Room plays a card by a pick, and follows it twice. Vassal plays one by a yes.
        outcomes = land(replace(s, attack=attack, landings=2 if verb == "pick" else 1, nested=verb != "play"))
    else:
        outcomes = resume(replace(s, untouched={}, nested=verb not in ("end", "buy")))
    return AnyOf(*outcomes)


def land(s: State) -> Iterator[State]:
    """The attacker's own part is done. Then all windows open together, from the attacker's left."""
    turn, players = s.seen["turn"], s.seen["players"]
    victims = [(turn + step) % len(players) for step in range(1, len(players))]
    hands = {seat: s.untouched.get(seat, players[seat])["hand"] for seat in victims}
    windows = {seat: [card for card in hands[seat] if card in REACTIONS] for seat in victims}
    return next_victim(replace(touch(s, turn), landings=s.landings - 1, windows=windows))


def next_victim(s: State) -> Iterator[State]:
    if not s.windows:
        yield from land(s) if s.landings else resume(s)
        return
    victim, window = next(iter(s.windows.items()))
    if window:
        yield replace(s, to_act=victim, asking="react")
    # The window was worked out from a hand that Margrave's draw may since have added a Reaction to.
    if not window or (s.attack == "Margrave" and victim not in s.untouched):
        yield from carry_out(s, victim)


def answer(s: State, verb: str, card: str) -> Iterator[State]:
    victim, window = s.to_act, Counter(s.windows[s.to_act])
    if verb == "react" and card not in window:
        raise Refused(f"the window has no {card}")
    if verb == "react" and card == "Moat":
        yield from next_victim(finish(s, victim))
    elif verb == "react" or s.reacting:
        if verb == "react":
            window[card] -= 1
        s = touch(s, victim)
        yield from ask(replace(with_window(s, victim, window), reacting=True), victim)
        # Only once the whole reaction is over is the window trimmed to the hand.
        window &= Counter(s.seen["players"][victim]["hand"])
        yield from next_victim(replace(with_window(s, victim, window), reacting=False))
    else:
        yield from carry_out(s, victim)


def carry_out(s: State, victim: int) -> Iterator[State]:
    """With the window empty, the attack asks its victim something, or is finished with them."""
    s = with_window(touch(s, victim), victim, Counter())
    yield from ask(s, victim)
    yield from next_victim(finish(s, victim))


def resume(s: State) -> Iterator[State]:
    """With no attack under way, only the player whose turn it is can be asked."""
    turn = s.seen["turn"]
    if s.nested:
        s = touch(s, turn)
        yield from ask(s, turn)
    yield replace(s, to_act=turn, asking=s.seen["phase"])


def ask(s: State, seat: int) -> Iterator[State]:
    """Whether a card asks anything, and which kind of question, is the engine's to say."""
    if s.seen["asking"] in QUESTIONS:
        yield replace(s, to_act=seat, asking=s.seen["asking"])


def touch(s: State, seat: int) -> State:
    return replace(s, untouched={other: was for other, was in s.untouched.items() if other != seat})


def with_window(s: State, victim: int, window: Counter[str]) -> State:
    return replace(s, windows=s.windows | {victim: list(window.elements())})


def finish(s: State, victim: int) -> State:
    return replace(s, windows={seat: window for seat, window in s.windows.items() if seat != victim})


def view(s: State) -> object:
    seats = range(len(s.seen["players"]))
    players = [s.untouched.get(seat, {}) | {"reactions": s.windows.get(seat, [])} for seat in seats]
    return {"to_act": s.to_act, "asking": s.asking, "players": players}


def plays(s: State) -> list[str]:
    if s.asking == "react":
        return [f"{s.to_act} done", *(f"{s.to_act} react {card}" for card in sorted({*s.windows[s.to_act]}))]
    return [f"{s.to_act} {verb}" for verb in VERBS[s.asking] if verb in ("yes", "no", "end")]


def illegal(s: State) -> Iterator[str]:
    """While a choice is open, the only legal plays are the answers of the one player who is asked."""
    tries = ["end", "buy Copper", "done", "yes", "no", "pick nothing", *(f"react {it}" for it in REACTIONS)]
    for seat, player in enumerate(s.seen["players"] if s.asking not in ("action", "buy") else []):
        for text in tries + [f"{verb} {card}" for verb in ("play", "pick") for card in player["hand"][:1]]:
            if seat != s.to_act or text.split()[0] not in VERBS[s.asking]:
                yield f"{seat} {text}"


serve(
    Adapter(
        game="domination",
        adopt=adopt,
        play=play,
        view=view,
        plays=plays,
        all_plays=lambda s: s.asking in ("react", "yes-no"),
        illegal=illegal,
        follows_chance=True,
    )
)
