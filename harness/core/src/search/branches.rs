//! Lets the lines and branches that are new to a run guide its search, as goals do.
//!
//! A program is asked once for each case what it ran. If any of that is still rare, the case is played again, to
//! see at which step. Only that second run counts: the first also fills caches and loads modules, which depends on
//! what its process happened to play before.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::worker;
use crate::failure::Stop;
use crate::game::{Game, Mark, Point};
use crate::lockstep::{Depth, Fixed, Runner, Source};
use crate::random::hash;

/// A branch is rare until this many cases have run it. Each of those is another place to go back to.
const CASES_WHILE_RARE: u8 = 24;
/// What this many first runs had and their second runs did not is the filling of a cache, and is not looked into.
const MOST_FALSE_LEADS: u8 = 32;
/// Second runs may have this many plays, and one more for so many of the search's own. Each counts
/// for more where reports are dear.
const FREE_PLAYS: u64 = 4_000;
const PLAYS_TO_A_TRACED_ONE: u64 = 8;
/// Where a report costs some plays, a run makes this many times those for each case that it asks about.
const PLAYS_TO_A_REPORTS_COST: u64 = 5;

/// What the earlier rounds have seen.
#[derive(Clone, Default)]
pub(super) struct Branches {
    cases: FxHashMap<Point, u8>,
    false_leads: FxHashMap<Point, u8>,
    all_cases: u64,
    plays: u64,
    traced_plays: u64,
}

/// What one case adds to that.
#[derive(Default)]
pub(super) struct Sighting {
    rare: Vec<Point>,
    false_leads: Vec<Point>,
    traced_plays: u64,
}

/// Runs a worker's cases, and looks out for rare branches.
#[derive(Default)]
pub(super) struct Scout {
    /// `None` between cases, and if no program reports coverage.
    known: Option<Arc<Branches>>,
    sighting: Sighting,
    /// If the last case had a rare branch: each of its branches, at the step that first ran it, and whether it is rare.
    marks: Vec<(Mark, bool)>,
}

impl Branches {
    pub(super) fn learn(&mut self, sighting: Sighting, plays: u64) {
        let count = |counts: &mut FxHashMap<Point, u8>, points: Vec<Point>| {
            for point in points {
                let count = counts.entry(point).or_default();
                *count = count.saturating_add(1);
            }
        };
        count(&mut self.cases, sighting.rare);
        count(&mut self.false_leads, sighting.false_leads);
        self.all_cases += 1;
        self.plays += plays;
        self.traced_plays += sighting.traced_plays;
    }

    /// Whether to ask what the `ordinal`th case ran. The others still count as reached, with the next report.
    fn samples(&self, ordinal: u64, cost: u64) -> bool {
        hash(ordinal) % (cost * PLAYS_TO_A_REPORTS_COST).max(1) <= self.plays / self.all_cases.max(1)
    }

    /// As second runs use up their share, only what is quite new is rare, and then nothing is.
    fn is_rare(&self, point: &Point) -> bool {
        let most_cases = match 2 * self.traced_plays / (FREE_PLAYS + self.plays / PLAYS_TO_A_TRACED_ONE) {
            0 => CASES_WHILE_RARE,
            1 => 1,
            _ => 0,
        };
        self.cases.get(point).copied().unwrap_or(0) < most_cases
    }

    fn is_a_lead(&self, point: &Point) -> bool {
        self.is_rare(point) && self.false_leads.get(point).is_none_or(|count| *count < MOST_FALSE_LEADS)
    }
}

impl<G: Game> worker::Worker<'_, G> {
    /// Has `play` run one case, and says what the scout saw of it.
    pub(super) fn scouting<T>(
        &mut self,
        known: &Arc<Branches>,
        ordinal: u64,
        play: impl FnOnce(&mut Self) -> T,
    ) -> (T, Option<Box<Sighting>>) {
        let Some(cover) = self.runner.game.hosting().cover else { return (play(self), None) };
        if !known.samples(ordinal, cover.cost()) {
            return (play(self), Some(Box::default()));
        }
        self.scout.known = Some(known.clone());
        let played = cover.while_pinned(|| play(self));
        (played, Some(Box::new(std::mem::take(&mut self.scout).sighting)))
    }
}

impl Scout {
    /// The common ones too, so that a search that counts them can tell the way to a branch from its far end.
    pub(super) fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().map(|(mark, _)| mark)
    }

    /// The last case's `goals` and rare branches, in the order of its steps.
    pub(super) fn beside<'m>(&self, goals: &'m [Mark]) -> Cow<'m, [Mark]> {
        if self.marks.is_empty() {
            return goals.into();
        }
        let rare = self.marks.iter().filter(|(_, is_rare)| *is_rare).map(|(mark, _)| mark);
        let mut all: Vec<_> = goals.iter().chain(rare).copied().collect();
        all.sort_by_key(|mark| mark.step);
        all.into()
    }

    /// As [`worker::run`].
    pub(super) fn run<G: Game>(
        &mut self,
        runner: &mut Runner<'_, G>,
        setup: &G::Setup,
        source: &mut dyn Source<G>,
        ordinal: u64,
    ) -> Result<(), Stop> {
        worker::run(runner, setup, source, ordinal)?;
        let Some((known, cover)) = self.known.as_ref().zip(runner.game.hosting().cover) else {
            return Ok(());
        };
        let mut leads = cover.take();
        leads.retain(|point| known.is_a_lead(point));
        if leads.is_empty() {
            return Ok(());
        }
        let again = runner.aside().trace(cover, setup, &mut Fixed(&runner.steps), Depth::Quick);
        let mut seen = FxHashSet::default();
        for (steps, ran) in again.ran.into_iter().enumerate() {
            for point in ran.into_iter().filter(|point| seen.insert(*point)) {
                let is_rare = known.is_rare(&point);
                self.sighting.rare.extend(is_rare.then_some(point));
                // There is no going back to a refusal, or to before the first step.
                let step = steps.checked_sub(1).filter(|&step| !runner.steps[step].illegal);
                self.marks.extend(step.map(|step| (Mark { goal: point.id(), step }, is_rare)));
            }
        }
        leads.retain(|point| !seen.contains(point));
        self.sighting.false_leads = leads;
        if self.sighting.rare.is_empty() {
            // Whether a false lead comes up depends on the process, so it must steer nothing.
            self.marks.clear();
        } else {
            self.sighting.traced_plays = (runner.steps.len() as u64 + 1) * (1 + cover.cost() / 4);
        }
        Ok(())
    }
}
