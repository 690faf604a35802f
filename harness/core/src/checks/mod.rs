//! **Check**: one thing that must hold of a game. Each has a folder, with what it asks of a game, its own runs, its
//! verdict, its words and its tests, and one line in [`ALL`].

pub(crate) mod chance;
mod damaged_saves;
mod detours;
mod endings;
mod events;
mod fairness;
mod invariants;
mod observation;
mod plays;
mod rebuilt;
mod refusals;
pub(crate) mod repeats;
mod round_trip;
mod rules;
mod secrets;
mod simplified;
mod symmetry;
mod views;
mod visit;

pub(crate) use self::plays::ONLY_ONE_LISTS;
pub(crate) use self::refusals::{quote_the_engine, quote_the_model};
pub(crate) use self::repeats::{
    Control, control, hunt, is_a_difference, listed_as_before, run_again, run_first, run_twice,
    seen_only_once, unrepeatable,
};
pub(crate) use self::rules::Before;
pub(crate) use self::secrets::twin_setup;
pub(crate) use self::simplified::{Compared, Follower};
pub(crate) use self::visit::{Memories, Provenance, Teaching, Turn, Visit};
use crate::case::{Case, Played, Recording};
use crate::error::Error;
use crate::executor::{Executor, Fixed, Look, Pair, Trace};
use crate::failure::{Failure, Stop};
use crate::game::{DynGame, Play};
use crate::random::Dice;
use crate::search::Report;

/// In the order in which they run. The executor itself holds each answer to [`refusals`].
pub(crate) const ALL: &[&dyn Check] = &[
    &views::Views,
    &plays::Lists,
    &chance::Odds,
    &round_trip::RoundTrip,
    &events::Events,
    &invariants::CostlyInvariants,
    &rules::StatedRules,
    &simplified::Simplified,
    &repeats::Repeats,
    &detours::Detours,
    &secrets::Secrets,
    &damaged_saves::DamagedSaves,
    &endings::Endings,
    &rebuilt::Rebuilt,
    &symmetry::Symmetries,
    &fairness::Fairness,
];

/// A check that got nowhere in so many tries cannot run. With fewer, the run was only short.
const TRIES_IN_VAIN: u64 = 20;

/// A case of a check's own making, and how it fails.
pub(crate) type Found = Result<Option<(Case, Failure)>, Error>;

/// A check looks at every position of a run, or runs cases related to one that passed, which are its *follow-ups*.
/// It implements only the methods that it needs.
pub(crate) trait Check: Sync {
    /// Judges the pair at the start and after each step. `refused` is the last play, if it was refused.
    fn at_rest(&self, _game: DynGame<'_>, _pair: &mut Pair<'_>, _refused: Option<&Play>) -> Result<(), Stop> {
        Ok(())
    }

    /// Sees the pair before it is offered a play.
    fn before_a_play(&self, _game: DynGame<'_>, _pair: &mut Pair<'_>) -> Result<(), Stop> {
        Ok(())
    }

    /// Judges a play that was accepted, once the position after it has passed.
    fn after_a_play(&self, _game: DynGame<'_>, _pair: &mut Pair<'_>, _play: &Play) -> Result<(), Stop> {
        Ok(())
    }

    /// Sees each case of a search, however it ended.
    fn observe(&self, _visit: &mut Visit<'_, '_>) -> Found {
        Ok(None)
    }

    /// Makes up follow-ups for a case of a search that passed, and runs them.
    fn explore(&self, _visit: &mut Visit<'_, '_>) -> Found {
        Ok(None)
    }

    /// Runs the follow-ups that a given case calls for. Its steps have passed.
    fn verify(&self, _executor: &mut Executor<'_>, _case: &Case, _retrial: &mut Retrial) -> Found {
        Ok(None)
    }

    /// Follows up an `edited` case, whose steps have passed, in the way of the one that it was edited from.
    fn carry(&self, executor: &mut Executor<'_>, like: &Case, edited: Case) -> Found {
        self.verify(
            executor,
            &Case { signature: like.signature.clone(), ..edited },
            &mut Retrial::new(Occasion::Shrink),
        )
    }

    /// For the shrinker: the case with less of what this check adds to it.
    fn smaller(&self, _case: &Case) -> Vec<Case> {
        Vec::new()
    }

