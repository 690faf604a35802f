//! proptest-state-machine's two traits, for any game with a model.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use arbitrary::Unstructured;
use proptest::prelude::Rng;
use proptest::strategy::{BoxedStrategy, Just, Strategy};
use proptest_state_machine::{ReferenceStateMachine, StateMachineTest};

use super::Lockstep;
use super::cargo_test::or_fail;
use crate::case::Step;
use crate::executor::{Claim, Generated, Pair, Side, Source};
use crate::failure::Stop;
use crate::game::{Game, Play, Setup, Start, Testable, Who, erase, generate};

/// Implements `ReferenceStateMachine` and `StateMachineTest` for a game whose model is `Clone`.
///
/// It works in `prop_state_machine!`, which needs `proptest` among your own dependencies and uses its own
/// shrinker. [`Machine::assert`] runs the same two traits with the game shrinker, which leaves far fewer plays.
pub struct Machine<G>(PhantomData<G>);

/// The reference state: the model, and the setup that it started from.
pub struct Reference<G: Game> {
    game: Arc<G>,
    setup: Arc<G::Setup>,
    /// Holds no engine, which need not be `Clone`.
    model: G::Model,
}

/// One step, or `None` once the game is over: proptest-state-machine has no terminal state.
pub type Transition<G> = Option<Step<<G as Game>::Play>>;

impl<G: Game<Model: Clone>> Reference<G> {
    /// The model at the start of this setup. Panics if the game has no model.
    pub fn new(game: Arc<G>, setup: G::Setup) -> Self {
        let model = game.model(&setup).expect("a state machine test needs a model; without one, use `Check`");
        let mut reference = Self { game, setup: Arc::new(setup), model };
        reference.change(|side| side.settle());
        reference
    }

    /// The model as it stands.
    pub fn model(&self) -> &G::Model {
        &self.model
    }

    /// Plays, and says whether the model accepted.
    fn play(&mut self, play: &G::Play) -> bool {
        let game = self.game.clone();
        self.change(|side| {
            side.try_play(game.as_dyn(), &Play::new(play.clone()), false)
                .and_then(|()| side.settle())
                .map(|()| side.refusal.is_none())
        })
    }

    fn draw(&self, bytes: &[u8]) -> Transition<G> {
        let game = self.game.as_dyn();
        let mut lead = Pair::of(game, Some(self.side()), None, false);
        fail_on(lead.list());
        let (play, claim) = fail_on(Generated::new(game, Unstructured::new(bytes), &[], 1).next(&lead, &[]))?;
        let play: &G::Play = play.typed();
        Some(Step {
            play: play.clone(),
            illegal: claim == Claim::Illegal || (claim == Claim::Probe && !self.clone().play(play)),
        })
    }

    fn side<'g>(&self) -> Side<'g>
    where
        G: 'g,
    {
        let tuning = self.game.tuning();
        Side::new(
            Who::Model,
            erase::<G, _>(self.model.clone(), tuning.model),
            (tuning.small_step_limit)(&self.setup),
        )
    }

    fn change<T>(&mut self, work: impl FnOnce(&mut Side<'_>) -> Result<T, Stop>) -> T {
        let mut side = self.side();
        let done = fail_on(work(&mut side));
        let model = side.rules.into_own().downcast().expect("the side was made of this model");

        self.model = *model;
        done
    }
}

impl<G: Game<Model: Clone>> Clone for Reference<G> {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), setup: self.setup.clone(), model: self.model.clone() }
    }
}

impl<G: Game> fmt::Debug for Reference<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.setup.fmt(f)
    }
}

impl<G: Game<Model: Clone> + Default + 'static> ReferenceStateMachine for Machine<G> {
    type State = Reference<G>;
    type Transition = Transition<G>;

    fn init_state() -> BoxedStrategy<Reference<G>> {
        let game = Arc::new(G::default());
        random_bytes::<1024>()
            .prop_filter_map("the generator gave no setup", move |bytes| {
                let u = &mut Unstructured::new(&bytes);
                let start = if generate::one_in(u, 8) { Start::Opening } else { Start::Position };
                or_fail(game.as_dyn().draw_setup(u, start))
                    .map(|setup| Reference::new(game.clone(), Setup::retyped(&setup)))
            })
            .boxed()
    }

    fn transitions(state: &Reference<G>) -> BoxedStrategy<Transition<G>> {
        let state = state.clone();
        random_bytes::<64>().prop_map(move |bytes| state.draw(&bytes)).boxed()
    }

    fn apply(mut state: Reference<G>, transition: &Transition<G>) -> Reference<G> {
        if let Some(step) = transition.as_ref().filter(|step| !step.illegal) {
            state.play(&step.play);
        }
        state
    }

    fn preconditions(state: &Reference<G>, transition: &Transition<G>) -> bool {
        transition.as_ref().is_none_or(|step| state.clone().play(&step.play) != step.illegal)
    }
}

impl<G: Game<Model: Clone> + Default + 'static> StateMachineTest for Machine<G> {
    type SystemUnderTest = Lockstep<G>;
    type Reference = Self;

    fn init_test(reference: &Reference<G>) -> Lockstep<G> {
        fail_on(Lockstep::with(&*reference.game, &reference.setup, true))
    }

    fn apply(mut pair: Lockstep<G>, reference: &Reference<G>, transition: Transition<G>) -> Lockstep<G> {
        if let Some(Step { play, illegal }) = transition {
            fail_on(pair.take(&reference.game, &play, Some(!illegal)));
        }
        pair
    }
}

fn random_bytes<const N: usize>() -> impl Strategy<Value = [u8; N]> {
    Just(()).prop_perturb(|(), mut rng| {
        let mut bytes = [0; N];
        rng.fill_bytes(&mut bytes);
        bytes
    })
}

#[track_caller]
fn fail_on<T>(result: Result<T, Stop>) -> T {
    match result {
        Ok(value) => value,
        Err(stop) => panic!("\n{stop}"),
    }
}
