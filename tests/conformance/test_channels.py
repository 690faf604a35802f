"""The socket, and standard input and output."""

import json
import socket
import subprocess

from expected import view
from program import PATIENCE, TOKEN, environment, on_a_socket

HELLO = b'{"op":"hello","protocol":1}\n'


def piped(command, requests, **variables):
    env = environment(**variables)
    return subprocess.run(command, env=env, input=requests, capture_output=True, check=True, timeout=PATIENCE)


def test_what_the_game_prints_is_log_and_it_ends_with_its_socket(command):
    with on_a_socket(command) as program:
        assert program.start()["view"] == view(9, 0)
        program.stream.close()
        assert program.process.wait(PATIENCE) == 0
        assert "a new jar" in program.log()


def test_on_standard_output_what_the_game_prints_stays_out_of_the_replies(command, known_gap):
    known_gap("rust", "without its socket, the Rust library shares standard output with the game")
    done = piped(command, HELLO + '{"op":"start","setup":{"note":"née 🍬"}}\n'.encode())
    hello, started = map(json.loads, done.stdout.splitlines())
    assert (hello["game"], started["view"]) == ("jar", view(9, 0, "née 🍬"))
    assert b"a new jar" in done.stderr


def test_a_socket_that_is_out_of_reach_leaves_standard_input_and_output(command):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        done = piped(command, HELLO, MISPLAY_SOCKET=f"127.0.0.1:{deaf.getsockname()[1]}", MISPLAY_TOKEN=TOKEN)
    # A banner may come before the handshake.
    assert json.loads(done.stdout.splitlines()[-1])["game"] == "jar"


def test_with_no_interval_each_line_of_a_case_is_sent_before_the_next_play(launch):
    faulty = launch("exit")
    steps = [{"op": "play", "play": play} for play in ("take 1", "take 2")]
    faulty.request(op="case", setup={"left": 6}, steps=steps)
    assert [faulty.reply()["view"] for _ in range(2)] == [view(6, 0), view(5, 1)]
    assert faulty.process.wait(PATIENCE) == 3
