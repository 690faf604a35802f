import copy
import random
import subprocess
import sys
from pathlib import Path

import pytest
from games import GAMES
from pair import Differs, play_at_random

# The first seed whose random game meets the fault.
WITNESSES = {
    "smaller-die-allowed": 4,
    "high-die-misses-the-six": 1,
    "bears-off-after-a-hit": 14,
    "look-ahead-misses-home": 1,
    "backgammon-ignores-bar": 2373,
    "reverse-does-not-skip": 0,
    "bluff-ignores-named-colour": 1,
    "reshuffle-ends-penalty": 2,
    "going-out-drops-stack": 38,
    "exact-target-plays-on": 94,
    "wharf-1": 8541,
    "wharf-2": 4244,
    "wharf-3": 162,
    "wharf-4": 3410,
    "wharf-5": 156,
    "wharf-6": 123,
    "wharf-7": 978,
    "wharf-8": 1340,
    "wharf-9": 2198,
    "marches-1": 91,
    "marches-2": 816,
    "marches-3": 6521,
    "marches-4": 1077,
    "marches-5": 204,
    "marches-6": 940,
    "marches-7": 339,
    "marches-8": 1160,
    "marches-9": 987,
}


@pytest.mark.parametrize(("game", "fault"), [(game, fault) for game in GAMES for fault in GAMES[game].FAULTS])
def test_a_game_from_the_opening_meets_the_fault(game, fault):
    assert play_at_random(game, "", WITNESSES[fault]) > 0
    with pytest.raises(Differs):
        play_at_random(game, fault, WITNESSES[fault])


@pytest.mark.parametrize("rules", GAMES.values())
def test_every_position_of_a_game_can_be_started_from(rules):
    game, chance = rules.opening(1), random.Random(1)
    while not game.is_over():
        loaded = rules(seed=game.seed, **copy.deepcopy(game.view()))
        assert loaded == game
        assert loaded.is_possible()
        game.make(chance.choice(game.moves()))


@pytest.mark.parametrize("script", ["stateful.py", "pair.py"])
@pytest.mark.parametrize(
    ("fault", "seconds", "said"), [("reverse-does-not-skip", "60", b"found\n"), ("", "0.2", b"")]
)
def test_a_peer_reports_a_find_and_nothing_else(tmp_path, script, fault, seconds, said):
    words = [sys.executable, Path(__file__).with_name(script), "shedding", fault, "1", seconds]
    assert subprocess.run(words, cwd=tmp_path, check=True, capture_output=True).stderr == said
