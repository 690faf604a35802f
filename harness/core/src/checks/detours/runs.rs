//! The two runs of a case: without its detours, and with them.

use crate::case::recording::{Line, Run, Shot};
use crate::case::{Case, Move, Played, Step, Still, undone};
use crate::checks::observation::{Observation, Observations, shown_after};
use crate::checks::plays;
use crate::executor::{Executor, Side};
use crate::failure::{Difference, Failure, Kind, Stop};
use crate::game::{Play, Snapshot, Who};

/// Sees the start and each move, with what the engine must show after it, and whether the engine declined it.
type Watch<'w> = dyn FnMut(Option<&Move>, Option<&Observation>, &Side<'_>, bool) + 'w;

/// How far a run with detours got.
pub(super) struct Detoured {
    pub(super) made: Vec<Move>,
    /// A play that only one run listed, after so many of those moves.
    pub(super) doubt: Option<(usize, Play)>,
    pub(super) taken: Vec<&'static str>,
    pub(super) outcome: Result<(), Stop>,
}

struct Detouring<'d, 'g> {
    executor: &'d mut Executor<'g>,
    engine: Side<'g>,
    run: &'d mut Detoured,
    watch: &'d mut Watch<'d>,
}

pub(super) fn plainly(executor: &mut Executor<'_>, case: &Case) -> Result<Observations, Stop> {
    Observations::alone(executor, Who::Engine, &case.setup, &case.steps)
}

pub(super) fn with_detours(
    executor: &mut Executor<'_>,
    case: &Case,
    plain: &Observations,
    watch: &mut Watch<'_>,
) -> Detoured {
    let mut run = Detoured { made: Vec::new(), doubt: None, taken: Vec::new(), outcome: Ok(()) };
    run.outcome = (executor.start_alone(Who::Engine, &case.setup, &case.moves()))
        .and_then(|engine| Detouring { executor, engine, run: &mut run, watch }.make_moves(case, plain));
    run
}

impl Detouring<'_, '_> {
    fn make_moves(&mut self, case: &Case, plain: &Observations) -> Result<(), Stop> {
        let (game, mut at) = (self.executor.game, 0);
        (self.watch)(None, plain.all.first(), &self.engine, false);
        loop {
            let here = case.detours.iter().filter(|(after, _)| *after == at);
            let stranded = self.take_detours(here.map(|(_, one)| one).collect())?;
            // Plays that could not be taken back stand, and the run goes on only if they were to come anyway.
            if !case.steps[at..].starts_with(&stranded) || at == case.steps.len() {
                return Ok(());
            } else if stranded.is_empty() {
                self.make(&Move::Play(case.steps[at].clone()), [plain.all.get(at + 1); 2])?;
            }
            at += stranded.len().max(1);
            let replay = || shown_after(game, Who::Engine, &case.setup, &case.steps[..at], |it| it.view());
            self.compare(&plain.all[at], replay, true)?;
        }
    }

    /// Returns the plays that the engine would not take back.
    fn take_detours(&mut self, moves: Vec<&Move>) -> Result<Vec<Step>, Stop> {
        let (mut ahead, mut befores) = (Vec::new(), Vec::<(usize, Observation)>::new());
        for one in moves {
            let before = Observation::of(&self.engine)?;
            if let Move::Play(step) = one {
                befores.extend((!step.illegal).then_some((ahead.len(), before)));
                ahead.push(step.clone());
                self.make(one, [None; 2])?;
                if !step.illegal
                    && !self.engine.drew.is_empty()
                    && !self.executor.game.offers.undo_rewinds_chance
                {
                    break;
                }
                continue;
            }
            let undone = befores.pop_if(|_| *one == Move::Undo);
            let expected = undone.as_ref().map_or(&before, |(_, earlier)| earlier);
            if self.make(one, [Some(expected), Some(&before)])? {
                self.run.taken.push(one.op());
                self.compare(expected, || None, true)?;
                ahead.truncate(undone.map_or(usize::MAX, |(plays, _)| plays));
            } else {
                // A detour that is declined must change nothing either.
                self.compare(&before, || None, false)?;
                self.run.made.pop();
                if *one == Move::Undo {
                    break;
                }
            }
        }
        Ok(ahead)
    }

