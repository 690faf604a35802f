//! proptest-state-machine, with misplay's checks, and without any cost that can be spared it.
//!
//! It has no preconditions. Lockstep can judge any play, and the shrinker deletes more when it may leave a later
//! play illegal.

use std::cell::Cell;
use std::fmt::{self, Debug};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use misplay::arbitrary::Unstructured;
use misplay::proptest::prelude::Rng;
use misplay::proptest::strategy::{BoxedStrategy, Just, NewTree, Strategy};
use misplay::proptest::test_runner::{Config, RngAlgorithm, TestCaseError, TestError, TestRng, TestRunner};
use misplay::proptest_state_machine::ReferenceStateMachine;
use misplay::{Rules, Start, Stop};
use misplay_domination::{Domination, ModelSide, Play, Setup};

use super::Find;
use crate::cases::{
    Checked, PLAY_BYTES, SETUP_BYTES, draw_plain_play, draw_plain_setup, draw_play, draw_setup, model_of,
};

/// Whose generators draw the cases.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// Uniform strategies, as the crate's docs would have a user write them.
    Plain,
    OurOpenings,
    OurPositions,
}

/// Where the cases come from, and how many plays each has.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) source: Source,
    pub(crate) plays: usize,
}

/// Searches, and shrinks what it finds if asked to. `None` if the budget ran out first.
pub(crate) fn hunt(
    game: &Domination,
    shape: Shape,
    seed: u64,
    budget: Duration,
    shrink: bool,
) -> Result<Option<Find>> {
    let (started, found_after) = (Instant::now(), Cell::new(None));
    // `u32::MAX` would stand for the default limit on shrinking.
    let max_shrink_iters = if shrink { u32::MAX - 1 } else { 0 };
    let config = Config { cases: u32::MAX, max_shrink_iters, ..Config::default() };
    let result = run(shape, seed, config, |mut case| {
        // The crate panics if its counter has moved and no shrinking follows.
        case.2.take_if(|_| !shrink);
        // Only a failure ends proptest's loop early.
        if found_after.get().is_none() && started.elapsed() > budget {
            return Err(TestCaseError::fail("out of time"));
        }
        check(game, &case).map(drop).map_err(|stop| {
            found_after.set(found_after.get().or(Some(started.elapsed())));
            TestCaseError::fail(stop.to_string())
        })
    });
    let Err(TestError::Fail(_, shrunk)) = result else { bail!("proptest gave up: {result:?}") };
    let shrunk_plays = shrink.then(|| shrunk.1.iter().flatten().count());
    Ok(found_after.get().map(|after| Find { after, shrunk_plays }))
}

/// Runs cases that must pass, and counts their plays.
pub(crate) fn plays_in(game: &Domination, shape: Shape, cases: u32) -> Result<u64> {
    let plays = Cell::new(0);
    let result = run(shape, 1, Config::with_cases(cases), |case| {
        plays.set(plays.get() + check(game, &case).map_err(|stop| TestCaseError::fail(stop.to_string()))?);
        Ok(())
    });
    result.map(|()| plays.get()).or_else(|error| bail!("{error}"))
}

/// `None` once the game is over, since proptest-state-machine has no terminal state.
type Transition = Option<Play>;
/// What the crate's strategy yields. The counter tells its shrinker how many transitions a failure needed.
type Sequence = (Reference, Vec<Transition>, Option<Arc<AtomicUsize>>);

pub(crate) fn runner(seed: u64, config: Config) -> TestRunner {
    let config = Config { failure_persistence: None, ..config };
    let key = fastrand::Rng::with_seed(seed).u128(..).to_le_bytes();
    TestRunner::new_with_rng(config, TestRng::from_seed(RngAlgorithm::XorShift, &key))
}

fn run(
    shape: Shape,
    seed: u64,
    config: Config,
    test: impl Fn(Sequence) -> Result<(), TestCaseError>,
) -> Result<(), TestError<Sequence>> {
    let mut runner = runner(seed, config);
    let Shape { source, plays } = shape;
    match source {
        Source::Plain => runner.run(&Machine::<true, true>::sequential_strategy(plays), test),
        Source::OurOpenings => runner.run(&Machine::<false, true>::sequential_strategy(plays), test),
        Source::OurPositions => runner.run(&Machine::<false, false>::sequential_strategy(plays), test),
    }
}

/// `test_sequential`, but for its own run of the model: lockstep has one already.
fn check(game: &Domination, (reference, transitions, seen): &Sequence) -> Result<u64, Stop> {
    let (mut checked, mut plays) = (Checked::start(game, &reference.setup)?, 0);
    for (at, transition) in transitions.iter().enumerate() {
        seen.iter().for_each(|seen| seen.store(at + 1, Relaxed));
        if let Some(play) = transition {
            checked.play(play)?;
            plays += 1;
        }
    }
    checked.finish().map(|()| plays)
}

struct Machine<const PLAIN: bool, const OPENING: bool>;

/// Shared, so that a strategy can hold the model without copying it.
#[derive(Clone, Debug)]
struct Reference {
    setup: Rc<Setup>,
    model: Rc<ModelSide>,
    /// The game is over, and has been offered one more play to refuse.
    is_spent: bool,
}

impl<const PLAIN: bool, const OPENING: bool> ReferenceStateMachine for Machine<PLAIN, OPENING> {
    type State = Reference;
    type Transition = Transition;

    fn init_state() -> BoxedStrategy<Reference> {
        from_bytes::<SETUP_BYTES, _>(|u| {
            let start = if OPENING { Start::Opening } else { Start::Position };
            let setup = if PLAIN { draw_plain_setup(u) } else { draw_setup(u, start) };
            Reference { model: model_of(&setup).into(), setup: setup.into(), is_spent: false }
        })
    }

    fn transitions(state: &Reference) -> BoxedStrategy<Transition> {
        if state.is_spent {
            return Just(None).boxed();
        }
        let model = state.model.clone();
        from_bytes::<PLAY_BYTES, _>(move |u| {
            let mut legal = Vec::with_capacity(16);
            model.plays(&mut legal);
            Some(if PLAIN { draw_plain_play } else { draw_play }(&*model, &legal, u))
        })
    }

    fn apply(mut state: Reference, transition: &Transition) -> Reference {
        if let Some(play) = transition {
            state.is_spent = state.model.is_over() == Some(true);
            // A refused near miss changes nothing.
            let _ = Rc::make_mut(&mut state.model).play(play);
        }
        state
    }
}

/// The cheapest way from proptest's generator into ours. The value does not shrink, which costs the shrinker
/// no deletion: it has tried them all before it simplifies any play.
fn from_bytes<const N: usize, T: Clone + Debug + 'static>(
    draw: impl Fn(&mut Unstructured<'_>) -> T + 'static,
) -> BoxedStrategy<T> {
    FromBytes::<N, _>(draw).boxed()
}

struct FromBytes<const N: usize, F>(F);

impl<const N: usize, T: Clone + Debug, F: Fn(&mut Unstructured<'_>) -> T> Strategy for FromBytes<N, F> {
    type Tree = Just<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut bytes = [0; N];
        runner.rng().fill_bytes(&mut bytes);
        Ok(Just(self.0(&mut Unstructured::new(&bytes))))
    }
}

impl<const N: usize, F> Debug for FromBytes<N, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FromBytes<{N}>")
    }
}
