"""Memory does not grow with the view times the plays."""

import os
import sys

import pytest
from desk import check, ferry


@pytest.mark.skipif(sys.platform != "linux", reason="`ru_maxrss` has other units elsewhere")
def test_a_long_game_with_a_view_of_a_megabyte(desk):
    running = desk.start(*check(ferry("laden"), "--max-plays=120", "--json", cases=2))
    _, status, usage = os.wait4(running.process.pid, 0)
    running.process.returncode = os.waitstatus_to_exitcode(status)
    assert running.exits(0).report["longest"] > 100
    assert usage.ru_maxrss < 200_000
