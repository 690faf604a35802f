//! Both sides at each moment of a case.

use serde::Serialize;
use serde_json::Value;

use crate::failure::{Comparison, Difference, Stop, guard, to_json};
use crate::game::{Case, Game, Rules, Step};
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
        let (mut frames, stricter) = (Vec::new(), self.stricter_game(game));
        let game = stricter.as_ref().unwrap_or(game);
        let _ = walk(game, &self.setup, &self.steps, |pair, _, _| frames.push(Frame::of(game, pair)));
        frames
    }
}

impl Frame {
    pub(super) fn of<G: Game>(game: &G, pair: &Lockstep<G>) -> Self {
        let model = read(pair.model.as_ref(), |model| to_json(&model.view()));
        let engine = read(pair.engine.as_ref(), |engine| to_json(&engine.view()));
        let differences = if model.is_null() || engine.is_null() {
            Vec::new()
        } else {
            Comparison::of(game).differences(&model, &engine)
        };
        Self { model, engine, differences, inside: read(pair.engine.as_ref(), Rules::inspect) }
    }
}

/// Shows `look` each moment with its number of steps and whether it passed, up to and with the first that did not.
pub(super) fn walk<G: Game>(
    game: &G,
    setup: &G::Setup,
    steps: &[Step<G::Play>],
    mut look: impl FnMut(&Lockstep<G>, usize, bool),
) -> Result<(), Stop> {
    let mut pair = Lockstep::new(game, setup, Depth::Quick)?;
    let begun = pair.begin(game, steps);
    look(&pair, 0, begun.is_ok());
    begun?;
    for (before, step) in steps.iter().enumerate() {
        let taken = pair.take(game, &step.play, Some(!step.illegal));
        look(&pair, before + 1, taken.is_ok());
        taken?;
    }
    Ok(())
}

/// `null` if there is no such side, or it crashes.
pub(super) fn read<R>(side: Option<&Side<R>>, part: impl Fn(&R) -> Value) -> Value {
    side.and_then(|side| guard(side.who, || part(&side.rules)).ok()).unwrap_or_default()
}
