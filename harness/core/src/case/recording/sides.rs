//! Model and engine through the steps of a case.

use super::Played;
use super::run::{Drawn, Line, Pair, Run, Shot};
use super::solo::{Sight, Solo};
use crate::case::frames::{Frame, walk};
use crate::failure::{Comparison, Kind, Stop};
use crate::game::Game;

impl<G: Game> Played<'_, G> {
    /// Also says whether a check failed on the way.
    pub(super) fn sides(&self) -> (Run, bool) {
        let Self { game, case, steps, most, .. } = *self;
        let (mut frames, mut played) = (Vec::new(), 0);
        let outcome = walk(game, &case.setup, &case.steps[..steps], |pair, at, passed| {
            played = at;
            if at + most >= steps || !passed {
                let Frame { model, engine, differences, inside } = Frame::of(game, pair);
                let marks = Comparison::of(game).marks(&differences);
                let position = Pair { views: vec![model, engine], differences, marks, may_differ: false };
                frames.push(Shot {
                    position,
                    parts: Vec::new(),
                    inside,
                    drew: [Vec::new(), Drawn::all(&pair.drew)],
                });
            }
        });
        // Lockstep stops at these before it has kept what the engine drew.
        if matches!(&outcome, Err(Stop::Failed(it)) if matches!(it.kind, Kind::ImpossibleChance | Kind::Invariant))
            && frames.last().is_none_or(|last| last.drew[1].is_empty())
            && let Some(sight) = Solo::play(game, &case.setup, &case.steps[..played]).into_iter().nth(played)
        {
            match frames.last_mut() {
                Some(last) => last.drew[1] = sight.drew,
                None => frames.push(Shot::of_sights(game, [Sight::default(), sight])),
            }
        }
        let run = Run::new(case.steps.iter().map(Line::of).collect(), frames, played, most);
        (Run { columns: ["Model", "Engine"], ..run }, matches!(outcome, Err(Stop::Failed(_))))
    }
}
