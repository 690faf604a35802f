//! **Variation**: an edit of a case, and one way to try it within a budget.
//!
//! An edit gives a setup and a [source](repair) of plays, and a [`Trial`] says what came of them. [`shrink`] keeps the
//! edits that still fail, [`matters`] tells of those that do and do not, and [`suspects`] compares the lines they run.

pub(crate) mod matters;
mod rename;
mod repair;
mod samples;
pub(crate) mod shrink;
pub(crate) mod suspects;

pub(crate) use self::rename::Renaming;
pub(crate) use self::repair::{Gap, Mimic, Repair, places, plays_as_written, with_other_last_plays};
pub(crate) use self::samples::Samples;
pub(crate) use self::shrink::smallest;
use crate::case::{Case, Step};
use crate::checks;
use crate::checks::{Occasion, Retrial, run_again, run_first, run_twice};
use crate::error::Error;
use crate::executor::{Executor, Fixed, Options, Pair, Source, Trace};
use crate::failure::{Failure, Kind, Stop};
use crate::game::{DynGame, Setup};

/// What a variant costs beside its plays, counted in plays: to start a program again, and to wait for one that hangs.
const COST_OF_A_PROCESS: usize = 200;
const COST_OF_A_WAIT: usize = 4_000;

/// How the variants of one failing case are run.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    /// Whether only the costly checks show the failure.
    is_thorough: bool,
    /// The check whose follow-up shows it, if its steps pass.
    follow_up: Option<usize>,
    /// Whether the lines that each step runs are wanted.
    is_traced: bool,
    /// No variant is tried once the executor has spent so many plays.
    limit: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Fails,
    Passes,
    /// The game does not take its setup.
    Declined,
    /// It proves nothing: it could not be played as it stands, or it fails in another way.
    Void,
    /// There was no time for it.
    Untried,
}

