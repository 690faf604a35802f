"""The library's own socket, spoken to by a listener that stands for misplay."""

import contextlib
import json
import os
import socket
import subprocess
import sys

import pytest

HELLO = {"op": "hello", "protocol": 1}
TOKEN = "0123abcd"
ENGINE = """\
print("a banner", flush=True)
def view(state):
    import os, sys
    print("{}")
    return {"read": sys.stdin.read(), "found": [name for name in os.environ if name.startswith("MISPLAY_")]}
"""
SERVE = "misplay.serve(misplay.Adapter(game='g', start=list, play=None, view=rules.view))"


class Program:
    def __init__(self, process, stream):
        self.process, self.stream = process, stream

    def ask(self, **request):
        print(json.dumps(request), file=self.stream, flush=True)
        return self.next()

    def next(self):
        return json.loads(self.stream.readline())


@pytest.fixture
def launch(tmp_path):
    """Starts an adapter as misplay does. Its log is `log`."""
    (tmp_path / "rules.py").write_text(ENGINE)
    with contextlib.ExitStack() as stack:

        def launch(imports, **variables):
            (tmp_path / "adapter.py").write_text(f"{imports}\n{SERVE}")
            listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            log = stack.enter_context((tmp_path / "log").open("w"))
            env = {name: value for name, value in os.environ.items() if not name.startswith("MISPLAY_")}
            env |= {"MISPLAY_SOCKET": f"127.0.0.1:{listener.getsockname()[1]}", "MISPLAY_TOKEN": TOKEN}
            command, streams = [sys.executable, tmp_path / "adapter.py"], {"stdout": log, "stderr": log}
            process = subprocess.Popen(command, env=env | variables, stdin=subprocess.PIPE, **streams)
            stack.enter_context(process)
            stack.callback(process.kill)
            process.stdin.write(json.dumps(HELLO).encode() + b"\n")
            process.stdin.close()
            listener.settimeout(60)
            with listener.accept()[0] as connection:
                connection.settimeout(60)
                stream = stack.enter_context(connection.makefile("rw"))
            assert stream.readline() == TOKEN + "\n"
            return Program(process, stream)

        yield launch


def test_the_engine_gets_neither_the_protocol_nor_the_variables(launch, tmp_path):
    program = launch("import rules, misplay")
    assert program.ask(**HELLO)["game"] == "g"
    assert program.ask(op="start", setup={}) == {"view": {"read": "", "found": []}}
    program.stream.close()
    assert program.process.wait(60) == 0
    assert (tmp_path / "log").read_text() == "a banner\n{}\n"


def test_an_engines_default_timeout_is_not_the_channels(launch):
    program = launch("import socket, rules, misplay; socket.setdefaulttimeout(0)")
    assert program.ask(**HELLO)["game"] == "g"
    assert "view" in program.ask(op="start", setup={})


@pytest.mark.parametrize(
    ("imports", "covered", "starts"),
    [
        ("import misplay, rules", "rules.py", 1),
        ("import rules, misplay", "rules.py", 2),
        ("import misplay, rules", ".", 2),
    ],
)
def test_coverage_starts_again_only_if_it_must_and_says_so(launch, tmp_path, imports, covered, starts):
    paths = [str(tmp_path / covered)]
    program = launch(imports, MISPLAY_COVER=json.dumps(paths))
    reply = program.ask(**HELLO, cover=paths)
    if starts == 2:
        assert reply == {"restarting": True}
        reply = program.next()
    assert reply["can"] == ["cover"]
    assert program.ask(op="cover")["ran"][str(tmp_path.resolve() / "rules.py")] == [1, 2]
    assert program.ask(op="start", setup={}) == {"view": {"read": "", "found": []}}
    assert (tmp_path / "log").read_text().count("a banner") == starts
