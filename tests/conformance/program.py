"""Speaks the protocol to a process, as misplay does."""

import contextlib
import json
import os
import socket
import subprocess
import tempfile

PATIENCE = 30
TOKEN = "0123abcd"
END = {"end": True}


class Program:
    def __init__(self, process, stream, log):
        self.process, self.stream, self._log = process, stream, log
        self.handshake = self.ask(op="hello", protocol=1)

    def send(self, line):
        self.stream.write(line + b"\n")
        self.stream.flush()

    def request(self, **request):
        self.send(json.dumps(request, ensure_ascii=False).encode())

    def reply(self):
        line = self.stream.readline()
        assert line.endswith(b"\n"), f"the program has gone:\n{self.log()[-2000:]}"
        return json.loads(line.decode())

    def ask(self, **request):
        self.request(**request)
        return self.reply()

    def start(self, **setup):
        return self.ask(op="start", setup=setup)

    def play(self, play):
        return self.ask(op="play", play=play)

    def case(self, **request):
        """The replies before the case's last line."""
        self.request(op="case", **request)
        return list(iter(self.reply, END))

    def log(self):
        self._log.seek(0)
        return self._log.read().decode(errors="replace")


def environment(**variables):
    """In the C locale, so that no library can lean on the machine's for UTF-8."""
    own = {name: value for name, value in os.environ.items() if not name.startswith("MISPLAY_")}
    return own | {"LC_ALL": "C"} | variables


@contextlib.contextmanager
def on_a_socket(command):
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        log = stack.enter_context(tempfile.TemporaryFile("a+b"))
        env = environment(MISPLAY_SOCKET=f"127.0.0.1:{listener.getsockname()[1]}", MISPLAY_TOKEN=TOKEN)
        process = subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=log, stderr=log)
        stack.enter_context(process)
        stack.callback(process.kill)
        listener.settimeout(PATIENCE)
        with listener.accept()[0] as connection:
            connection.settimeout(PATIENCE)
            stream = stack.enter_context(connection.makefile("rwb"))
        assert stream.readline().decode() == TOKEN + "\n"
        yield Program(process, stream, log)
