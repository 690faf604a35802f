"""Runs the `misplay` binary from a test."""

import os
import shlex
from collections.abc import Sequence

Path = str | os.PathLike[str]
Command = str | Sequence[Path]
"""A command line, or its words. No shell sees it."""

_INTERRUPTED = 130


class FaultFound(AssertionError):
    """misplay found a failure. The message is its report."""


class CannotRun(RuntimeError):
    """The test was not done, or not all of it. The message says why, with any report."""


def check(
    *,
    engine: Command | None = None,
    model: Command | None = None,
    seed: int | None = None,
    cases: int | None = None,
    plays: int | None = None,
    max_plays: int | None = None,
    time: float | None = None,
    keep_going: bool = False,
    known: Path | None = None,
    save: Path | None = None,
    require_goals: bool = True,
    cwd: Path | None = None,
    args: Sequence[str] = (),
) -> str:
    """Runs `misplay check` with these options and any other `args`, and returns its report.

    Raises `FaultFound` for a failure or an unreached goal, and `CannotRun` if the test was not done.
    """
    __tracebackhide__ = True
    words = _flags(
        seed=seed, cases=cases, plays=plays, max_plays=max_plays, time=time, known=known, save=save
    )
    words += ["--keep-going"] * keep_going + ["--require-goals"] * require_goals
    return _run(["check", *words, *args], engine, model, cwd)


def replay(
    *paths: Path,
    engine: Command | None = None,
    model: Command | None = None,
    cwd: Path | None = None,
    args: Sequence[str] = (),
) -> str:
    """Runs `misplay replay` on case files or folders of them. It returns and raises as `check` does."""
    __tracebackhide__ = True
    return _run(["replay", *map(_text, paths), *args], engine, model, cwd)


def _run(words: list[str], engine: Command | None, model: Command | None, cwd: Path | None) -> str:
    __tracebackhide__ = True
    import subprocess  # Slow to import, and every adapter imports this module.

    if cwd is not None and not os.path.isdir(cwd):
        raise CannotRun(f"there is no folder `{cwd}` to run misplay in")
    command = [_binary(), *words, *_flags(engine=_quote(engine), model=_quote(model))]
    done = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace"
    )
    report = done.stdout + done.stderr
    if done.returncode == 1:
        raise FaultFound(f"\n{report}")
    if done.returncode != 0:
        what = "was interrupted" if done.returncode == _INTERRUPTED else "could not do the test"
        raise CannotRun(f"misplay {what} (status {done.returncode}):\n{report}")
    return done.stdout


def _binary() -> str:
    import shutil

    name = os.environ.get("MISPLAY") or _packaged_binary() or "misplay"
    if path := shutil.which(name):
        return os.path.abspath(path)
    raise CannotRun(f"cannot run `{name}`: put the misplay binary on PATH, or its path in $MISPLAY")


def _packaged_binary() -> str | None:
    """The wheel's own, which is not on PATH unless its environment is activated."""
    from importlib import metadata

    try:
        files = metadata.files("misplay") or []
    except metadata.PackageNotFoundError:
        return None
    return next((str(file.locate()) for file in files if file.name in ("misplay", "misplay.exe")), None)


def _flags(**values: object) -> list[str]:
    given = {name.replace("_", "-"): value for name, value in values.items() if value is not None}
    return [f"--{name}={_text(value)}" for name, value in given.items()]


def _text(value: object) -> str:
    return os.fsdecode(value) if isinstance(value, os.PathLike) else str(value)


def _quote(command: Command | None) -> str | None:
    import subprocess

    if command is None or isinstance(command, str):
        return command
    # misplay splits a command by the rules of its platform.
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(map(_text, command))
