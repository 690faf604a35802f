"""Blocking callbacks as request and reply."""

import threading
from collections.abc import Callable, Coroutine
from queue import SimpleQueue
from typing import Any, cast

from ._adapter import Refused
from ._question import Answer, Question


class _Abandoned(BaseException):
    """Unwinds an engine whose game is no longer wanted. `except Exception` does not stop it."""


class Dialogue:
    """Turns an engine that calls its players into one that is handed plays.

    The engine runs on a thread of its own, but only while `start` or `play` waits for it, so nothing needs
    a lock. `serve` closes every open dialogue before it starts the next game.
    """

    def __init__(self) -> None:
        self.question: Question[Any] | None = None
        """The open question. There is none once the engine has returned."""
        self._repeats: list[object] = []
        self._answers: SimpleQueue[object] = SimpleQueue()
        self._pauses: SimpleQueue[BaseException | None] = SimpleQueue()
        self._is_closed = False

    def start(self, engine: Callable[[], object]) -> None:
        """Runs the engine up to its first question."""
        open_dialogues.add(self)
        threading.Thread(target=self._run, args=(engine,), name="misplay engine", daemon=True).start()
        self._wait_for_engine()

    def play(self, play: str) -> None:
        """Answers the open question, and runs the engine up to the next. Raises `Refused` for no answer."""
        if self.question is None:
            raise Refused("the game is over")
        self._resume(self.question.read(play))
        self._wait_for_engine()

    def ask(self, question: Question[Answer], times: int = 1) -> Answer:
        """For the engine's callbacks: waits for the play that answers the question, unless it is forced.

        Where the engine asks several `times` in a row what the rules ask once, one play answers them all.
        """
        if self._is_closed:
            # A bare `except` swallowed `_Abandoned`. Raising it again could spin for ever, so sleep instead.
            self._pauses.put(None)
            threading.Event().wait()
        if question.forced:
            return question.forced()
        if self._repeats:
            return cast(Answer, self._repeats.pop())
        self.question = question
        self._pauses.put(None)
        answer = self._answers.get()
        if self._is_closed:
            raise _Abandoned
        self._repeats = [answer] * (times - 1)
        return cast(Answer, answer)

    def close(self) -> None:
        """Unwinds the engine, which ends its thread."""
        open_dialogues.discard(self)
        if self.question is not None:
            self._is_closed = True
            self._resume(None)
            self._pauses.get()

    def _resume(self, answer: object) -> None:
        self.question = None
        self._answers.put(answer)

    def _run(self, engine: Callable[[], object]) -> None:
        outcome = None
        try:
            if isinstance(running := engine(), Coroutine):
                import asyncio

                # `ask` blocks this thread, so the engine cannot share a loop with the adapter's callbacks.
                asyncio.run(running)
        except BaseException as error:
            outcome = error
        open_dialogues.discard(self)
        self._pauses.put(outcome)

    def _wait_for_engine(self) -> None:
        error = self._pauses.get()
        if isinstance(error, Refused):
            # The engine has unwound, and cannot go on as a refusal promises.
            raise RuntimeError(f"refused too late: {error}") from error
        if error is not None:
            raise error


open_dialogues: set[Dialogue] = set()


def close_dialogues() -> None:
    while open_dialogues:
        open_dialogues.pop().close()
