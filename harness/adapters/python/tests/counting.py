"""A counter served in this process, for tests that look at the game's own objects."""

import json

from misplay import Adapter
from misplay._server import Server

HELLO = {"op": "hello", "protocol": 1}
START = {"op": "start", "setup": {}}
UP = {"op": "play", "play": "up"}


def served(adapter, model=None):
    """A function from the line of a request to the lines of its answer."""
    server = Server(adapter, model)

    def answer(line):
        sent = []
        server.answer(line, sent.append)
        return b"\n".join(sent)

    return answer


def counting(**options):
    """The state is `[count]`, and only `up` is legal."""
    reducer = {
        "game": "count",
        "start": lambda setup: [0],
        "play": lambda state, play: [state[0] + 1] if play == "up" else state,
        "view": lambda state: {"count": state[0]},
    }
    return Adapter(**reducer | options)


def counter(model=None, **options):
    """A function from a request to its reply, or to the list of them if there are several."""
    answer = served(counting(**options), model)

    def ask(request):
        replies = list(map(json.loads, answer(json.dumps(request)).split(b"\n")))
        return replies if len(replies) > 1 else replies[0]

    return ask
