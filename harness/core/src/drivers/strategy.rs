//! Generated cases as a proptest strategy, with the game shrinker as its `ValueTree`.

use std::fmt;
use std::sync::Arc;

use arbitrary::Unstructured;
use proptest::prelude::Rng;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::cargo_test::or_fail;
use crate::case::Case;
use crate::error::Error;
use crate::executor::{Executor, Generated, Shape};
use crate::failure::failure_of;
use crate::game::{DynGame, Testable};
use crate::variation::shrink::{Candidate, Shrinker};

/// Cases of `game`, from openings and from mid-game positions, for `proptest!` or a `TestRunner`.
///
/// A case that fails in lockstep shrinks to one that fails in the same way. One that fails only the test's
/// own assertions shrinks as far as those allow. Either way, every case offered can be played.
pub fn cases<G: Testable>(game: G) -> Cases<G> {
    Cases(Arc::new(game))
}

/// The strategy that [`cases`] returns.
pub struct Cases<G>(pub(crate) Arc<G>);

impl<G: Testable> fmt::Debug for Cases<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cases").field(&self.0.as_dyn().name()).finish()
    }
}

impl<G: Testable> Strategy for Cases<G> {
    type Tree = CaseTree<G>;
    type Value = Case<G>;

    fn new_tree(&self, source: &mut TestRunner) -> NewTree<Self> {
        loop {
            let shape = Shape::draw(&mut Unstructured::new(&source.rng().next_u64().to_le_bytes()), None);
            let mut bytes = vec![0; shape.bytes()];
            source.rng().fill_bytes(&mut bytes);
            match draw(self.0.as_dyn(), &bytes, shape).map_err(|error| error.to_string())? {
                Some(first) => {
                    return Ok(CaseTree { game: self.0.clone(), first, shrinker: None, on_trial: None });
                }
                None => source.reject_local("the generator gave no setup")?,
            }
        }
    }
}

fn draw(game: DynGame<'_>, bytes: &[u8], shape: Shape) -> Result<Option<Case>, Error> {
    let mut u = Unstructured::new(bytes);
    let Some(setup) = game.draw_setup(&mut u, shape.start)? else { return Ok(None) };
    let trace =
        Executor::new(game).lead(&setup, &mut Generated::new(game, u, &[], shape.steps), &mut |_, _| Ok(()));
    failure_of(trace.outcome.clone()).map(|_| Some(trace.case()))
}

/// A case and the state of its shrinking.
pub struct CaseTree<G: Testable> {
    game: Arc<G>,
    first: Case,
    shrinker: Option<Shrinker>,
    /// What proptest is testing now, if that is not the best case so far.
    on_trial: Option<Candidate>,
}

impl<G: Testable> ValueTree for CaseTree<G> {
    type Value = Case<G>;

    fn current(&self) -> Case<G> {
        let candidate = self.on_trial.as_ref().or(self.shrinker.as_ref().map(|shrinker| &shrinker.best));
        candidate.map_or(&self.first, |(case, _)| case).retyped()
    }

    fn simplify(&mut self) -> bool {
        let mut executor = Executor::new(self.game.as_dyn());
        let shrinker =
            self.shrinker.get_or_insert_with(|| or_fail(Shrinker::new(&mut executor, &self.first)));
        if let Some(still_failing) = self.on_trial.take() {
            shrinker.accept(still_failing);
        }
        self.on_trial = or_fail(shrinker.propose(&mut executor));
        self.on_trial.is_some()
    }

    fn complicate(&mut self) -> bool {
        // After the last proposal, the best case is current again.
        let passed = self.on_trial.take().is_some();
        if passed {
            self.simplify();
        }
        passed
    }
}
