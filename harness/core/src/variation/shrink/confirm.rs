//! Makes a finding of a failure, with a case that does what its report says.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Gain, smallest};
use crate::case::{Case, Earlier, Finding, Settings};
use crate::checks;
use crate::checks::{Control, control, hunt, is_a_difference, seen_only_once};
use crate::error::Error;
use crate::executor::{Executor, Fixed};
use crate::failure::{Failure, Kind, Signature, Stop};

/// A case that comes back is run this often in all, time allowing, to see whether it always does.
const RUNS_TO_BE_SURE: usize = 6;
const TIME_TO_BE_SURE: Duration = Duration::from_millis(500);

/// Fresh starts to compare, of a case that has not run alike twice.
const CONTROL_RUNS: usize = 4;

/// A failure as a run met it.
pub(crate) struct FailedCase {
    pub(crate) case: Case,
    pub(crate) failure: Failure,
    /// Whether its fault has shown at no other move, so that one with other squares would be another fault.
    pub(crate) keeps_its_move: bool,
    /// The same case from its last few positions, the latest first, where the run that met it noted those.
    pub(crate) late_starts: Vec<Case>,
    /// How the known cases fail. A failure that shows more than they do must not shrink to one of them.
    pub(crate) known: Arc<[Signature]>,
    /// What the engine's process had played before.
    pub(crate) earlier: Vec<Earlier>,
}

impl FailedCase {
    pub(crate) fn new(case: Case, failure: Failure) -> Self {
        Self {
            case,
            failure,
            keeps_its_move: false,
            late_starts: Vec::new(),
            known: Arc::default(),
            earlier: Vec::new(),
        }
    }

    /// The failure of the executor's last run.
    pub(crate) fn just_now(executor: &Executor<'_>, case: Case, failure: Failure) -> Self {
        Self { earlier: executor.host.earlier_games(), ..Self::new(case, failure) }
    }

    /// Runs a case, without its expectations.
    pub(crate) fn by_running(executor: &mut Executor<'_>, case: &Case) -> Result<Option<Self>, Error> {
        let bare = Case { expect: BTreeMap::new(), ..case.clone() };
        let Some((mut failing, failure)) = checks::verify(executor, &bare).trace.found()? else {
            return Ok(None);
        };
        if failure.is_of_a_follow_up {
            let Case { detours, twin, signature, .. } = case.up_to(failing.steps.len(), &failure);
            failing = Case { detours, twin, signature, ..failing };
        }
        Ok(Some(Self::just_now(
            executor,
            Case { earlier: bare.earlier, invented: bare.invented, ..failing },
            failure,
        )))
    }
}

/// Shrinks a failure, and confirms it from the text of its file, in fresh processes. If it does not come back there,
/// that is the finding.
pub(crate) fn confirmed(
    executor: &mut Executor<'_>,
    met: &FailedCase,
    gain: &mut Gain<'_>,
) -> Result<Finding, Error> {
    let as_met = || Finding::new(met.case.clone(), met.failure.clone());
    if !met.case.earlier.is_empty() {
        return Ok(as_met());
    }
    let (halt, started) = (executor.halt, Instant::now());
    let shrunk = smallest(executor, met, gain)?;
    let is_cut_short = halt.is_due();
    let mut findings: Vec<_> =
        shrunk.into_iter().map(|(case, failure)| Finding::new(case, failure)).collect();
    findings.push(as_met());
    if is_cut_short {
        let caveat = "shrinking was cut short; `misplay shrink` can go on from this case";
        findings.iter_mut().for_each(|finding| finding.caveat = Some(caveat.into()));
    }
    executor.halt.deadline = None;
    let time = halt.deadline.map(|deadline| deadline.saturating_duration_since(started));
    let finding = first_to_come_back(executor, findings, met, time);
    executor.halt = halt;
    let invented = met.case.invented;
    let finding = finding?;
    let settings = settings_needed(executor, &finding);
    Ok(Finding { in_real_play: !invented, case: Case { invented, settings, ..finding.case }, ..finding })
}

/// Those of the run, unless the case fails as well without them.
fn settings_needed(executor: &mut Executor<'_>, Finding { case, failure, .. }: &Finding) -> Settings {
    let (game, given) = (executor.game, executor.game.settings.for_a_failure(failure.hangs));
    // To wait for a hang once more would take long.
    if given == Settings::default() || failure.hangs {
        return given;
    }
    executor.game.settings = Settings::default();
    let fails_without = checks::verify(executor, case)
        .trace
        .failure()
        .is_some_and(|its| its.signature() == failure.signature());
    executor.game = game;
    if fails_without { Settings::default() } else { given }
}

