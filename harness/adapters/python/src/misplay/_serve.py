"""The request loop."""

import contextlib
import itertools
import os
import sys
from collections.abc import Iterable
from typing import BinaryIO

from ._adapter import Adapter, State
from ._dialogue import close_dialogues
from ._session import Session
from ._stdio import claim_stdio
from ._wire import read

# An engine may move elsewhere while it is imported.
_FOLDER = os.getcwd()


def serve(adapter: Adapter[State]) -> None:
    """Answers misplay's requests until standard input closes. Printing now goes to standard error."""
    requests, replies = claim_stdio()
    if requests.isatty():
        print("Waiting for requests. Give this command to `misplay check --engine`.", file=sys.stderr)
    session, lines = _greeted(adapter, requests, replies)
    for line in lines:
        if line.strip():
            replies.write(session.answer(line) + b"\n")
            replies.flush()
    close_dialogues()


def _greeted(
    adapter: Adapter[State], requests: BinaryIO, replies: BinaryIO
) -> tuple[Session[State], Iterable[bytes]]:
    """A session and its requests. If the first asks for coverage, another process serves them."""
    # Only a program that reports coverage has imported this, which takes a while.
    if recorder := getattr(sys.modules.get("misplay._cover.relaunch"), "recorder", None):
        return Session(adapter, recorder.take), itertools.chain([b'{"op":"hello"}'], requests)
    first = requests.readline()
    if paths := _to_cover(first):
        from ._cover.relaunch import relaunch

        relaunch(paths, _FOLDER, requests, replies)
    return Session(adapter), itertools.chain([first], requests)


def _to_cover(line: bytes) -> list[str]:
    # The session says what is wrong with a request.
    with contextlib.suppress(ValueError, TypeError, KeyError):
        return list(read(line)["cover"])
    return []
