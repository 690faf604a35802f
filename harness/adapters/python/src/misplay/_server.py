"""Hands each request to the side that it is for."""

import random
import sys
from collections.abc import Callable
from typing import Any

from . import _dialogue, _dice
from ._adapter import Adapter
from ._case import play_case
from ._session import Session
from ._summary import summarize
from ._trace import trace_of
from ._wire import Writer, read


class Server:
    def __init__(
        self,
        engine: Adapter[Any],
        model: Adapter[Any] | None = None,
        cover: Callable[[], dict[str, object]] | None = None,
    ) -> None:
        self._engine = self._active = Session(engine, cover)
        self._engine.model = model
        self._model = model and Session(model)
        if self._model and self._model.simplified:
            self._engine.accepted = self._model.simplified.engines_plays
        self._put_back: Callable[[], None] | None = None

    def answer(self, line: str | bytes, send: Callable[[bytes], None]) -> None:
        try:
            request = read(line)
            session = self._model if request.get("side") == "model" and self._model else self._engine
        except (ValueError, AttributeError) as error:
            return send(Writer().write({"crash": trace_of(error)}))
        if session is not self._active:
            put_back, self._put_back, self._active = self._put_back, _set_aside(), session
            if put_back:
                put_back()
        if request.get("op") == "case":
            return play_case(session, request, send)
        if request.get("op") == "summarize":
            both = self._model if request.get("side") == "both" else None
            return summarize([both, session] if both else [session], request, send)
        return send(session.answer(request))


def _set_aside() -> Callable[[], None]:
    """Takes away what one side keeps in the process as a whole, so that the other cannot disturb it."""
    numpy = sys.modules.get("numpy.random")
    generator, numpys = random.getstate(), numpy and numpy.get_state()
    dialogues, untaken = set(_dialogue.open_dialogues), dict(_dice.untaken)
    _dialogue.open_dialogues.clear()
    _dice.untaken.clear()

    def put_back() -> None:
        random.setstate(generator)
        if numpy:
            numpy.set_state(numpys)
        _dialogue.open_dialogues.update(dialogues)
        _dice.untaken.update(untaken)

    return put_back
