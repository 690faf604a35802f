//! Compares the two runs, and lays a difference to one kind of detour.

use super::runs;
use crate::case::{Case, Move, Step, undone};
use crate::checks::repeats::{seen_only_once, unrepeatable};
use crate::checks::{Found, Occasion, plays};
use crate::executor::Executor;
use crate::failure::{Difference, Failure, Kind, Stop, failure_of};
use crate::game::Play;

const KINDS: [Kind; 3] = [Kind::Copy, Kind::RoundTrip, Kind::Undo];

/// The case's steps must have passed. Also returns the request of each detour that the engine took.
pub(super) fn compare_runs(
    executor: &mut Executor<'_>,
    case: &Case,
    occasion: Occasion,
) -> (Found, Vec<&'static str>) {
    let mut taken = Vec::new();
    let found =
        match executor.as_a_whole(|| case.clone(), |executor| judge(executor, case, occasion, &mut taken)) {
            Ok(found) => Ok(found),
            // The same steps passed a moment ago.
            stop => failure_of(stop)
                .map(|failure| failure.map(|it| (case.beginning(case.steps.len()), seen_only_once(it)))),
        };
    (found, taken)
}

fn judge(
    executor: &mut Executor<'_>,
    case: &Case,
    occasion: Occasion,
    taken: &mut Vec<&'static str>,
) -> Result<Option<(Case, Failure)>, Stop> {
    let game = executor.game;
    let plain = apart(executor, occasion, |executor| runs::plainly(executor, case))?;
    let run = apart(executor, occasion, |executor| {
        runs::with_detours(executor, case, &plain, &mut |_, _, _, _| {})
    });
    *taken = run.taken;
    let (moves, symptom) = match (run.outcome, run.doubt) {
        (Err(Stop::Failed(symptom)), _) => (&run.made[..], *symptom),
        (Err(stop), _) => return Err(stop),
        (Ok(()), None) => return Ok(None),
        (Ok(()), Some((after, play))) => {
            match settle_doubt(executor, Case::of_moves(case.setup.clone(), &run.made[..after]), &play) {
                Some(symptom) => (&run.made[..after], symptom),
                None => return Ok(None),
            }
        }
    };
    let failing = Case::of_moves(case.setup.clone(), moves);
    // A play of a detour may well fail with no detour at all.
    let mut direct = failing.beginning(failing.steps.len());
    if let Some(Move::Copy { plays, .. }) = moves.last().filter(|_| symptom.differences.is_empty()) {
        direct.steps.extend(plays.iter().cloned().map(Step::legal));
    }
    if !case.steps.starts_with(&direct.steps)
        && let found @ Some(_) = executor.play(&direct).found()?
    {
        return Ok(found);
    }
    let again = apart(executor, occasion, |executor| runs::plainly(executor, case))?;
    for (first, second) in plain.all.iter().zip(&again.all) {
        let changes = first.changes(second, game, None, || None)?;
        if !changes.is_empty() {
            return Err(unrepeatable().differences(["one run", "another"], changes).into());
        }
    }
    Ok(Some(blame(executor, failing, symptom)))
}

fn apart<T>(executor: &mut Executor<'_>, occasion: Occasion, run: impl FnOnce(&mut Executor<'_>) -> T) -> T {
    if occasion == Occasion::Replay { executor.afresh(run) } else { run(executor) }
}

/// How the case fails with its detours, and up to which move. `None` if it does not, or fails without them too.
fn symptom_of(executor: &mut Executor<'_>, case: &Case) -> Option<(Vec<Move>, Failure)> {
    let plain = runs::plainly(executor, case).ok()?;
    let run = runs::with_detours(executor, case, &plain, &mut |_, _, _, _| {});
    Some((run.made, failure_of(run.outcome).ok()??))
}

fn kind_of(detour: &Move) -> Kind {
    match detour {
        Move::Play(_) | Move::Undo => Kind::Undo,
        Move::Reload => Kind::RoundTrip,
        Move::Copy { .. } => Kind::Copy,
    }
}

/// Keeps the detours of one kind, if those are enough, and names the failure after them.
fn blame(executor: &mut Executor<'_>, mut case: Case, mut symptom: Failure) -> (Case, Failure) {
    let has = |case: &Case, kind| case.detours.iter().any(|(_, one)| kind_of(one) == kind);
    for kind in KINDS {
        if !has(&case, kind) || KINDS.iter().filter(|&&it| has(&case, it)).count() == 1 {
            continue;
        }
        // A copy's plays were meant for the position that the undone plays led to, so it goes with them.
        let moves = case.moves();
        let stays = |(one, is_undone): &(&Move, bool)| match kind {
            Kind::Undo => !is_undone,
            _ => kind_of(one) != kind,
        };
        let kept: Vec<_> =
            moves.iter().zip(undone(&moves)).filter(stays).map(|(one, _)| one.clone()).collect();
        if let Some((made, still)) = symptom_of(executor, &Case::of_moves(case.setup.clone(), &kept)) {
            (case, symptom) = (Case::of_moves(case.setup.clone(), &made), still);
        }
    }
    // An undo that works until the game is reloaded or copied is not what is wrong.
    let kind = KINDS.into_iter().find(|&kind| has(&case, kind));
    let (merely_differs, mut failure) = (symptom.kind == Kind::ViewsDiffer, named(kind, symptom));
    if kind == Some(Kind::Undo) && merely_differs && !executor.game.offers.undo_rewinds_chance {
        failure.detail = "if the play that was undone used chance, the engine must say so in `drew`".into();
    }
    let loses_state = [Kind::Undo, Kind::RoundTrip, Kind::Copy].contains(&failure.kind);
    (case, Failure { loses_state, ..failure.of_a_follow_up(executor.game) })
}

/// Samples may differ, but a play must be legal in both runs or in neither.
fn settle_doubt(executor: &mut Executor<'_>, mut case: Case, play: &Play) -> Option<Failure> {
    case.steps.push(Step::legal(play.clone()));
    let is_legal = runs::plainly(executor, &case).is_ok();
    case.steps.last_mut()?.illegal = !is_legal;
    symptom_of(executor, &case).filter(|(_, failure)| failure.is_a_wrong_answer())?;
    let listed = |is_legal: bool| Vec::from_iter(is_legal.then(|| play.to_string()));
    Some(runs::changed(vec![Difference::beside_the_views(
        plays::ONLY_ONE_LISTS,
        listed(is_legal),
        listed(!is_legal),
    )]))
}

/// The failure of a detour of this `kind`, whatever its `symptom`.
fn named(kind: Option<Kind>, symptom: Failure) -> Failure {
    let (kind, detour, columns) = match kind {
        Some(kind @ Kind::Undo) => (kind, "an undo", ["no undo", "undo"]),
        Some(kind @ Kind::RoundTrip) => (kind, "a reload", ["no reload", "reload"]),
        Some(kind) => (kind, "a copy", ["no copy", "copy"]),
        None => return seen_only_once(symptom),
    };
    match symptom.differences.first().filter(|_| symptom.kind == Kind::ViewsDiffer) {
        Some(first) => {
            Failure::new(kind, format!("the game is not the same after {detour}{}", first.whereabouts()))
                .differences(columns, symptom.differences)
        }
        None => Failure::shown_by(kind, &format!("only after {detour}"), symptom),
    }
}
