"""Serves pyminion to misplay: `misplay check --engine "python examples/pyminion/adapter.py"`."""

import logging

from match import Match
from table import KINGDOM

from misplay import Adapter, serve

if __name__ == "__main__":
    # pyminion logs every move, which costs more than making it.
    logging.disable()
    serve(
        Adapter(
            game="domination",
            name="pyminion 0.4.0",
            supports={"cards": list(KINGDOM), "players": [2, 3, 4], "endings": ["short"]},
            # pyminion trusts its deciders, so a refusal would test only this adapter.
            refuses_illegal=False,
            # The view leaves out what pyminion does not keep, and what is in flux during a choice.
            partial=True,
            start=Match,
            play=Match.play,
            view=Match.view,
            plays=Match.plays,
            all_plays=Match.lists_all_plays,
            over=Match.is_over,
        )
    )