fn first_to_come_back(
    executor: &mut Executor<'_>,
    findings: Vec<Finding>,
    met: &FailedCase,
    time: Option<Duration>,
) -> Result<Finding, Error> {
    for mut finding in findings.iter().cloned() {
        let mut is_steady = true;
        if executor.halt.is_due()
            || comes_back(executor, &mut finding, &mut is_steady)?
            || executor.halt.is_due()
        {
            return Ok(if is_steady { None } else { what_varies(executor, &finding.case, &finding.failure) }
                .unwrap_or(finding));
        }
    }
    // A replay runs the costly checks before any follow-up, and those may show the fault in another way.
    if met.failure.is_of_a_follow_up
        && let Some(again) =
            FailedCase::by_running(executor, &met.case)?.filter(|it| !it.failure.is_of_a_follow_up)
        && !is_a_difference(&again.failure)
    {
        let caveat = findings.last().and_then(|it| it.caveat.clone());
        return first_to_come_back(
            executor,
            vec![Finding { caveat, ..Finding::new(again.case.clone(), again.failure.clone()) }],
            &again,
            time,
        );
    }
    // The shrunk case may have failed only by luck, or by what the shrinker's own runs left behind.
    let finding = match what_varies(executor, &met.case, &met.failure) {
        None => hunt(executor, met, time)?,
        varies => varies,
    };
    Ok(finding.unwrap_or_else(|| Finding::new(met.case.clone(), seen_only_once(met.failure.clone()))))
}

/// The finding, if a side differs from itself with no earlier game to blame.
fn what_varies(executor: &mut Executor<'_>, case: &Case, failure: &Failure) -> Option<Finding> {
    let (steps, varies) = control(executor, case, Some(failure), CONTROL_RUNS)?;
    if !is_a_difference(failure) {
        return Some(Finding::new(case.clone(), seen_only_once(failure.clone()).noting(varies.detail)));
    }
    let shorter =
        if case.twin.is_some() { case.beginning(steps).beside_itself() } else { case.beginning(steps) };
    Some(Finding::new(shorter, varies))
}

/// Whether the finding's case fails as it says. If only its file does not, the finding gets a caveat.
/// A difference `is_steady` if each side plays the case in the fresh process as it does in an old one.
fn comes_back(
    executor: &mut Executor<'_>,
    finding: &mut Finding,
    is_steady: &mut bool,
) -> Result<bool, Error> {
    let (game, signature) = (executor.game, finding.failure.signature());
    let fails_so = |executor: &mut Executor<'_>, case: &Case| {
        checks::verify(executor, case)
            .trace
            .found()
            .map(|found| found.is_some_and(|(_, again)| signature.covers(&again.signature())))
    };
    drop_unsteady_expectations(executor, &mut finding.case);
    let reread = finding.case.text(game).and_then(|text| Case::read_text(game, "its file".as_ref(), &text));
    let (before, started) =
        (is_a_difference(&finding.failure).then(|| Control::of(executor, &finding.case)), Instant::now());
    let is_back = executor.afresh(|executor| {
        let Finding { case, failure, .. } = &*finding;
        let is_back = fails_so(executor, reread.as_ref().unwrap_or(case));
        *is_steady = before
            .and_then(|before| before.what_varies(&Control::of(executor, case), game, case, Some(failure)))
            .is_none();
        is_back
    })?;
    if !is_back {
        // A program is sent text anyway, so only a game in Rust can lose something on the way to its file.
        let is_sound_in_memory = game.programs.is_none() && reread.is_ok();
        for _ in 0..RUNS_TO_BE_SURE {
            if !is_sound_in_memory || !fails_so(executor, &finding.case)? {
                return Ok(false);
            }
        }
        finding.caveat = Some(
            "the saved file does not fail in the same way, because a setup or play does not read \
             back as written; check how they are written and parsed"
                .into(),
        );
        return Ok(true);
    }
    finding.caveat =
        reread.err().map(|why| format!("its file cannot be replayed: {why}")).or(finding.caveat.take());
    for _ in 1..RUNS_TO_BE_SURE {
        if finding.failure.kind == Kind::Unrepeatable || started.elapsed() > TIME_TO_BE_SURE {
            break;
        } else if !fails_so(executor, &finding.case)? && !executor.halt.is_due() {
            *finding = Finding::new(finding.case.clone(), seen_only_once(finding.failure.clone()));
            break;
        }
    }
    Ok(true)
}

/// What the model does not show each time, such as the order of a hash set, would fail a mended engine too.
fn drop_unsteady_expectations(executor: &mut Executor<'_>, case: &mut Case) {
    let game = executor.game;
    let mut holds = || {
        executor
            .lead(&case.setup, &mut Fixed(&case.steps), &mut |pair, steps| {
                case.check_expectation(game, pair, steps.len())
            })
            .outcome
    };
    let runs = if game.programs.is_some() { 1 } else { RUNS_TO_BE_SURE };
    // A mended engine may well draw otherwise.
    if !case.expect.is_empty()
        && (game.offers.follows_chance
            || (0..runs).any(|_| matches!(holds(), Err(Stop::Failed(_) | Stop::Unusable(_)))))
    {
        case.expect.clear();
    }
}
