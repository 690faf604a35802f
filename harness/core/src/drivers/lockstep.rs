//! Lockstep for plays that come from somewhere else.

use std::marker::PhantomData;

use crate::executor::{Options, Pair};
use crate::failure::Stop;
use crate::game::{Game, Play, Rules, Setup, Testable, follow, start_side, typed_side};

/// A model and an engine in the same game, compared after every play.
///
/// Use it to check plays that come from somewhere else, such as a bot or a recorded game.
pub struct Lockstep<G: Game> {
    pair: Pair<'static>,
    game: PhantomData<fn() -> G>,
}

impl<G: Game + 'static> Lockstep<G> {
    /// Starts both sides and compares them.
    pub fn start(game: &G, setup: &G::Setup) -> Result<Self, Stop> {
        Self::with(game, setup, Options::default())
    }

    /// The leader's legal plays, or a sample of them. Empty once the game is over.
    pub fn plays(&self) -> &[G::Play] {
        self.pair.plays().typed()
    }

    /// The model, or the engine if there is no model.
    pub fn leader(&self) -> &dyn Rules<G> {
        typed_side(&*self.pair.leader().rules).expect("both sides are the game's own")
    }

    /// Offers a play to both sides, checks them, and says whether it was legal.
    pub fn play(&mut self, game: &G, play: &G::Play) -> Result<bool, Stop> {
        self.take(game, play, None)
    }

    pub(super) fn with(game: &G, setup: &G::Setup, options: Options<'_>) -> Result<Self, Stop> {
        let setup = &Setup::new(setup.clone());
        let mut pair = Pair::start(game.as_dyn(), setup, options, &mut |who, followed| {
            follow::offer(followed);
            who.guard(|| start_side(game, who, setup))
        })?;
        pair.begin(game.as_dyn()).map(|()| Self { pair, game: PhantomData })
    }

    pub(super) fn take(&mut self, game: &G, play: &G::Play, legal: Option<bool>) -> Result<bool, Stop> {
        self.pair.take(game.as_dyn(), &Play::new(play.clone()), legal)
    }
}
