//! Lockstep for plays that come from somewhere else.

use std::any::Any;

use crate::executor::{Options, Pair, Side};
use crate::failure::Stop;
use crate::game::{Game, Listing, Play, Rules, Setup, Testable, Who, erase, follow, start_side};

/// A model and an engine in the same game, compared after every play.
///
/// Use it to check plays that come from somewhere else, such as a bot or a recorded game.
pub struct Lockstep<G: Game> {
    model: Option<G::Model>,
    /// Absent only while a play is made.
    engine: Option<G::Engine>,
    plays: Vec<G::Play>,
    listing: Listing,
    small_step_limit: u64,
    thorough: bool,
}

impl<G: Game> Lockstep<G> {
    /// Starts both sides and compares them.
    pub fn start(game: &G, setup: &G::Setup) -> Result<Self, Stop> {
        Self::with(game, setup, false)
    }

    /// The leader's legal plays, or a sample of them. Empty once the game is over.
    pub fn plays(&self) -> &[G::Play] {
        &self.plays
    }

    /// The model, or the engine if there is no model.
    pub fn leader(&self) -> &dyn Rules<G> {
        let model = self.model.as_ref().map(|it| it as &dyn Rules<G>);
        model.or(self.engine.as_ref().map(|it| it as _)).expect("there is an engine")
    }

    /// Offers a play to both sides, checks them, and says whether it was legal.
    pub fn play(&mut self, game: &G, play: &G::Play) -> Result<bool, Stop> {
        self.take(game, play, None)
    }

    pub(super) fn with(game: &G, setup: &G::Setup, thorough: bool) -> Result<Self, Stop> {
        let setup = &Setup::new(setup.clone());
        let mut pair = Pair::start(
            game.as_dyn(),
            setup,
            Options { thorough, ..Options::default() },
            &mut |who, followed| {
                follow::offer(followed);
                who.guard(|| start_side(game, who, setup))
            },
        )?;
        pair.begin(game.as_dyn()).map(|()| Self::of(pair))
    }

    pub(super) fn take(&mut self, game: &G, play: &G::Play, legal: Option<bool>) -> Result<bool, Stop> {
        let (tuning, side) = (game.tuning(), |who, rules| Side::new(who, rules, self.small_step_limit));
        let model = self.model.take().map(|it| side(Who::Model, erase::<G, _>(it, tuning.model)));
        let engine = self.engine.take().map(|it| side(Who::Engine, erase::<G, _>(it, tuning.engine)));
        let mut pair = Pair::of(game.as_dyn(), model, engine, self.thorough);
        (pair.plays, pair.listing) = (Box::new(std::mem::take(&mut self.plays)), self.listing);
        let outcome = pair.take(game.as_dyn(), &Play::new(play.clone()), legal);
        *self = Self::of(pair);
        outcome
    }

    fn of(pair: Pair<'_>) -> Self {
        fn own<T: Any>(erased: Box<dyn Any>) -> T {
            *erased.downcast().expect("it is of the game's own type")
        }
        Self {
            small_step_limit: pair.leader().small_step_limit,
            model: pair.model.map(|side| own(side.rules.into_own())),
            engine: pair.engine.map(|side| own(side.rules.into_own())),
            plays: own(pair.plays),
            listing: pair.listing,
            thorough: pair.thorough,
        }
    }
}

impl<G: Game<Model: Clone, Engine: Clone>> Clone for Lockstep<G> {
    fn clone(&self) -> Self {
        Self { model: self.model.clone(), engine: self.engine.clone(), plays: self.plays.clone(), ..*self }
    }
}
