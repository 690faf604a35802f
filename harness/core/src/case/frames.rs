//! Records a case for the viewer.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::Value;

use crate::failure::{Comparison, Difference, guard, to_json};
use crate::game::{Case, Game, Rules};
use crate::lockstep::{Depth, Lockstep, Side};

/// Both sides at one moment of a case.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// The model's view, or `null` if there is no model or it crashed.
    pub model: Value,
    /// The engine's view, or `null` if it crashed.
    pub engine: Value,
    /// Where the two views differ. Empty if one of them is missing.
    pub differences: Vec<Difference>,
    /// The engine's [`Rules::inspect`].
    pub inside: Value,
}

impl<G: Game> Case<G> {
    /// Both sides at the start and after each step, up to and with the first step at which they part.
    pub fn frames(&self, game: &G) -> Vec<Frame> {
        self.frames_within(game, 0..=self.steps.len()).1
    }

    /// The frames after these numbers of steps, and the number of the first. If the sides part sooner, that one.
    #[doc(hidden)]
    pub fn frames_within(&self, game: &G, wanted: RangeInclusive<usize>) -> (usize, Vec<Frame>) {
        let Ok(mut pair) = Lockstep::new(game, &self.setup, Depth::Quick) else { return (0, Vec::new()) };
        let (mut going, mut frames) = (pair.begin(game, &self.steps).is_ok(), Vec::new());
        let (mut steps, mut played) = (self.steps.iter().take(*wanted.end()), 0);
        loop {
            let next = steps.next().filter(|_| going);
            if next.is_none() || wanted.contains(&played) {
                frames.push(frame(game, &pair));
            }
            let Some(step) = next else { return (played + 1 - frames.len(), frames) };
            going = pair.take(game, &step.play, Some(!step.illegal)).is_ok();
            played += 1;
        }
    }
}

fn frame<G: Game>(game: &G, pair: &Lockstep<G>) -> Frame {
    fn read<R>(side: Option<&Side<R>>, part: impl Fn(&R) -> Value) -> Value {
        side.and_then(|side| guard(side.who, || part(&side.rules)).ok()).unwrap_or_default()
    }
    let model = read(pair.model.as_ref(), |model| to_json(&model.view()));
    let engine = read(pair.engine.as_ref(), |engine| to_json(&engine.view()));
    let differences = if model.is_null() || engine.is_null() {
        Vec::new()
    } else {
        Comparison::of(game).differences(&model, &engine)
    };
    Frame { model, engine, differences, inside: read(pair.engine.as_ref(), Rules::inspect) }
}
