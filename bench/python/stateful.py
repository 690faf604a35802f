"""Hunts a fault with Hypothesis's stateful testing, and prints JSON."""

import argparse
import json
import os
import time

from hypothesis import HealthCheck, Phase, Verbosity, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from pair import Differs, Pair

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("game")
parser.add_argument("fault")
parser.add_argument("seed", type=int)
parser.add_argument("seconds", type=float)
parser.add_argument("steps", type=int, help="of a case")
parser.add_argument("choices", type=int, help="how many each step draws")
options = parser.parse_args()

# For a single choice this is quicker than bytes, `integers` or `data`. Most numbers of moves divide 120.
ONE_CHOICE = st.sampled_from([bytes([choice]) for choice in range(120)])
CHOICES = st.binary(min_size=options.choices, max_size=options.choices) if options.choices > 1 else ONE_CHOICE


class Hunt:
    def __init__(self, fault: str, budget: float) -> None:
        self.fault, self.budget, self.started, self.plays = fault, budget, 0.0, 0

    def end_if_due(self, found: bool = False) -> None:
        self.started = self.started or time.perf_counter()
        seconds = time.perf_counter() - self.started
        if found or seconds >= self.budget:
            print(json.dumps({"found": found, "seconds": seconds, "plays": self.plays}), flush=True)
            # Hypothesis has no time limit, and takes an exception for a failure to run again.
            os._exit(0)


def run(hunt: Hunt, cases: int, steps: int) -> None:
    class Machine(RuleBasedStateMachine):
        @initialize(opening=st.integers(0, 2**32 - 1))
        def start(self, opening: int) -> None:
            hunt.end_if_due()
            self.opening, self.pair = opening, Pair(options.game, hunt.fault, opening)

        @rule(choices=CHOICES)
        def move(self, choices: bytes) -> None:
            try:
                for choice in choices:
                    self.choose(choice)
            except Differs:
                hunt.end_if_due(found=True)
            hunt.end_if_due()

        def choose(self, choice: int) -> None:
            """No draw is wasted: forced moves follow at once, and a game that has ended starts the next."""
            if not self.pair.moves:
                self.opening += 1
                self.pair = Pair(options.game, hunt.fault, self.opening)
            while True:
                hunt.plays += 1
                self.pair.make(self.pair.moves[choice % len(self.pair.moves)])
                if len(self.pair.moves) != 1:
                    return

    fastest = settings(
        max_examples=cases,
        stateful_step_count=steps,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    run_state_machine_as_test(seed(options.seed)(Machine), settings=fastest)


# What Hypothesis loads on first use is start-up, so a short run without the fault comes first.
run(Hunt("", float("inf")), cases=3, steps=3)
run(Hunt(options.fault, options.seconds), cases=10**9, steps=options.steps)
