//! Makes a finding of a failure, with a case that does what its report says.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Gain, leak, smallest};
use crate::case::Finding;
use crate::error::Error;
use crate::failure::{Failure, Kind, Stop, to_json};
use crate::game::{Case, Earlier, Game, Settings, Signature, afresh, read_setup};
use crate::lockstep::{Depth, Fixed, Runner, is_a_difference, seen_only_once};

/// A case that comes back is run this often in all, time allowing, to see whether it always does.
const RUNS_TO_BE_SURE: usize = 6;
const TIME_TO_BE_SURE: Duration = Duration::from_millis(500);

/// Fresh starts to compare, of a case that has not run alike twice.
const CONTROL_RUNS: usize = 4;

/// A failure as a run met it.
pub(crate) struct Met<G: Game> {
    pub(crate) case: Case<G>,
    pub(crate) failure: Failure,
    /// Whether its fault has shown at no other move, so that one with other squares would be another fault.
    pub(crate) keeps_its_move: bool,
    /// The same case from its last few positions, the latest first, where the run that met it noted those.
    pub(crate) late_starts: Vec<Case<G>>,
    /// How the known cases fail. A failure that shows more than they do must not shrink to one of them.
    pub(crate) known: Arc<[Signature]>,
    /// What the engine's process had played before.
    pub(super) earlier: Vec<Earlier<G>>,
}

impl<G: Game> Met<G> {
    pub(crate) fn new(case: Case<G>, failure: Failure) -> Self {
        Self {
            case,
            failure,
            keeps_its_move: false,
            late_starts: Vec::new(),
            known: Arc::default(),
            earlier: Vec::new(),
        }
    }

    /// The failure of the runner's last run.
    pub(crate) fn just_now(runner: &Runner<'_, G>, setup: &G::Setup, failure: Failure) -> Self {
        let game = runner.game;
        let read = |(setup, plays): (_, Vec<String>)| {
            Some((read_setup(&setup).ok()?, plays.iter().filter_map(|play| play.parse().ok()).collect()))
        };
        let earlier = game.hosting().programs.map(|programs| programs.earlier_games()).unwrap_or_default();
        Self {
            earlier: earlier.into_iter().filter_map(read).collect(),
            ..Self::new(runner.case(setup), failure)
        }
    }

    /// Runs a case, without its expectations.
    pub(crate) fn by_running(runner: &mut Runner<'_, G>, case: &Case<G>) -> Result<Option<Self>, Error> {
        let mut bare = case.clone();
        bare.expect.clear();
        let Some(failure) = failure_of(bare.run_on(runner))? else { return Ok(None) };
        let mut met = Self::just_now(runner, &case.setup, failure);
        if met.failure.is_of_a_follow_up {
            let Case { steps, detours, twin, signature, .. } = case.up_to(runner.steps.len(), &met.failure);
            met.case = Case { steps, detours, twin, signature, ..met.case };
        }
        (met.case.earlier, met.case.invented) = (bare.earlier, bare.invented);
        Ok(Some(met))
    }
}

/// Shrinks a failure, and confirms it from the text of its file, in fresh processes. If it does not come back there,
/// that is the finding. The runner is left with the goals of the finding's case.
pub(crate) fn confirmed<G: Game>(
    runner: &mut Runner<'_, G>,
    met: &Met<G>,
    gain: &mut Gain<'_, G>,
) -> Result<Finding<G>, Error> {
    let as_met = || Finding::new(met.case.clone(), met.failure.clone());
    if !met.case.earlier.is_empty() {
        return Ok(as_met());
    }
    let (halt, started) = (runner.halt, Instant::now());
    let shrunk = smallest(runner, met, gain)?;
    let is_cut_short = halt.is_due();
    let mut findings: Vec<_> =
        shrunk.into_iter().map(|(case, failure)| Finding::new(case, failure)).collect();
    findings.push(as_met());
    if is_cut_short {
        let caveat = "shrinking was cut short; `misplay shrink` can go on from this case";
        findings.iter_mut().for_each(|finding| finding.caveat = Some(caveat.into()));
    }
    runner.halt.deadline = None;
    let time = halt.deadline.map(|deadline| deadline.saturating_duration_since(started));
    let finding = first_to_come_back(runner, findings, met, time);
    runner.halt = halt;
    let invented = met.case.invented;
    let finding = finding?;
    let settings = settings_needed(runner, &finding);
    Ok(Finding { in_real_play: !invented, case: Case { invented, settings, ..finding.case }, ..finding })
}

/// Those of the run, unless the case fails as well without them.
fn settings_needed<G: Game>(runner: &Runner<'_, G>, Finding { case, failure, .. }: &Finding<G>) -> Settings {
    let given = runner.game.hosting().settings.for_a_failure(failure.hangs());
    let fails_without = |game: G| {
        let outcome = Runner { halt: runner.halt, ..Runner::new(&game) }.verify(case);
        matches!(outcome, Err(Stop::Failed(its)) if its.signature() == failure.signature())
    };
    // To wait for a hang once more would take long.
    let is_worth_a_run = given != Settings::default() && !failure.hangs();
    let usual = is_worth_a_run.then(|| runner.game.with_settings(Settings::default())).flatten();
    if usual.is_some_and(fails_without) { Settings::default() } else { given }
}

