//! A case beside its twin, with what each seat knows and is told in both.

use serde_json::{Value, json};

use super::seat_log::{Moment, SeatLog, of_a_seat};
use crate::case::recording::{Columns, Line, Run, Shot};
use crate::case::{Case, Played, Recording, Step, Still};
use crate::checks::plays::ONLY_ONE_LISTS;
use crate::executor::{Executor, Fixed, Options};
use crate::failure::{Comparison, Failure, Kind};
use crate::game::{DynGame, Snapshot};

/// Also the twin's own run, if that is where the case fails.
pub(super) fn beside_its_twin(
    executor: &mut Executor<'_>,
    played: Played<'_>,
    twin: &Case,
    recording: &mut Recording,
) {
    let is_explained = recording.others.iter().any(|run| run.fails);
    let both = both_games(executor, played, twin);
    let may_fail_alone = played.failure.is_some() && !both.fails && !is_explained;
    recording.others.push(both);
    if may_fail_alone
        && let (own, true) = (Played { case: twin, steps: twin.steps.len(), ..played }).sides(executor)
    {
        recording.others.push(Run { title: "The twin alone".into(), fails: true, ..own });
    }
}

fn both_games(
    executor: &mut Executor<'_>,
    Played { case, steps, failure, most, .. }: Played<'_>,
    twin: &Case,
) -> Run {
    let (game, leak) = (executor.game, failure.filter(|failure| failure.kind == Kind::Leak));
    let [(stills, moments), (its_stills, its_moments)] = [case, twin].map(|one| seen(executor, one, steps));
    let last = stills.len().min(its_stills.len()).saturating_sub(1);
    let shot = |(at, (ours, its)): (usize, _)| {
        let mut shot = Shot::of(game.within_a_side(), [ours, its]);
        (shot.position.may_differ, shot.inside) = (true, Value::Null);
        if let Some((ours, its)) = moments.get(at).zip(its_moments.get(at)) {
            let seats = leak.and_then(|leak| leak.seat).map_or(0..ours.knows.len(), |seat| seat..seat + 1);
            shot.parts =
                seats.flat_map(|seat| parts(game, seat, [ours, its], leak.filter(|_| at == last))).collect();
        }
        shot
    };
    let frames = stills.into_iter().zip(its_stills).enumerate().map(shot).collect();
    let line = |(ours, its): (&Step, &Step)| Line {
        twin: (ours != its).then(|| Line::of(its).into()),
        ..Line::of(ours)
    };
    Run {
        title: "Beside its twin".into(),
        columns: ["Game", "Twin"],
        fails: leak.is_some(),
        setup: Some(
            Columns::new(Comparison::EXACT, [case, twin].map(|one| one.setup.written())).may_differ(true),
        )
        .filter(|it| !it.is_blank()),
        ..Run::from_the_start(case.steps.iter().zip(&twin.steps).map(line).collect(), frames, most)
    }
}

fn seen(
    executor: &mut Executor<'_>,
    Case { setup, steps, .. }: &Case,
    most: usize,
) -> (Vec<Still>, Vec<Moment>) {
    let (game, mut log, mut stills) = (executor.game, SeatLog::new(setup.clone()), Vec::new());
    let options = Options { looks_at_a_failure: true, ..Options::default() };
    executor.execute(setup, &mut Fixed(&steps[..most.min(steps.len())]), options, &mut |pair, so_far| {
        if !pair.has_failed && log.moments.len() == so_far.len() {
            let _ = log.note(game, pair, so_far);
        }
        stills.extend(pair.engine.as_ref().map(Still::of));
        Ok(())
    });
    (stills, log.moments)
}

/// What a seat is told in both games, and what it knows. Only at the moment of a `leak` is a difference a fault.
fn parts(
    game: DynGame<'_>,
    seat: usize,
    moments: [&Moment; 2],
    leak: Option<&Failure>,
) -> Vec<(String, Columns)> {
    let of_the_seat = |all: &[Snapshot]| of_a_seat(all, seat);
    let knows = Columns::new(Comparison::EXACT, moments.map(|moment| of_the_seat(&moment.knows)));
    let shown = Columns::new(game.within_a_side(), moments.map(|moment| of_the_seat(&moment.shown)));
    let refusal = |moment: &Moment| {
        let is_its_own = moment.step.as_ref().is_some_and(|(_, owner)| owner.may_be(seat));
        json!(moment.refusal.as_ref().filter(|_| is_its_own))
    };
    let plays = |moment: &Moment| moment.plays_of(game, seat).iter().map(ToString::to_string).collect();
    let refusals = Columns::new(Comparison::EXACT, moments.map(refusal));
    let plays = Columns::new(Comparison::AS_SETS, moments.map(plays));
    // A play that only one game took may have told the seat more, and rightly. Samples of plays may differ too.
    let are_twins = leak.is_some() && knows.differences.is_empty();
    let by_plays = leak.is_some_and(|leak| leak.differences.iter().any(|it| it.is_about(ONLY_ONE_LISTS)));
    let parts = [
        (format!("Shown to seat {seat}"), shown.may_differ(!are_twins)),
        (format!("Why seat {seat} was refused"), refusals.may_differ(leak.is_none())),
        (format!("Legal plays of seat {seat}"), plays.may_differ(!(are_twins && by_plays))),
        (format!("What seat {seat} knows"), knows.may_differ(true)),
    ];
    parts.into_iter().filter(|(_, pair)| !pair.is_blank()).collect()
}
