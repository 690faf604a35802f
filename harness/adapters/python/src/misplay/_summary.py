"""Plays many games for one request, and answers with one line that has no view."""

import math
from collections.abc import Callable, Mapping, Sequence
from time import monotonic
from typing import Any

from ._adapter import Refused, Unsupported
from ._comparing import are_alike, careful_digest, quick_digest
from ._copies import detached
from ._policy import Chooser, Weights
from ._quick_side import Differs, QuickSide, Stopped
from ._session import Session
from ._trace import trace_of
from ._waiting import wait
from ._wire import Writer, as_read

Summary = dict[str, Any]


def summarize(
    sessions: Sequence[Session[Any]], request: Mapping[str, Any], send: Callable[[bytes], None]
) -> None:
    """The first side leads. A second one follows it, and the two are compared here."""
    try:
        reply = Writer().write({"games": _Batch(sessions, request, send).play()}, "summarize")
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        reply = Writer().write({"crash": trace_of(error)})
    send(reply)


class _Batch:
    def __init__(
        self, sessions: Sequence[Session[Any]], request: Mapping[str, Any], send: Callable[[bytes], None]
    ) -> None:
        self._sessions, self._request, self._send = sessions, request, send
        self._leader = sessions[0].adapter
        self._weights = Weights(self._leader, request.get("policy") or {})
        self._sign_is_due = monotonic() + request.get("interval", math.inf)

    def play(self) -> list[Summary]:
        summaries, room = list[Summary](), self._request.get("room", math.inf)
        for game in self._request["games"]:
            summary: Summary = {"plays": []}
            if "setup" not in game and self._leader.generate:
                summary["setup"] = as_read("generate", wait(self._leader.generate(game["seed"])))
            summary |= self._play_one(game, summary.get("setup", game.get("setup")), summary["plays"])
            summaries.append(summary)
            room -= len(game.get("plays", ())) + len(summary["plays"])
            if room <= 0 or "over" not in summary:
                break
            self._stay_alive()
        return summaries

    def _play_one(self, game: Mapping[str, Any], setup: object, chosen: list[object]) -> Summary:
        for session in self._sessions:
            session.end_game()
        # Text may stand for an enum, which only a list shows. A quick summary may stop in vain for that.
        all_list = self._request["compare"] == "plays" or not self._request.get("quick")
        lists = [all_list or "most" in game, all_list]
        sides = list[QuickSide]()
        try:
            for session, always_lists in zip(self._sessions, lists, strict=False):
                # A side may change the setup that it is given.
                sides.append(QuickSide(session.adapter, detached(setup), always_lists))
            return self._run(sides, game, chosen)
        except Unsupported as why:
            return {"unsupported": str(why)}
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            # Two sides take turns here, and may have parted only because they share `random`.
            if isinstance(error, Differs) or (len(sides) > 1 and isinstance(error, Refused)):
                return {"differ": True}
            return {"stopped": str(error) if isinstance(error, Stopped) else trace_of(error)}

    def _run(self, sides: list[QuickSide], game: Mapping[str, Any], chosen: list[object]) -> Summary:
        leader, follower = sides[0], sides[1] if len(sides) > 1 else None
        given, most, is_quick = game.get("plays", ()), game.get("most", 0), self._request.get("quick", False)
        compared, choose = self._request["compare"], Chooser(self._weights, game).choose
        add_to = None if follower or compared == "nothing" else quick_digest if is_quick else careful_digest
        made, passed, digest, own = 0, game.get("passed", 0), 0, leader.own
        for written in given[: passed if is_quick else 0]:
            for side in sides:
                side.pass_over(written)
            made += 1
            self._stay_alive()
        while True:
            seen = leader.look()
            if follower:
                its = follower.look()
                if not are_alike(seen, its, compared == "plays"):
                    raise Differs
            elif add_to:
                digest = add_to(digest, seen, compared == "plays")
            _, plays, is_over = seen
            if made < len(given):
                written = given[made]
                leader.play(leader.find(written))
            elif is_over and plays:
                raise Stopped("the game is over, and a play is still listed")
            elif is_over or len(chosen) == most:
                met = leader.reached | sides[-1].reached
                reached = {name: [at for at in its if at >= passed] for name, its in met.items()}
                return {"digest": digest, "over": is_over, "reached": reached}
            elif not plays:
                raise Stopped("stuck")
            else:
                at = choose(plays, leader.weights() if leader.has_weights else None, own.are_text)
                # As it is now, since a play may hold a piece that the game goes on to change.
                chosen.append(written := plays[at] if own.are_text else as_read("plays", plays[at]))
                leader.play(leader.plays[at])
            if follower:
                follower.play(follower.find(written))
            made += 1
            if monotonic() > self._sign_is_due:
                self._stay_alive()

    def _stay_alive(self) -> None:
        """The time limit is for one play, so a long batch shows that it is getting on."""
        if (now := monotonic()) > self._sign_is_due:
            self._send(b"{}")
            self._sign_is_due = now + self._request["interval"]
