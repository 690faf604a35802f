//! Refinements that few games need, apart from the two traits.

use super::{Game, Snapshot};

/// See [`Game::tuning`]. Start from the default, and set what you need.
#[non_exhaustive]
pub struct Tuning<G: Game> {
    /// Whether the engine is meant to handle this valid setup. If not, the case is skipped and counted.
    pub supports: fn(&G, &G::Setup) -> bool,
    /// Refuses a play of a case file that makes no sense for its setup. That is an error in the file, not an illegal play.
    pub check_play: fn(&G::Setup, &G::Play) -> Result<(), String>,
    /// Spells a string that a case file expects under a key as the view would, or says that it names nothing.
    pub spell: fn(&str, &str) -> Result<String, String>,
    /// How many small steps may follow one play before the run counts as endless. 10,000 by default.
    pub small_step_limit: fn(&G::Setup) -> u64,
    /// For the model.
    pub model: SideTuning<G::Model, G::Play>,
    /// For the engine.
    pub engine: SideTuning<G::Engine, G::Play>,
}

/// The part of a [`Tuning`] that is about one side.
#[non_exhaustive]
pub struct SideTuning<R, P> {
    /// Rewrites a play as [`Rules::plays`](crate::Rules::plays) would list it, where one play has several spellings.
    pub normalize: fn(&R, &mut P),
    /// A quick way to say that the side would list just these plays, in this order, and as complete. On `false`, the
    /// lists are compared.
    pub lists_exactly: fn(&R, &[P]) -> bool,
    /// In the place of [`Rules::knows`](crate::Rules::knows), to spare twins the making of JSON.
    pub knows: Option<fn(&R) -> Vec<Snapshot>>,
    /// Likewise for [`Rules::shown`](crate::Rules::shown).
    pub shown: Option<fn(&R) -> Vec<Snapshot>>,
}

impl<G: Game> Default for Tuning<G> {
    fn default() -> Self {
        Self {
            supports: |_, _| true,
            check_play: |_, _| Ok(()),
            spell: |_, text| Ok(text.to_owned()),
            small_step_limit: |_| 10_000,
            model: SideTuning::default(),
            engine: SideTuning::default(),
        }
    }
}

impl<R, P> Default for SideTuning<R, P> {
    fn default() -> Self {
        Self { normalize: |_, _| {}, lists_exactly: |_, _| false, knows: None, shown: None }
    }
}

impl<R, P> Clone for SideTuning<R, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R, P> Copy for SideTuning<R, P> {}
