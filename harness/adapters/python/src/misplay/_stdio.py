"""Keeps the engine away from the two streams that the protocol runs on."""

import functools
import os
import sys
from typing import BinaryIO


@functools.cache
def claim_stdio() -> tuple[BinaryIO, BinaryIO]:
    """Returns the requests and the replies. All else now prints to standard error and reads nothing.

    It moves the file descriptors, so it holds for C extensions and child processes too.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return requests, replies