/// How a variant gets the detours or the twin that its failure needs.
#[derive(Clone, Copy)]
pub(crate) enum Like<'l> {
    /// They are carried over from this case, as well as they fit.
    EditedFrom(&'l Case),
    /// It is this very case.
    Exactly(&'l Case),
}

pub(crate) struct Tried {
    pub(crate) verdict: Verdict,
    pub(crate) trace: Trace,
    /// If it fails.
    pub(crate) found: Option<(Case, Failure)>,
}

impl Trial {
    pub(crate) const QUICK: Self =
        Self { is_thorough: false, follow_up: None, is_traced: false, limit: usize::MAX };

    /// Runs a case to learn what it takes to make it fail.
    pub(crate) fn of(executor: &mut Executor<'_>, case: &Case) -> Result<(Self, Tried), Error> {
        let first =
            run_first(executor, &case.setup, &mut Fixed(&case.steps), Options::default(), &mut |_, _| Ok(()));
        let (passes_quickly, trace) = (first.0.outcome.is_ok(), run_again(executor, first));
        let found = match trace.outcome {
            Ok(()) => checks::follow_up(executor, case, &mut Retrial::new(Occasion::Shrink))?,
            Err(_) => trace.found()?,
        };
        let follow_up =
            found.as_ref().filter(|(_, failure)| failure.is_of_a_follow_up).map(|(_, failure)| failure.check);
        let trial = Self { is_thorough: passes_quickly && follow_up.is_none(), follow_up, ..Self::QUICK };
        Ok((trial, Tried::new(trace, found)))
    }

    /// Whether the steps of a variant fail by themselves, with the checks that every play gets.
    pub(crate) fn is_plain(&self) -> bool {
        !self.is_thorough && self.follow_up.is_none()
    }

    pub(crate) fn is_spent(&self, executor: &Executor<'_>) -> bool {
        executor.spent >= self.limit || executor.halt.is_due()
    }

    /// Runs one variant, and charges the executor for it.
    pub(crate) fn run(
        &self,
        executor: &mut Executor<'_>,
        setup: &Setup,
        source: &mut dyn Source,
        like: Like<'_>,
    ) -> Result<Tried, Error> {
        let untried = |trace| Ok(Tried { verdict: Verdict::Untried, trace, found: None });
        if self.is_spent(executor) {
            return untried(Trace::new(setup.clone()));
        }
        let (look, options) = (&mut |_: &Pair<'_>, _: &[Step]| Ok(()), Options::default());
        let trace = match self {
            Self { is_traced: true, .. } => {
                executor.execute(setup, source, Options { thorough: true, traced: true, ..options }, look)
            }
            Self { is_thorough: true, .. } => run_twice(executor, setup, source, look),
            _ => executor.run(setup, source, options, look),
        };
        executor.spent += 1 + cost_of(executor.game, &trace.outcome);
        let (Like::EditedFrom(original) | Like::Exactly(original)) = like;
        let is_whole = !matches!(like, Like::Exactly(case) if case.steps != trace.steps);
        let (mut found, mut retrial) = (trace.found()?, Retrial::new(Occasion::Variant));
        let verdict = match (&trace.outcome, self.follow_up) {
            _ if executor.halt.is_due() => Verdict::Untried,
            (Err(Stop::Unsupported(_)), _) => Verdict::Declined,
            // The edit has spoilt the setup, as when a card is missing.
            (Err(_), _) if trace.steps.is_empty() && !original.steps.is_empty() => Verdict::Declined,
            (Err(_), None) => Verdict::Fails,
            (Ok(()), None) if is_whole => Verdict::Passes,
            (Ok(()), Some(check)) if is_whole => {
                found = checks::credited(
                    check,
                    match like {
                        Like::EditedFrom(original) => {
                            checks::ALL[check].carry(executor, original, trace.case())
                        }
                        Like::Exactly(case) => checks::ALL[check].verify(executor, case, &mut retrial),
                    },
                )?;
                match &found {
                    Some((_, failure)) if failure.is_of_a_follow_up => Verdict::Fails,
                    None if retrial.untried.is_none() => Verdict::Passes,
                    _ => Verdict::Void,
                }
            }
            _ => Verdict::Void,
        };
        Ok(Tried { verdict, ..Tried::new(trace, found.filter(|_| verdict == Verdict::Fails)) })
    }

    /// How a case fails just as it stands, if it does.
    pub(crate) fn failure_of(&self, executor: &mut Executor<'_>, case: &Case) -> Option<(Case, Failure)> {
        self.run(executor, &case.setup, &mut Fixed(&case.steps), Like::Exactly(case)).ok()?.found
    }
}

impl Tried {
    fn new(trace: Trace, mut found: Option<(Case, Failure)>) -> Self {
        // So that its own variants are followed up in the same way.
        if let Some((case, failure)) = found.as_mut().filter(|(_, failure)| failure.is_of_a_follow_up) {
            case.signature = Some(failure.signature());
        }
        Self { verdict: if found.is_some() { Verdict::Fails } else { Verdict::Passes }, trace, found }
    }
}

pub(crate) fn cost_of(game: DynGame<'_>, outcome: &Result<(), Stop>) -> usize {
    match outcome {
        Err(Stop::Unusable(_)) => COST_OF_A_WAIT,
        Err(Stop::Failed(failure)) if failure.hangs => COST_OF_A_WAIT,
        // An exception has a site, and a death has none.
        Err(Stop::Failed(it)) if game.programs.is_some() && it.kind == Kind::Crash && it.site.is_empty() => {
            COST_OF_A_PROCESS
        }
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Testable;
    use crate::specimen::{Flaw, Specimen, case, for_all, legal_cases};

    #[test]
    fn each_variant_gets_the_verdict_that_fits_it() {
        let game = Flaw::Overcharges.game();
        let verdict = |trial: Trial, coins, plays: &[&str]| {
            let variant = case(coins, plays).erased();
            trial
                .run(
                    &mut Executor::new(game.as_dyn()),
                    &variant.setup,
                    &mut Fixed(&variant.steps),
                    Like::Exactly(&variant),
                )
                .unwrap()
                .verdict
        };
        assert_eq!(verdict(Trial::QUICK, 4, &["spend"]), Verdict::Fails);
        assert_eq!(verdict(Trial::QUICK, 5, &["spend"]), Verdict::Passes);
        assert_eq!(verdict(Trial::QUICK, 500, &["spend"]), Verdict::Declined);
        assert_eq!(verdict(Trial { limit: 0, ..Trial::QUICK }, 4, &["spend"]), Verdict::Untried);
    }

    #[test]
    fn a_trial_is_thorough_only_where_its_failure_needs_that() {
        let is_thorough = |flaw: Flaw| {
            Trial::of(&mut Executor::new(flaw.game().as_dyn()), &case(3, &["earn", "spend"]).erased())
                .unwrap()
                .0
                .is_thorough
        };
        assert_eq!([Flaw::Overcharges, Flaw::LosesASave].map(is_thorough), [false, true]);
    }

    #[test]
    fn the_plays_after_any_edit_are_repaired_to_legal_ones() {
        let game = Flaw::None.game();
        for_all(64, (legal_cases(), 0..10u32), |(original, coins)| {
            let (wanted, edited) = (original.erased(), case(coins, &[]).erased());
            let repair = &mut Repair::new(game.as_dyn(), &wanted.steps, Gap::Skip, usize::MAX);
            let trace = Executor::new(game.as_dyn()).lead(&edited.setup, repair, &mut |_, _| Ok(()));
            assert_eq!(trace.case().retyped::<Specimen>().run(&game), Ok(()));
            assert!(coins != original.setup.coins || trace.steps == wanted.steps);
        });
    }
}
