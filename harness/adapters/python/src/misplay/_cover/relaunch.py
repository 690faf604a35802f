"""Starts the program once more, since it loaded a covered file before the recorder was in place."""

import json
import os
import re
import runpy
import subprocess
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from .. import _cover
from .._channel import Channel, claim_stdio, inherited_channel
from .recorder import Recorder

# The user's folders stay off the path until the library is in, since they may hide a module that it needs.
_BOOT = """\
import sys
safe = sys.flags.isolated or getattr(sys.flags, "safe_path", False)
sys.path[: 0 if safe else 1] = []
sys.path.append(sys.argv.pop(1))
from misplay._cover.relaunch import resume
sys.path.pop()
resume(safe)"""


def relaunch(paths: list[str], folder: str, channel: Channel) -> NoReturn:
    """The new program runs in `folder`, and owes the reply to `hello`."""
    options, program = split_command(sys.orig_argv[1:])
    if program[0] not in ("-c", "-m") and os.path.isfile(script := getattr(_main(), "__file__", "")):
        program[0] = script
    library = str(Path(__file__).parents[2])
    descriptor = None
    if channel.connection:
        channel.send(b'{"restarting":true}')
        channel.connection.set_inheritable(True)
        descriptor = channel.connection.fileno()
    command = [sys.executable, *options, "-c", _BOOT, library, json.dumps([paths, descriptor]), *program]
    requests, replies, _ = claim_stdio()
    os.chdir(folder)
    sys.stderr.flush()
    if os.name == "nt":
        sys.exit(subprocess.call(command, stdin=requests, stdout=replies, close_fds=False))
    os.dup2(requests.fileno(), 0)
    os.dup2(replies.fileno(), 1)
    os.execv(sys.executable, command)


def split_command(words: list[str]) -> tuple[list[str], list[str]]:
    """The interpreter's options; and `-m`, `-c` or a script, with all that follows."""
    at = 0
    while words[at].startswith("-") and words[at] != "--":
        if ending := re.fullmatch(r"-([^-WXcm]*)([cm])(.*)", words[at], re.DOTALL):
            flags, kind, joined = ending.groups()
            options = [*words[:at], *([f"-{flags}"] if flags else [])]
            return options, [f"-{kind}", *([joined] if joined else []), *words[at + 1 :]]
        at += 2 if re.fullmatch(r"-[^-WX]*[WX]|--check-hash-based-pycs", words[at]) else 1
    return words[:at], words[at + (words[at] == "--") :]


def resume(has_a_safe_path: bool) -> None:
    """Runs the program as the interpreter would have, with the recorder in place."""
    _, handed_on, first, *rest = sys.argv
    paths, descriptor = json.loads(handed_on)
    _cover.resumed, _cover.recording = inherited_channel(descriptor), Recorder(paths)
    _cover.recording.install()
    home = {"-m": os.getcwd(), "-c": ""}.get(first, os.path.dirname(os.path.realpath(first)))
    sys.path[:0] = [] if has_a_safe_path else [home]
    sys.argv[:] = [first, *rest[first in ("-m", "-c") :]]
    sys.modules["__main__"] = ModuleType("__main__")
    if first == "-m":
        runpy.run_module(rest[0], run_name="__main__", alter_sys=True)
    elif first == "-c":
        exec(rest[0], vars(_main()))
    elif os.path.isdir(first) or first.endswith((".pyc", ".pyz", ".zip")):
        runpy.run_path(first, run_name="__main__")
    else:
        loader = SourceFileLoader("__main__", first)
        vars(_main()).update(__file__=first, __loader__=loader)
        loader.exec_module(_main())


def _main() -> ModuleType:
    return sys.modules["__main__"]
