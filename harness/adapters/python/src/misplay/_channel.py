"""The streams that the protocol runs on, which the engine is kept away from."""

import functools
import os
import sys
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

if TYPE_CHECKING:
    from socket import socket


class Channel(NamedTuple):
    requests: BinaryIO
    replies: BinaryIO
    connection: "socket | None" = None
    """None on standard input and output."""

    def send(self, line: bytes) -> None:
        self.replies.write(line + b"\n")
        self.replies.flush()


def open_channel() -> Channel:
    """misplay's socket if it offers one, and otherwise standard input and output."""
    stdio = claim_stdio()
    # Removed, so that no child of the engine takes them for its own.
    address, token = os.environ.pop("MISPLAY_SOCKET", ""), os.environ.pop("MISPLAY_TOKEN", "")
    if not address or not token:
        return stdio
    import socket

    host, _, port = address.rpartition(":")
    try:
        connection = socket.create_connection((host, int(port)), timeout=None)
    except OSError as error:
        # A sandbox may pass the variables on, and have a network of its own.
        print(f"misplay: cannot reach {address} ({error}), so using standard input", file=sys.stderr)
        return stdio
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    channel = _over(connection)
    channel.send(token.encode())
    return channel


def inherited_channel(descriptor: int | None) -> Channel:
    """The channel that this program had before it started once more."""
    stdio = claim_stdio()
    if descriptor is None:
        return stdio
    import socket

    connection = socket.socket(fileno=descriptor)
    connection.set_inheritable(False)
    return _over(connection)


@functools.cache
def claim_stdio() -> Channel:
    """Returns standard input and output. All else now prints to standard error and reads nothing.

    It moves the file descriptors, so it holds for C extensions and child processes too.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return Channel(requests, replies)


def _over(connection: "socket") -> Channel:
    return Channel(connection.makefile("rb"), connection.makefile("wb"), connection)
