"""Hunts a fault with Hypothesis's stateful testing. It takes GAME, FAULT, SEED and SECONDS."""

import os
import sys
import time

from hypothesis import HealthCheck, Phase, Verbosity, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from pair import Differs, Pair

GAME, FAULT, SEED, SECONDS = sys.argv[1:]
END = time.perf_counter() + float(SECONDS)
# One choice a step, as its docs would have it, is several times slower.
STEPS, CHOICES_OF_A_STEP = 24, 256


class Machine(RuleBasedStateMachine):
    @initialize(opening=st.integers(0, 2**32 - 1))
    def start(self, opening: int) -> None:
        self.opening, self.pair = opening, Pair(GAME, FAULT, opening)

    @rule(choices=st.binary(min_size=CHOICES_OF_A_STEP, max_size=CHOICES_OF_A_STEP))
    def move(self, choices: bytes) -> None:
        # Hypothesis has no time limit, and takes an exception for a failure to run again.
        try:
            for choice in choices:
                self.choose(choice)
        except Differs:
            print("found", file=sys.stderr, flush=True)
            os._exit(0)
        if time.perf_counter() > END:
            os._exit(0)

    def choose(self, choice: int) -> None:
        """No draw is wasted: forced moves follow at once, and a game that has ended starts the next."""
        if not self.pair.moves:
            self.opening += 1
            self.pair = Pair(GAME, FAULT, self.opening)
        while True:
            self.pair.make(self.pair.moves[choice % len(self.pair.moves)])
            if len(self.pair.moves) != 1:
                return


fastest = settings(
    max_examples=10**9,
    stateful_step_count=STEPS,
    phases=[Phase.generate],
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
)
run_state_machine_as_test(seed(int(SEED))(Machine), settings=fastest)
