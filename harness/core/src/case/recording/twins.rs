//! A case beside its twin, with what each seat knows and is told in both.

use serde_json::json;

use super::Played;
use super::run::{Drawn, Line, Pair, Run, Shot};
use super::solo::Sight;
use crate::case::frames::{read, walk};
use crate::failure::{Comparison, Failure, Kind, to_json};
use crate::game::{Case, Game, Rules, Snapshot, as_written};
use crate::lockstep::{Moment, ONLY_ONE_LISTS, Sitting};

impl<G: Game> Played<'_, G> {
    /// Also the twin's own run, if that is where the case fails.
    pub(super) fn beside_its_twin(&self) -> Vec<Run> {
        let Some(twin) = self.case.twin() else { return Vec::new() };
        let mut runs = vec![self.both_games(&twin)];
        if self.failure.is_some() && !runs[0].fails && !self.is_a_detour_to_blame() {
            let (own, fails) = Played { case: &twin, steps: twin.steps.len(), ..*self }.sides();
            runs.extend(fails.then(|| Run { title: "The twin alone".into(), fails, ..own }));
        }
        runs
    }

    fn both_games(&self, twin: &Case<G>) -> Run {
        let Self { game, case, most, .. } = *self;
        let leak = self.failure.filter(|failure| failure.kind == Kind::Leak);
        let [(sights, moments), (its_sights, its_moments)] = [case, twin].map(|one| self.sit(one));
        let last = sights.len().min(its_sights.len()).saturating_sub(1);
        let shot = |(at, (ours, its)): (usize, _)| {
            let mut shot = Shot::of_sights(game, [ours, its]);
            shot.position.may_differ = true;
            if let Some((ours, its)) = moments.get(at).zip(its_moments.get(at)) {
                let seats = leak.and_then(seat_of).map_or(0..ours.knows.len(), |seat| seat..seat + 1);
                let leak = leak.filter(|_| at == last);
                shot.parts = seats.flat_map(|seat| parts(game, seat, [ours, its], leak)).collect();
            }
            shot
        };
        let frames = sights.into_iter().zip(its_sights).enumerate().map(shot).collect();
        let lines = case
            .steps
            .iter()
            .zip(&twin.steps)
            .map(|(ours, its)| Line { twin: (ours != its).then(|| Line::of(its).into()), ..Line::of(ours) });
        let setups = [case, twin].map(|one| as_written::<G>(&one.setup).unwrap_or_default().value);
        Run {
            title: "Beside its twin".into(),
            columns: ["Game", "Twin"],
            fails: leak.is_some(),
            setup: Some(Pair::new(Comparison::EXACT, setups).may_differ(true)).filter(|it| !it.is_blank()),
            ..Run::from_the_start(lines.collect(), frames, most)
        }
    }

    fn sit(&self, Case { setup, steps, .. }: &Case<G>) -> (Vec<Sight>, Vec<Moment<G>>) {
        let (game, mut sitting, mut sights) = (self.game, Sitting::new(setup.clone()), Vec::new());
        let _ = walk(game, setup, &steps[..self.steps.min(steps.len())], |pair, at, passed| {
            if passed && sitting.moments.len() == at {
                let _ = sitting.note(game, pair, at.checked_sub(1).map(|last| steps[last].play.clone()));
            }
            let view = read(pair.engine.as_ref(), |engine| to_json(&engine.view()));
            sights.push(Sight { view, drew: Drawn::all(&pair.drew), ..Sight::default() });
        });
        (sights, sitting.moments)
    }
}

/// The summary of every leak names one.
fn seat_of(leak: &Failure) -> Option<usize> {
    leak.summary.split_once("seat ")?.1.split(' ').next()?.parse().ok()
}

/// What a seat is told in both games, and what it knows. Only at the moment of a `leak` is a difference a fault.
fn parts<G: Game>(
    game: &G,
    seat: usize,
    moments: [&Moment<G>; 2],
    leak: Option<&Failure>,
) -> Vec<(String, Pair)> {
    let of_the_seat = |all: &[Snapshot]| Snapshot::json_of(all, seat).into_owned();
    let knows = Pair::new(Comparison::EXACT, moments.map(|moment| of_the_seat(&moment.knows)));
    let shown = Pair::new(Comparison::of_one_side(game), moments.map(|moment| of_the_seat(&moment.shown)));
    let refusal = |moment: &Moment<G>| {
        let is_its_own = moment.step.as_ref().is_some_and(|(_, owner)| owner.may_be(seat));
        json!(moment.refusal.as_ref().filter(|_| is_its_own))
    };
    let plays = |moment: &Moment<G>| moment.plays_of(game, seat).iter().map(ToString::to_string).collect();
    let refusals = Pair::new(Comparison::EXACT, moments.map(refusal));
    let plays = Pair::new(Comparison::AS_SETS, moments.map(plays));
    // A play that only one game took may have told the seat more, and rightly. Samples of plays may differ too.
    let are_twins = leak.is_some() && knows.differences.is_empty();
    let by_plays =
        leak.is_some_and(|leak| leak.differences.iter().any(|it| it.path.contains(ONLY_ONE_LISTS)));
    let parts = [
        (format!("Shown to seat {seat}"), shown.may_differ(!are_twins)),
        (format!("Why seat {seat} was refused"), refusals.may_differ(leak.is_none())),
        (format!("Legal plays of seat {seat}"), plays.may_differ(!(are_twins && by_plays))),
        (format!("What seat {seat} knows"), knows.may_differ(true)),
    ];
    parts.into_iter().filter(|(_, pair)| !pair.is_blank()).collect()
}
