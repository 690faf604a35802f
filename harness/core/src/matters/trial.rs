//! Runs one variant of a case, within a budget, and says what it proves.

use std::collections::BTreeSet;

use serde_json::Value;

use super::rename::Renaming;
use crate::case::Finding;
use crate::failure::{Failure, Kind, Stop};
use crate::follow_up::transplant;
use crate::game::{Case, Game, Listing, Move, Signature, Step, as_written, read_valid_setup};
use crate::lockstep::{Apart, Claim, Depth, Lead, Next, Runner, Source};

/// For all the variants of one case. A start counts as a play.
const MOST_PLAYS: usize = 4_000;
/// What it costs, in those, to start a program again.
const PLAYS_TO_A_PROCESS: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// In the same way as the case.
    Fails,
    Passes,
    /// The game does not take its setup.
    Declined,
    /// Its plays are not legal, or it fails in another way.
    Void,
    /// There was no time for it.
    Untried,
}

pub(super) struct Trials<'t, G: Game> {
    pub(super) runner: Runner<'t, G>,
    pub(super) case: &'t Case<G>,
    /// The case's, as the report shows it.
    pub(super) setup: Value,
    signature: Signature,
    /// Whether only the costly checks show the failure.
    is_thorough: bool,
    /// The plays that may have been spent by the end of the present share.
    limit: usize,
}

impl<'t, G: Game> Trials<'t, G> {
    /// `None` if the case itself does not fail as a trial.
    pub(super) fn new(runner: Runner<'t, G>, Finding { case, failure, .. }: &'t Finding<G>) -> Option<Self> {
        let (setup, signature) = (as_written::<G>(&case.setup).ok()?.value, failure.signature());
        let mut trials = Self { runner, case, setup, signature, is_thorough: false, limit: MOST_PLAYS };
        if trials.of(case) != Verdict::Fails {
            trials.is_thorough = true;
            (trials.of(case) == Verdict::Fails).then_some(())?;
        }
        Some(trials)
    }

    /// Gives `work` one of so many `shares` of the plays that are left.
    pub(super) fn with_a_share<T>(&mut self, shares: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, spent) = (self.limit, self.runner.spent);
        self.limit = outer.min(spent + outer.saturating_sub(spent) / shares);
        let done = work(self);
        self.limit = outer;
        done
    }

    /// Shares the plays that are left among `subjects`. Of too many, only the first get a share that is of use.
    pub(super) fn for_each<S, T>(
        &mut self,
        subjects: Vec<S>,
        mut work: impl FnMut(&mut Self, S) -> Option<T>,
    ) -> Vec<T> {
        const LEAST_TRIALS: usize = 6;
        let (mut left, mut done) = (subjects.len(), Vec::new());
        for subject in subjects {
            let affordable = self.limit.saturating_sub(self.runner.spent) / (self.case.steps.len() + 1);
            let shares = left.min(affordable / LEAST_TRIALS).max(1);
            done.extend(self.with_a_share(shares, |trials| work(trials, subject)));
            left -= 1;
        }
        done
    }

    pub(super) fn is_spent(&self) -> bool {
        self.runner.spent + self.case.steps.len() >= self.limit || self.runner.halt.is_due()
    }

    /// The case from another setup. Its twin differs from that as it did from the old one.
    pub(super) fn with_setup(&self, setup: Value) -> Option<Case<G>> {
        let read = |setup: &Value| read_valid_setup(self.runner.game, setup).ok();
        let mut variant = Case { setup: read(&setup)?, ..self.case.clone() };
        if let Some((its, _)) = variant.twin.as_deref_mut() {
            *its = read(&transplant(&self.setup, &as_written::<G>(its).ok()?.value, setup)?)?;
        }
        Some(variant)
    }

    pub(super) fn of_setup(&mut self, setup: Value) -> Verdict {
        self.with_setup(setup).map_or(Verdict::Declined, |variant| self.of(&variant))
    }

    pub(super) fn of(&mut self, variant: &Case<G>) -> Verdict {
        self.of_renamed(variant, Renaming::default())
    }

    /// The names may be among the paths that differ.
    pub(super) fn of_renamed(&mut self, variant: &Case<G>, renaming: Renaming<'_>) -> Verdict {
        if self.is_spent() {
            return Verdict::Untried;
        }
        self.runner.spent += 1;
        let outcome = self.run(variant);
        let has_programs = self.runner.game.hosting().programs.is_some();
        match &outcome {
            Err(stop) if costs_a_wait(stop) => self.runner.spent += MOST_PLAYS,
            // An exception has a site, and a death has none.
            Err(Stop::Failed(it)) if has_programs && it.kind == Kind::Crash && it.site.is_empty() => {
                self.runner.spent += PLAYS_TO_A_PROCESS;
            }
            _ => {}
        }
        let steps = &self.runner.steps;
        match outcome {
            _ if self.runner.halt.is_due() => Verdict::Untried,
            Ok(true) => Verdict::Passes,
            Err(Stop::Unsupported(_)) => Verdict::Declined,
            // The edit has spoilt the setup, as when a card is missing.
            Err(Stop::Failed(_)) if steps.is_empty() && !variant.steps.is_empty() => Verdict::Declined,
            Err(Stop::Failed(its))
                if variant.steps.starts_with(steps) && self.is_the_same(&its, steps.len(), renaming) =>
            {
                Verdict::Fails
            }
            _ => Verdict::Void,
        }
    }

    /// Whether all of it could be played, if it does not fail.
    fn run(&mut self, variant: &Case<G>) -> Result<bool, Stop> {
        let (runner, source) = (&mut self.runner, &mut AsWritten(&variant.steps));
        match self.is_thorough {
            true => runner.run_twice(&variant.setup, source)?,
            false => runner.run(&variant.setup, source)?,
        }
        if runner.steps != variant.steps || variant.detours.is_empty() && variant.twin.is_none() {
            return Ok(runner.steps == variant.steps);
        }
        let mut aside = runner.aside();
        let found = can_follow_up(&mut aside, variant).then(|| aside.follow_up(variant, Apart::No));
        // Detours are played with no runner to count them, and beside a second game.
        runner.spent += aside.spent + 2 * (variant.steps.len() + variant.detours.len());
        match found.transpose().map_err(Stop::Unusable)? {
            Some(Some((_, failure))) => Err(failure.into()),
            Some(None) => Ok(aside.untried.is_none()),
            None => Ok(false),
        }
    }

    /// The same check for the same cause, in one of the same places, and at the same step or verb.
    fn is_the_same(&self, failure: &Failure, steps: usize, renaming: Renaming<'_>) -> bool {
        let (own, its) = (&self.signature, failure.signature());
        let is_in_the_same_place =
            renaming.keeps_a_place(own, &its) || its.places.is_empty() || !own.class.is_empty();
        let verb = if steps == self.case.steps.len() { own.verb.clone() } else { its.verb.clone() };
        is_in_the_same_place && own.covers(&Signature { places: BTreeSet::new(), verb, ..its })
    }
}