    /// Says whether the engine took the move. `expected` is what it must show if it does, and if it does not.
    fn make(&mut self, one: &Move, expected: [Option<&Observation>; 2]) -> Result<bool, Stop> {
        self.executor.spent += 1;
        if self.executor.halt.is_due() {
            return Err(Stop::Unsupported("the run was stopped".into()));
        }
        self.run.made.push(one.clone());
        let is_taken = match one {
            Move::Play(step) => self.engine.take(self.executor.game, step).map(|()| true),
            detour => self.engine.detour(detour),
        };
        let is_declined = is_taken == Ok(false);
        (self.watch)(Some(one), expected[usize::from(is_declined)], &self.engine, is_declined);
        is_taken
    }

    fn compare(
        &mut self,
        expected: &Observation,
        replay: impl FnOnce() -> Option<Snapshot>,
        may_doubt: bool,
    ) -> Result<(), Stop> {
        let now = Observation::of(&self.engine)?;
        let changes = expected.changes(&now, self.executor.game, Some(&self.engine), replay)?;
        let has_a_sample = !(expected.lists_all() && now.lists_all());
        if may_doubt && has_a_sample && self.run.doubt.is_none() && self.engine.rules.refuses_illegal() {
            self.run.doubt = plays::listed_by_one(&expected.plays, &now.plays)
                .map(|play| (self.run.made.len(), play.clone()));
        }
        if changes.is_empty() { Ok(()) } else { Err(changed(changes).into()) }
    }
}

pub(super) fn changed(changes: Vec<Difference>) -> Failure {
    Failure::new(Kind::ViewsDiffer, "the game is not the same").differences(["without", "with"], changes)
}

/// For the viewer. It stops where the check does, or at a play that cannot be taken back.
/// `sides` are the frames without detours.
pub(super) fn record(executor: &mut Executor<'_>, played: Played<'_>, sides: &[Shot]) -> Option<Run> {
    let (comparison, moves, mut frames) = (executor.game.within_a_side(), played.case.moves(), Vec::new());
    let line = |(one, is_undone): (&Move, bool)| match one {
        Move::Play(step) => Line { detour: is_undone, ..Line::of(step) },
        _ => Line { play: one.text(), detour: true, ..Line::default() },
    };
    let (mut lines, mut is_on_course) = (Vec::from_iter(moves.iter().zip(undone(&moves)).map(line)), true);
    let mut case = played.case.clone();
    case.steps.truncate(played.steps);
    let plain = executor.afresh(|executor| plainly(executor, &case)).ok()?;
    let watch: &mut Watch<'_> = &mut |one, expected, engine, is_declined| {
        let at = frames.len().checked_sub(1);
        is_on_course &= one == at.and_then(|at| moves.get(at));
        if is_on_course {
            at.inspect(|&at| lines[at].declined = is_declined);
            let expected = expected.and_then(|it| engine.ask(|_| it.view.json().into_owned()).ok());
            let mut shot =
                Shot::of(comparison, [Still::of_a_view(expected.unwrap_or_default()), Still::of(engine)]);
            // Only a view is kept of what the engine must show, so its picture is that of a moment with the same view.
            let alike = shot.pictures[1].as_ref().and_then(|_| {
                let mut all = [&shot].into_iter().chain(frames.iter().rev()).chain(sides);
                all.find(|it| it.position.views[1] == shot.position.views[0])?.pictures[1].clone()
            });
            shot.pictures[0] = alike;
            frames.push(shot);
            is_on_course = !(is_declined && one == Some(&Move::Undo));
        }
    };
    executor.afresh(|executor| with_detours(executor, &case, &plain, watch));
    Some(Run {
        title: "With its detours".into(),
        columns: ["Without detours", "With detours"],
        fails: played.fails_as(&[Kind::Undo, Kind::RoundTrip, Kind::Copy]),
        ..Run::from_the_start(lines, frames, played.most)
    })
}
