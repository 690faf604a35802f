"""The request loop."""

import contextlib
import itertools
import os
import sys
from typing import Any

from . import _cover
from ._adapter import Adapter, State
from ._channel import Channel, open_channel
from ._dialogue import close_dialogues
from ._server import Server
from ._wire import read

# An engine may move elsewhere while it is imported.
_FOLDER = os.getcwd()

_cover.begin_if_in_time()


def serve(adapter: Adapter[State], *, model: Adapter[Any] | None = None) -> None:
    """Answers misplay's requests until it has no more. Printing now goes to standard error.

    With a `model`, this one program serves both sides, and `--engine` alone runs them in lockstep.
    """
    os.environ.pop(_cover.VARIABLE, None)
    # A socket that is closed with a reply unread ends in an error.
    with contextlib.suppress(ConnectionError):
        channel, first = _greeted()
        server = Server(adapter, model, _cover.recording.take if _cover.recording else None)
        for line in itertools.chain([first], channel.requests):
            if line.strip():
                server.answer(line, channel.send)
    close_dialogues()


def _greeted() -> tuple[Channel, bytes]:
    """The channel and its first request. If that asks for coverage too late, another process serves it."""
    if _cover.resumed:
        return _cover.resumed, b'{"op":"hello"}'
    channel = open_channel()
    if channel.requests.isatty():
        print("Waiting for requests. Give this command to `misplay check --engine`.", file=sys.stderr)
    first = channel.requests.readline()
    if not _cover.recording and (paths := _to_cover(first)):
        from ._cover.relaunch import relaunch

        relaunch(paths, _FOLDER, channel)
    return channel, first


def _to_cover(line: bytes) -> list[str]:
    # The session says what is wrong with a request.
    with contextlib.suppress(ValueError, TypeError, KeyError):
        return list(read(line)["cover"])
    return []
