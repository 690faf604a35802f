//! What one side shows at a decision. Most follow-ups run a related case, and compare this.

use super::plays;
use crate::case::Step;
use crate::executor::{Executor, Fixed, Options, Side};
use crate::failure::{Difference, Stop};
use crate::game::{Allowance, DynGame, DynRules, Listing, Play, Setup, Snapshot, Who};

pub(crate) struct Observation {
    pub(crate) view: Snapshot,
    pub(crate) plays: Vec<Play>,
    pub(crate) listing: Listing,
    pub(super) is_over: Option<bool>,
}

/// At the start of a run, and after each step.
#[derive(Default)]
pub(crate) struct Observations {
    pub(crate) all: Vec<Observation>,
    allowance: Allowance,
}

impl Observation {
    pub(crate) fn of(side: &Side<'_>) -> Result<Self, Stop> {
        side.ask(|rules| {
            let (plays, listing) = rules.plays();
            Self { plays: plays.to_vec(), listing, view: rules.view(), is_over: rules.is_over() }
        })
    }

    /// Where `now` differs. Samples of plays may. `side` knows which spellings are one play, and `replay` gives this
    /// view again if only its digest was kept.
    pub(crate) fn changes(
        &self,
        now: &Self,
        game: DynGame<'_>,
        side: Option<&Side<'_>>,
        replay: impl FnOnce() -> Option<Snapshot>,
    ) -> Result<Vec<Difference>, Stop> {
        let comparison = game.within_a_side();
        side.map_or(Who::Engine, |side| side.who).guard(|| {
            let is_lost =
                self.view.is_a_digest() && self.view.digest(comparison) != now.view.digest(comparison);
            let mut found = is_lost
                .then(replay)
                .flatten()
                .map_or_else(Vec::new, |it| it.differences(&now.view, comparison));
            // The replay may have gone as the second run did.
            if found.is_empty() {
                found = self.view.differences(&now.view, comparison);
            }
            if found.is_empty() && self.is_over != now.is_over {
                found.push(Difference::beside_the_views("game over", self.is_over, now.is_over));
            }
            if found.is_empty() && self.lists_all() && now.lists_all() {
                found.extend(
                    plays::differ(game, side, [(&self.plays, Listing::All), (&now.plays, Listing::All)])
                        .map(|(_, it)| it),
                );
            }
            found
        })
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.is_over.unwrap_or(self.lists_all() && self.plays.is_empty())
    }

    pub(crate) fn lists_all(&self) -> bool {
        self.listing == Listing::All
    }
}

impl Observations {
    /// One side by itself, through steps that it must answer as they are marked.
    pub(crate) fn alone(
        executor: &mut Executor<'_>,
        who: Who,
        setup: &Setup,
        steps: &[Step],
    ) -> Result<Self, Stop> {
        let (game, mut seen) = (executor.game, Self::default());
        let trace = executor.execute(setup, &mut Fixed(steps), Options::alone(who), &mut |pair, _| {
            seen.note(game, pair.leader())
        });
        trace.outcome.map(|()| seen)
    }

    pub(crate) fn note(&mut self, game: DynGame<'_>, side: &Side<'_>) -> Result<(), Stop> {
        self.keep(game, side, Observation::of(side)?)
    }

    pub(super) fn keep(
        &mut self,
        game: DynGame<'_>,
        side: &Side<'_>,
        mut observation: Observation,
    ) -> Result<(), Stop> {
        side.ask(|_| self.allowance.fit(&mut observation.view, game.within_a_side()))?;
        self.all.push(observation);
        Ok(())
    }

    /// How `side` now differs from what it showed after the same `steps` in this run.
    pub(crate) fn changes(
        &self,
        game: DynGame<'_>,
        side: &Side<'_>,
        setup: &Setup,
        steps: &[Step],
    ) -> Result<Vec<Difference>, Stop> {
        let Some(before) = self.all.get(steps.len()) else { return Ok(Vec::new()) };
        before.changes(&Observation::of(side)?, game, Some(side), || {
            shown_after(game, side.who, setup, steps, |it| it.view())
        })
    }
}

/// What a side shows after these steps, which it has passed before.
pub(crate) fn shown_after<T>(
    game: DynGame<'_>,
    who: Who,
    setup: &Setup,
    steps: &[Step],
    read: fn(&dyn DynRules) -> T,
) -> Option<T> {
    let mut shown = None;
    Executor::new(game).execute(setup, &mut Fixed(steps), Options::alone(who), &mut |pair, so_far| {
        pair.ask(|rules| shown = (so_far.len() == steps.len()).then(|| read(rules)))
    });
    shown
}
