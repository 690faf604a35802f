"""Reports which lines ran, for `misplay check --cover`. Its modules are slow to import, so they come late."""

import json
import os
from typing import TYPE_CHECKING

from .._channel import Channel

if TYPE_CHECKING:
    from .recorder import Recorder

VARIABLE = "MISPLAY_COVER"

recording: "Recorder | None" = None
"""Set if it has seen every covered file being imported."""
resumed: Channel | None = None
"""Set in a program that was started once more. It owes the reply to `hello`."""


def begin_if_in_time() -> None:
    """Spares the program a second start, if it has yet to load any file that misplay wants covered."""
    global recording
    if paths := os.environ.get(VARIABLE):
        from .recorder import Recorder

        if not (early := Recorder(json.loads(paths))).has_missed_a_module():
            recording = early
            recording.install()
