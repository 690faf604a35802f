//! Where the next play of a run comes from.

use arbitrary::Unstructured;

use super::Lead;
use crate::failure::Stop;
use crate::game::generate::{any, below, one_in};
use crate::game::{Game, Listing, Start, Step};

/// About one generated step in this many is a nearly legal play.
pub const STEPS_TO_A_NEAR_MISS: usize = 4;

/// What a source knows about the play that it offers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claim {
    Legal,
    Illegal,
    /// The model will say.
    Probe,
    /// The model will say, and if it refuses, the play is not part of the case.
    Attempt,
}

impl Claim {
    pub(crate) fn legal(self) -> Option<bool> {
        match self {
            Self::Legal => Some(true),
            Self::Illegal => Some(false),
            Self::Probe | Self::Attempt => None,
        }
    }
}

pub(crate) type Next<G> = Result<Option<(<G as Game>::Play, Claim)>, Stop>;

pub(crate) trait Source<G: Game> {
    /// The play after `so_far`, or `None` to end the run.
    fn next(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G>;

    /// Sees the leader once more, after a legal play that failed. Its list of plays may be stale.
    fn failed(&mut self, _lead: &Lead<'_, G>, _play: &G::Play) {}

    /// The first steps, if they are known before the run.
    fn foreseen(&self) -> &[Step<G::Play>] {
        &[]
    }
}

/// The steps of a case, exactly as they stand.
pub(crate) struct Fixed<'s, P>(pub(crate) &'s [Step<P>]);

impl<G: Game> Source<G> for Fixed<'_, G::Play> {
    fn next(&mut self, _: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        let claim = |step: &Step<_>| if step.illegal { Claim::Illegal } else { Claim::Legal };
        Ok(self.0.get(so_far.len()).map(|step| (step.play.clone(), claim(step))))
    }

    fn foreseen(&self) -> &[Step<G::Play>] {
        self.0
    }
}

/// Where a generated case starts, and how long it may run.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) start: Start,
    pub(crate) steps: usize,
}

impl Shape {
    /// Mostly short cases from positions, which find most faults soonest; a few whole games for the rest.
    pub(crate) fn draw(u: &mut Unstructured<'_>, only: Option<Start>) -> Self {
        let whole_game = only.map_or_else(|| below(u, 256) == 255, |start| start == Start::Opening);
        if whole_game {
            Self { start: Start::Opening, steps: [50, 200, 200, 1000][below(u, 4)] }
        } else {
            Self { start: Start::Position, steps: [12, 12, 12, 20, 20, 20, 30, 60][below(u, 8)] }
        }
    }

    /// Enough for a setup and every step, since a case ends when its bytes do.
    pub(crate) fn bytes(self) -> usize {
        1024 + 16 * self.steps
    }
}

/// Plays drawn from bytes, after a fixed beginning.
pub(crate) struct Generated<'s, G: Game> {
    u: Unstructured<'s>,
    beginning: &'s [Step<G::Play>],
    end: usize,
    near_misses: Vec<G::Play>,
}

impl<'s, G: Game> Generated<'s, G> {
    pub(crate) fn new(u: Unstructured<'s>, beginning: &'s [Step<G::Play>], steps: usize) -> Self {
        Self { u, beginning, end: beginning.len() + steps, near_misses: Vec::new() }
    }
}

/// One of the leader's own near misses, or else an earlier play that is not legal now.
pub(crate) fn near_miss<G: Game>(
    lead: &Lead<'_, G>,
    so_far: &[Step<G::Play>],
    u: &mut Unstructured<'_>,
    near_misses: &mut Vec<G::Play>,
) -> Next<G> {
    let claim = if lead.can_judge() { Claim::Probe } else { Claim::Illegal };
    near_misses.clear();
    if lead.ask(|leader| leader.near_misses(u, near_misses))?.is_ok() && !near_misses.is_empty() {
        return Ok(Some((near_misses.swap_remove(below(u, near_misses.len())), claim)));
    }
    // With no model to judge, only a complete list shows that an earlier play is illegal now.
    let can_tell = lead.can_judge() || lead.listing == Listing::All;
    let Some(earlier) = any(u, so_far).ok().filter(|_| can_tell) else { return Ok(None) };
    let may_be_legal =
        if lead.can_judge() { lead.lists(&earlier.play) } else { lead.may_list(&earlier.play) };
    Ok((!may_be_legal?).then(|| (earlier.play.clone(), claim)))
}

impl<G: Game> Source<G> for Generated<'_, G> {
    fn next(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        if so_far.len() < self.beginning.len() {
            return Fixed(self.beginning).next(lead, so_far);
        }
        if so_far.len() >= self.end || self.u.is_empty() {
            return Ok(None);
        }
        if lead.plays.is_empty() {
            // One more play, which a finished game must refuse.
            self.end = 0;
            return near_miss(lead, so_far, &mut self.u, &mut self.near_misses);
        }
        if one_in(&mut self.u, STEPS_TO_A_NEAR_MISS)
            && let Some(near_miss) = near_miss(lead, so_far, &mut self.u, &mut self.near_misses)?
        {
            return Ok(Some(near_miss));
        }
        let chosen = lead.ask(|leader| leader.choose(lead.plays, &mut self.u))?;
        Ok(chosen.ok().map(|play| (play, Claim::Legal)))
    }
}