fn first_to_come_back<G: Game>(
    runner: &mut Runner<'_, G>,
    findings: Vec<Finding<G>>,
    met: &Met<G>,
    time: Option<Duration>,
) -> Result<Finding<G>, Error> {
    for mut finding in findings.iter().cloned() {
        let mut is_steady = true;
        if runner.halt.is_due() || comes_back(runner, &mut finding, &mut is_steady)? || runner.halt.is_due() {
            return Ok(if is_steady { None } else { what_varies(runner, &finding.case, &finding.failure) }
                .unwrap_or(finding));
        }
    }
    // The shrunk case may have failed only by luck, or by what the shrinker's own runs left behind.
    let finding = match what_varies(runner, &met.case, &met.failure) {
        None => leak::hunt(runner, met, time)?,
        varies => varies,
    };
    Ok(finding.unwrap_or_else(|| Finding::new(met.case.clone(), seen_only_once(met.failure.clone()))))
}

/// The finding, if a side differs from itself with no earlier game to blame.
fn what_varies<G: Game>(runner: &Runner<'_, G>, case: &Case<G>, failure: &Failure) -> Option<Finding<G>> {
    let (steps, varies) = runner.control(case, Some(failure), CONTROL_RUNS)?;
    if !is_a_difference(failure) {
        return Some(Finding::new(case.clone(), seen_only_once(failure.clone()).noting(varies.detail)));
    }
    let mut shorter = Case::<G>::new(case.setup.clone(), case.steps[..steps].to_vec());
    // Only a case with a twin asks for `shown`.
    shorter.twin = case.twin.as_ref().map(|_| Box::new((shorter.setup.clone(), shorter.steps.clone())));
    Some(Finding::new(shorter, varies))
}

/// Whether the finding's case fails as it says. If only its file does not, the finding gets a caveat.
/// A difference `is_steady` if each side plays the case in the fresh process as it does in an old one.
fn comes_back<G: Game>(
    runner: &mut Runner<'_, G>,
    finding: &mut Finding<G>,
    is_steady: &mut bool,
) -> Result<bool, Error> {
    let (game, signature) = (runner.game, finding.failure.signature());
    let fails_so = |runner: &mut Runner<'_, G>, case: &Case<G>| {
        Ok::<_, Error>(
            failure_of(runner.verify(case))?.is_some_and(|again| signature.covers(&again.signature())),
        )
    };
    drop_unsteady_expectations(runner, &mut finding.case);
    let reread = finding.case.to_toml(game).and_then(|text| Case::parse(game, "its file", &text));
    let (before, started) =
        (is_a_difference(&finding.failure).then(|| runner.observe(&finding.case)), Instant::now());
    let is_back = afresh(game, || {
        let is_back = fails_so(runner, reread.as_ref().unwrap_or(&finding.case));
        let varies =
            |before| runner.what_varies([before, &runner.observe(&finding.case)], Some(&finding.failure));
        *is_steady = before.as_ref().and_then(varies).is_none();
        is_back
    })?;
    if !is_back {
        // A program is sent text anyway, so only a game in Rust can lose something on the way to its file.
        let is_sound_in_memory = game.hosting().programs.is_none() && reread.is_ok();
        for _ in 0..RUNS_TO_BE_SURE {
            if !is_sound_in_memory || !fails_so(runner, &finding.case)? {
                return Ok(false);
            }
        }
        finding.caveat =
            Some("its file does not fail so: a setup or play does not read back as written".into());
        return Ok(true);
    }
    finding.caveat =
        reread.err().map(|why| format!("its file cannot be replayed: {why}")).or(finding.caveat.take());
    for _ in 1..RUNS_TO_BE_SURE {
        if finding.failure.kind == Kind::Unrepeatable || started.elapsed() > TIME_TO_BE_SURE {
            break;
        } else if !fails_so(runner, &finding.case)? && !runner.halt.is_due() {
            *finding = Finding::new(finding.case.clone(), seen_only_once(finding.failure.clone()));
            break;
        }
    }
    Ok(true)
}

/// What the model does not show each time, such as the order of a hash set, would fail a mended engine too.
fn drop_unsteady_expectations<G: Game>(runner: &mut Runner<'_, G>, case: &mut Case<G>) {
    let game = runner.game;
    let mut holds = || {
        runner.drive(&case.setup, &mut Fixed(&case.steps), Depth::Plan, &mut |pair, steps| {
            case.check_expectation(game, steps, || pair.lead().ask(|model| to_json(&model.view())))
        })
    };
    let runs = if game.hosting().programs.is_some() { 1 } else { RUNS_TO_BE_SURE };
    // A mended engine may well draw otherwise.
    if !case.expect.is_empty()
        && (game.follows_chance()
            || (0..runs).any(|_| matches!(holds(), Err(Stop::Failed(_) | Stop::Unusable(_)))))
    {
        case.expect.clear();
    }
}

pub(super) fn failure_of(outcome: Result<(), Stop>) -> Result<Option<Failure>, Error> {
    match outcome {
        Err(Stop::Unusable(error)) => Err(error),
        Err(Stop::Failed(failure)) => Ok(Some(*failure)),
        _ => Ok(None),
    }
}
