//! The same case gives the same run, whatever was played before it.

mod control;
mod hunt;
mod recording;

pub(crate) use self::control::{Control, control, is_a_difference};
pub(crate) use self::hunt::hunt;
use super::Check;
use super::observation::Observations;
use crate::case::{Case, Earlier, Played, Recording, Step};
use crate::executor::{Executor, Fixed, Look, Options, Pair, Source, Trace, Unjudged};
use crate::failure::{Failure, Kind, Stop, kinds};
use crate::game::{Listing, Play, Setup, Who};

kinds! {
    /// The same case gave two different runs.
    Unrepeatable = "unrepeatable";
}

pub(super) struct Repeats;

impl Check for Repeats {
    fn record(&self, executor: &mut Executor<'_>, played: Played<'_>, recording: &mut Recording) {
        if !played.case.earlier.is_empty() {
            recording::after_earlier_games(executor, played, recording);
        }
    }
}

/// The first of two runs. With no model, it keeps what the engine showed. A model pins that down by itself.
pub(crate) fn run_first(
    executor: &mut Executor<'_>,
    setup: &Setup,
    source: &mut dyn Source,
    options: Options<'_>,
    look: &mut Look<'_>,
) -> (Trace, Observations) {
    let (game, mut seen) = (executor.game, Observations::default());
    let trace = executor.run(setup, source, options, &mut |pair, steps| {
        if pair.model.is_none() {
            seen.note(game, pair.leader())?;
        }
        look(pair, steps)
    });
    (trace, seen)
}

/// Runs again steps that have just passed, with the costly checks too. They must show what they did at first.
pub(crate) fn run_again(executor: &mut Executor<'_>, (first, seen): (Trace, Observations)) -> Trace {
    if first.outcome.is_err() {
        return first;
    }
    let again = compare(executor, &first.case(), &seen, true);
    // Steps that were accepted or refused a moment ago must be so again.
    let by_chance = |it: Failure| if first.alone && it.is_a_wrong_answer() { seen_only_once(it) } else { it };
    Trace { outcome: again.outcome.map_err(|stop| stop.map(by_chance)), ..again }
}

/// The costly checks come second, so that a shrunk case shows the failure that the search found.
pub(crate) fn run_twice(
    executor: &mut Executor<'_>,
    setup: &Setup,
    source: &mut dyn Source,
    look: &mut Look<'_>,
) -> Trace {
    let first = run_first(executor, setup, source, Options::default(), look);
    run_again(executor, first)
}

/// Runs a case with no game before it, and again after `earlier`. Each has a fresh process, if there are any.
pub(crate) fn run_after(
    executor: &mut Executor<'_>,
    earlier: &[Earlier],
    case: &Case,
    look: &mut Look<'_>,
) -> Trace {
    let (alone, seen) =
        executor.afresh(|it| run_first(it, &case.setup, &mut Fixed(&case.steps), Options::default(), look));
    let mut after = executor.afresh(|executor| {
        for (setup, plays) in earlier {
            // How an earlier game goes is the business of its own case.
            executor.as_a_whole(
                || case.clone(),
                |it| {
                    it.execute(
                        setup,
                        &mut Unjudged(&as_steps(plays)),
                        Options::alone(Who::Engine),
                        &mut |_, _| Ok(()),
                    )
                },
            );
        }
        compare(executor, case, &seen, false)
    });
    after.outcome = match (alone.outcome, after.outcome) {
        (_, Err(Stop::Failed(failure))) if failure.kind == Kind::Unrepeatable => {
            Err(leak().differences(["alone", "after"], failure.differences).into())
        }
        (Ok(()), Err(Stop::Failed(failure))) => {
            let detail = format!("only after the earlier game, {}\n{}", failure.summary, failure.detail);
            Err(leak().detail(detail.trim_end()).differences(failure.columns, failure.differences).into())
        }
        (alone, after) => alone.and(after),
    };
    after
}

/// A file does not say which plays of an earlier game are refused.
fn as_steps(plays: &[Play]) -> Vec<Step> {
    plays.iter().cloned().map(Step::legal).collect()
}

fn compare(executor: &mut Executor<'_>, case: &Case, seen: &Observations, thorough: bool) -> Trace {
    let (game, options) = (executor.game, Options { thorough, ..Options::default() });
    executor.execute(&case.setup, &mut Fixed(&case.steps), options, &mut |pair, steps| match seen.changes(
        game,
        pair.leader(),
        &case.setup,
        steps,
    )? {
        none if none.is_empty() => Ok(()),
        changes => Err(unrepeatable().differences(["one run", "another"], changes).into()),
    })
}

/// For a step that an earlier run of the same case has taken. If the list now says otherwise, the game has gone another way, and
/// its answer would be no fault of its rules.
pub(crate) fn listed_as_before(lead: &Pair<'_>, Step { play, illegal }: &Step) -> Result<(), Stop> {
    if lead.listing != Listing::All || lead.lists(play)? != *illegal {
        return Ok(());
    }
    Err(seen_only_once(
        unrepeatable().detail(format!("`{play}` is listed here in one run, and not in another")),
    )
    .into())
}

pub(crate) fn unrepeatable() -> Failure {
    Failure::new(Kind::Unrepeatable, "the same case gives different runs")
}

fn leak() -> Failure {
    Failure::new(Kind::Unrepeatable, "the case runs differently after an earlier game")
        .cause("an earlier game")
}

/// What to report of a failure that did not come again.
pub(crate) fn seen_only_once(failure: Failure) -> Failure {
    if failure.kind == Kind::Unrepeatable {
        return Failure { by_chance: failure.by_chance.or(Some(Kind::Unrepeatable)), ..failure };
    }
    let detail = format!("in some runs only, {}\n{}", failure.summary, failure.detail).trim_end().into();
    let Failure { kind, summary, .. } = unrepeatable();
    Failure { kind, summary, detail, by_chance: Some(failure.kind), hangs: false, ..failure }
}

#[cfg(test)]
mod tests {
    use crate::failure::Kind;
    use crate::specimen::{Flaw, case};

    #[test]
    fn a_second_run_must_show_what_the_first_did() {
        assert_eq!(Flaw::Drifts.fails(&case(0, &["earn"])), Some((Kind::Unrepeatable, 0)));
    }

    #[test]
    fn a_search_finds_it_from_any_seed() {
        Flaw::Drifts.is_always_found_as(Kind::Unrepeatable);
    }
}