/// A program has hung or cannot be used, and may well do so again.
pub(super) fn costs_a_wait(stop: &Stop) -> bool {
    matches!(stop, Stop::Unusable(_)) || matches!(stop, Stop::Failed(failure) if failure.hangs())
}

/// Whether the plays of its detours and of its twin are still as they are marked, and the twin is still another game.
fn can_follow_up<G: Game>(runner: &mut Runner<'_, G>, case: &Case<G>) -> bool {
    let mut can_play = |setup: &G::Setup, steps: &[Step<G::Play>]| {
        // What fails on the way may be the very fault.
        let _ = runner.drive(setup, &mut AsWritten(steps), Depth::Plan, &mut |_, _| Ok(()));
        runner.steps == steps
    };
    if let Some((setup, steps)) = case.twin.as_deref() {
        let [own, its] = [&case.setup, setup].map(|it| as_written::<G>(it).unwrap_or_default().value);
        return (own != its || *steps != case.steps) && can_play(setup, steps);
    }
    let mut line = Vec::new();
    case.moves().into_iter().all(|one| match one {
        Move::Play(step) if step.illegal => {
            case.steps.contains(&step) || can_play(&case.setup, &[&line[..], &[step]].concat())
        }
        Move::Play(step) => {
            line.push(step);
            true
        }
        Move::Undo => can_play(&case.setup, &line) && line.pop().is_some(),
        Move::Copy { plays, .. } => can_play(
            &case.setup,
            &line.iter().cloned().chain(plays.into_iter().map(Step::legal)).collect::<Vec<_>>(),
        ),
        Move::Reload => true,
    })
}

/// The steps as far as the leader agrees with how they are marked. Nothing is repaired, since a fact is about these.
struct AsWritten<'s, P>(&'s [Step<P>]);

impl<G: Game> Source<G> for AsWritten<'_, G::Play> {
    fn next(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        // A probe may have turned out otherwise.
        let is_on_course = so_far.last().is_none_or(|last| last.illegal == self.0[so_far.len() - 1].illegal);
        let Some(Step { play, illegal }) = self.0.get(so_far.len()).filter(|_| is_on_course) else {
            return Ok(None);
        };
        let claim = match (lead.plays.contains(play) || lead.lists(play)?, lead.listing == Listing::All) {
            (true, _) => (!illegal).then_some(Claim::Legal),
            (false, true) => illegal.then_some(Claim::Illegal),
            (false, false) => lead.can_judge().then_some(Claim::Probe),
        };
        Ok(claim.map(|claim| (play.clone(), claim)))
    }
}
