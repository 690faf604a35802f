"""The generators that the connectors hand to a game do all that numpy's do."""

import copy
import pickle
from types import SimpleNamespace

import numpy as np
import pytest

from misplay._learning.chance import Chance


def recorded(make):
    chance, seeding = Chance(), SimpleNamespace(np_random=lambda seed: (make(seed), seed))
    with chance.handed_out_by(seeding):
        return chance, seeding.np_random(5)[0]


def shuffled(rng, items, **named):
    rng.shuffle(items, **named)
    return items


USES = {
    "name": lambda rng: str(rng).split(" at ")[0],
    "constructor": lambda rng: type(rng)(np.random.PCG64(1)).permutation(9),
    "copy": lambda rng: copy.copy(rng).permutation(9),
    "deep copy": lambda rng: copy.deepcopy(rng).permutation(9),
    "pickle": lambda rng: pickle.loads(pickle.dumps(rng)).permutation(9),
    "choice": lambda rng: rng.choice(9, 3, replace=False),
    "rows": lambda rng: shuffled(rng, np.eye(4)),
}
MODERN = {
    "spawn": lambda rng: [it.integers(99) for child in rng.spawn(2) for it in [child, *child.spawn(1)]],
    "columns": lambda rng: shuffled(rng, np.eye(4), axis=1),
    "permuted": lambda rng: rng.permuted(np.arange(9)),
}


@pytest.mark.parametrize(
    ("make", "use"),
    [(np.random.RandomState, use) for use in USES] + [(np.random.default_rng, use) for use in USES | MODERN],
)
def test_each_use_gives_what_numpy_gives_and_leaves_the_same_generator(make, use):
    ours, real = recorded(make)[1], make(5)
    assert np.array_equal((USES | MODERN)[use](ours), (USES | MODERN)[use](real))
    assert ours.random() == real.random()


def test_the_draws_of_a_spawned_generator_are_recorded():
    chance, rng = recorded(np.random.default_rng)
    outcome = rng.spawn(1)[0].integers(6)
    assert [draw["outcome"] for draw in chance.take()] == [outcome]


def test_copies_that_come_back_from_a_step_are_one_generator_again():
    (chance, rng), real = recorded(np.random.RandomState), np.random.RandomState(5)
    assert rng.normal() == real.normal()
    chance.mark()
    dealer, judge = copy.deepcopy(rng), copy.deepcopy(rng)
    rng.normal(), rng.randint(999)
    chance.rewind()
    chance.take()
    assert rng.normal() == real.normal()
    outcomes = [it.randint(999) for it in (dealer, judge, rng)]
    assert outcomes == [draw["outcome"] for draw in chance.take()] == [real.randint(999) for _ in range(3)]
