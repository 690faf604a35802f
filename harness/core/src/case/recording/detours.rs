//! The engine through a case's detours, beside what it must show after each.

use super::Played;
use super::run::{Line, Run, Shot};
use super::solo::{Sight, Solo};
use crate::failure::Kind;
use crate::game::{Game, Move, afresh, undone};

impl<G: Game> Played<'_, G> {
    pub(super) fn with_detours(&self) -> Option<Run> {
        let Self { game, case, steps, most, .. } = *self;
        if case.detours.is_empty() {
            return None;
        }
        let moves = case.moves();
        let line = |(one, is_undone): (&Move<G::Play>, bool)| match one {
            Move::Play(step) => Line { detour: is_undone, ..Line::of(step) },
            _ => Line { play: one.text(), detour: true, ..Line::default() },
        };
        let mut lines: Vec<_> = moves.iter().zip(undone(&moves)).map(line).collect();
        let made = steps + case.detours.iter().filter(|(after, _)| *after <= steps).count();
        let plain = afresh(game, || Solo::play(game, &case.setup, &case.steps[..steps]));
        let frames = afresh(game, || self.make_moves(&moves[..made], &mut lines, plain))?;
        Some(Run {
            title: "With its detours".into(),
            columns: ["Without detours", "With detours"],
            fails: self.is_a_detour_to_blame(),
            ..Run::from_the_start(lines, frames, most)
        })
    }

    pub(super) fn is_a_detour_to_blame(&self) -> bool {
        let kinds = [Kind::Undo, Kind::RoundTrip, Kind::Copy];
        self.failure.is_some_and(|failure| failure.is_of_a_follow_up && kinds.contains(&failure.kind))
    }

    /// Stops where the check does: at a difference or a wrong answer, or at a play that cannot be taken back.
    fn make_moves(
        &self,
        moves: &[Move<G::Play>],
        lines: &mut [Line],
        plain: Vec<Sight>,
    ) -> Option<Vec<Shot>> {
        let (game, mut plain, mut to_go_back_to) = (self.game, plain.into_iter(), Vec::new());
        let (mut solo, mut now) = Solo::start(game, &self.case.setup)?;
        now.took?;
        let mut frames = vec![Shot::of_sights(game, [plain.next()?, now.clone()])];
        for (one, line) in moves.iter().zip(lines) {
            let before = Sight { view: std::mem::replace(&mut now, solo.make(one)).view, ..Sight::default() };
            let mut goes_on = now.took == Some(!line.illegal);
            let expected = match one {
                Move::Play(_) if !line.detour => plain.next(),
                Move::Play(step) => {
                    to_go_back_to.extend((!step.illegal).then_some(before));
                    goes_on &= step.illegal || now.drew.is_empty() || game.undo_rewinds_chance();
                    None
                }
                _ if now.took == Some(false) => {
                    (line.declined, goes_on) = (true, *one != Move::Undo);
                    Some(before)
                }
                Move::Undo => to_go_back_to.pop(),
                _ => Some(before),
            };
            let shot = Shot::of_sights(game, [expected.unwrap_or_default(), now.clone()]);
            goes_on &= shot.position.differences.is_empty();
            frames.push(shot);
            if !goes_on {
                break;
            }
        }
        Some(frames)
    }
}
