"""Runs the binary in a folder of the test's own, on the engines in programs/."""

import json
import os
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).parent / "programs"
# Only a test that is about to fail waits this long.
DEADLINE = 90
SAVED = "misplay-failures"
ENDLESS = "--cases=1000000000"


def program(name: str, *words: str, folder: Path = PROGRAMS) -> str:
    return shlex.join([sys.executable, "-S", str(folder / f"{name}.py"), *words])


def greenhouse(*faults: str) -> str:
    return f"--engine={program('greenhouse', *faults)}"


def tunnel(*quirks: str) -> str:
    return f"--engine={program('tunnel', *quirks)}"


def ferry(*quirks: str, role: str = "engine") -> str:
    return f"--{role}={program('ferry', *quirks)}"


def on(view: object, *plays: str, **more: object) -> dict[str, object]:
    """A state for scripted.py in which the game goes on."""
    return {"view": view, "plays": plays or ["step"], **more}


def over(view: object, **more: object) -> dict[str, object]:
    return {"view": view, "plays": [], "over": True, **more}


def check(*words: str, cases: int | None = 40) -> list[str]:
    return ["check", "--seed=1", "--jobs=1", f"--cases={cases}" if cases else ENDLESS, *words]


def wait_for(what: str, condition):
    deadline = time.monotonic() + DEADLINE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return result


@dataclass
class Done:
    out: str
    err: str

    @property
    def report(self):
        return json.loads(self.out)

    @property
    def failure(self):
        [failure] = self.report["failures"]
        return failure

    @property
    def warnings(self) -> str:
        return "\n".join(self.report["warnings"])

    @property
    def untested(self) -> str:
        return "\n".join(self.report["untested"])


class Running:
    def __init__(self, process: subprocess.Popen, out: Path, err: Path) -> None:
        self.process, self.out, self.err = process, out, err

    def until(self, what: str, condition):
        """Waits for something that must happen while the run goes on."""
        result = wait_for(what, lambda: self.process.poll() is not None or condition())
        assert self.process.poll() is None, f"it ended before {what}:\n{self.err.read_text()}"
        return result

    def until_it_says(self, text: str) -> "Running":
        self.until(f"`{text}`", lambda: text in self.err.read_text(encoding="utf-8"))
        return self

    def signal(self, number: int) -> "Running":
        self.process.send_signal(number)
        return self

    def exits(self, status: int) -> Done:
        self.process.wait(DEADLINE)
        done = Done(self.out.read_text(encoding="utf-8"), self.err.read_text(encoding="utf-8"))
        assert self.process.returncode == status, done.out[-3000:] + done.err[-3000:]
        return done


class Desk:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.runs: list[Running] = []

    def start(self, *words: str, **options) -> Running:
        out, err = (self.folder / f"run-{len(self.runs)}.{stream}" for stream in ("out", "err"))
        with out.open("wb") as stdout, err.open("wb") as stderr:
            streams = {"stdin": subprocess.DEVNULL, "stdout": stdout, "stderr": stderr}
            options = {"cwd": self.folder, **streams, **options}
            command = [os.environ.get("MISPLAY", "misplay"), *words]
            self.runs.append(Running(subprocess.Popen(command, **options), out, err))
        return self.runs[-1]

    def start_playing(self, *words: str, **options) -> Running:
        """Starts a run on a `telling` tunnel, and returns once it has surely counted a game."""
        running = self.start(*words, **options)
        self.let_play(running)
        return running

    def let_play(self, running: Running) -> None:
        games = self.folder / "games"
        games.write_text("")
        running.until("more games", lambda: games.stat().st_size > 200)

    def run(self, status: int, *words: str, **options) -> Done:
        return self.start(*words, **options).exits(status)

    def json(self, status: int, *words: str) -> Done:
        return self.run(status, *words, "--json")

    def write(self, name: str, text: str) -> Path:
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
        return file

    def write_case(self, name: str, *plays: str, game="greenhouse", top="", setup="beds = 2") -> Path:
        steps = "".join(f"\n[[step]]\nplay = {json.dumps(play)}\n" for play in plays)
        return self.write(name, f'format = 1\ngame = "{game}"\n{top}\n[setup]\n{setup}\n{steps}')

    def scripted(self, role: str, *states: object, setups=({},), accept=(), **hello: object) -> str:
        """The option that makes scripted.py the `engine` or the `model`."""
        script = {"states": states, "setups": setups, "accept": accept, "hello": hello}
        self.write(f"{role}.json", json.dumps(script))
        return f"--{role}={program('scripted', f'{role}.json')}"

    def saved(self, pattern: str = "*.toml") -> list[Path]:
        return sorted((self.folder / SAVED).glob(pattern))

    def mark_known(self) -> Path:
        """Marks the one saved case as a user would, and moves it to known/."""
        [file] = self.saved()
        known = self.write("known/case.toml", 'known = "it can wait"\n' + file.read_text(encoding="utf-8"))
        file.unlink()
        return known

    def close(self) -> None:
        for running in self.runs:
            running.process.kill()
            running.process.wait()