    /// Whether its follow-ups cost too much to be run for each of many variants.
    fn is_costly(&self) -> bool {
        false
    }

    /// Adds its follow-ups to what the viewer shows.
    fn record(&self, _executor: &mut Executor<'_>, _played: Played<'_>, _recording: &mut Recording) {}

    /// After each round of a search, and once more at its end: the failures of the run as a whole.
    fn weigh(&self, _memories: &mut Memories, _is_final: bool) -> Vec<(Case, Failure)> {
        Vec::new()
    }

    /// Tells the report of a search that found nothing what could not be tested.
    fn conclude(&self, _game: DynGame<'_>, _memories: &Memories, _report: &mut Report) {}

    /// For a check that not every run makes: the names of what it has tested in this one.
    fn tested(&self, _game: DynGame<'_>, _memories: &Memories, _report: &Report) -> Vec<&'static str> {
        Vec::new()
    }
}

/// Why a given case is followed up, and what came of it short of a failure.
pub(crate) struct Retrial {
    pub(crate) occasion: Occasion,
    /// Why the case was not followed up as it asks.
    pub(crate) untried: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// Each run gets a fresh process, so that what one leaves behind cannot pass for a fault of the next.
    Replay,
    Shrink,
    /// The case has been edited, and a pass counts only if its follow-up can still be played as it stands.
    Variant,
}

impl Retrial {
    pub(crate) fn new(occasion: Occasion) -> Self {
        Self { occasion, untried: None }
    }
}

pub(crate) struct Verified {
    /// Of its steps, only those up to a follow-up's failure are left.
    pub(crate) trace: Trace,
    pub(crate) untried: Option<String>,
}

/// Runs a case with every check on, and matches its expectations.
pub(crate) fn verify(executor: &mut Executor<'_>, case: &Case) -> Verified {
    let game = executor.game;
    let expect: &mut Look<'_> = &mut |pair, steps| case.check_expectation(game, pair, steps.len());
    if !case.earlier.is_empty() {
        return Verified { trace: repeats::run_after(executor, &case.earlier, case, expect), untried: None };
    }
    let mut trace = repeats::run_twice(executor, &case.setup, &mut Fixed(&case.steps), expect);
    let mut retrial = Retrial::new(Occasion::Replay);
    match trace.outcome.is_ok().then(|| follow_up(executor, case, &mut retrial)) {
        Some(Ok(Some((found, failure)))) => {
            trace.steps.truncate(found.steps.len());
            trace.outcome = Err(failure.into());
        }
        Some(Err(error)) => trace.outcome = Err(error.into()),
        _ => {}
    }
    Verified { trace, untried: retrial.untried }
}

/// The first follow-up of a given case that fails. Its steps must have passed.
pub(crate) fn follow_up(executor: &mut Executor<'_>, case: &Case, retrial: &mut Retrial) -> Found {
    (0..ALL.len())
        .find_map(|at| credited(at, ALL[at].verify(executor, case, retrial)).transpose())
        .transpose()
}

/// Notes in a failure which check found it.
pub(crate) fn credited(check: usize, found: Found) -> Found {
    Ok(found?.map(|(case, failure)| (case, Failure { check, ..failure })))
}

/// A case that says how it failed, so that its replay is followed up in the same way.
fn signed(case: Case, failure: Failure) -> (Case, Failure) {
    (Case { signature: Some(failure.signature()), ..case }, failure)
}

/// The first follow-up that fails, of a case that passed outside any search.
pub(crate) fn explore_once(executor: &mut Executor<'_>, trace: &Trace, dice: &mut Dice) -> Found {
    let (turn, memories, lessons) =
        (Turn { number: 0, is_guided: false, is_alone: trace.alone }, &Memories::default(), &mut Vec::new());
    let explore = |(at, check): (usize, &&dyn Check)| {
        let dice = Dice::new(dice.number(), 0);
        credited(
            at,
            check.explore(&mut Visit {
                executor,
                trace,
                provenance: Provenance::Drawn,
                turn,
                dice,
                memories,
                lessons,
            }),
        )
        .transpose()
    };
    ALL.iter().enumerate().find_map(explore).transpose()
}
