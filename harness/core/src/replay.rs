//! Replays a case with every check on, and records it for the viewer.

use serde::Serialize;
use serde_json::Value;

use crate::diff::{differences, to_json};
use crate::lockstep::Depth;
use crate::runner::Runner;
use crate::side::Side;
use crate::source::Fixed;
use crate::{Case, Difference, Error, Failure, Game, Kind, Lockstep, Rules, Stop, guard};

/// What came of replaying a case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// What failed, if anything did.
    pub failure: Option<Failure>,
    /// Why the case was not run, if the engine does not support its setup.
    pub skipped: Option<String>,
    /// How many steps were played, the failing one included.
    pub steps: usize,
    /// The goals that it met, sorted.
    pub goals: Vec<String>,
}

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
    /// Runs model and engine through the case with every check on, and matches its expectations.
    pub fn replay(&self, game: &G) -> Result<Replay, Error> {
        let mut runner = Runner::new(game);
        // The costly checks come second, so that a shrunk case shows the failure that search found.
        let outcome = runner
            .drive(&self.setup, &mut Fixed(&self.steps), Depth::Quick, |pair, steps| {
                self.check_expectation(game, steps, || pair.ask(|leader| to_json(&leader.view())))
            })
            .and_then(|()| runner.rerun_thoroughly(&self.setup));
        let goals = runner.reached.names_since(0);
        let mut replay = Replay { failure: None, skipped: None, steps: runner.steps.len(), goals };
        match outcome {
            Ok(()) => {}
            Err(Stop::Failed(failure)) => replay.failure = Some(with_advice(*failure)),
            Err(Stop::Unsupported(why)) => replay.skipped = Some(why),
            Err(Stop::Unusable(error)) => return Err(error),
        }
        Ok(replay)
    }

    /// Both sides at the start and after each step, up to and with the first step at which they part.
    pub fn frames(&self, game: &G) -> Vec<Frame> {
        let Ok(mut pair) = Lockstep::new(game, &self.setup, Depth::Quick) else { return Vec::new() };
        let mut going = pair.begin(game, &self.steps).is_ok();
        let mut frames = vec![frame(game, &pair)];
        for step in &self.steps {
            if !going {
                break;
            }
            going = pair.step(game, &step.play, Some(!step.illegal)).is_ok();
            frames.push(frame(game, &pair));
        }
        frames
    }
}

/// When it is the model that refuses a play, the case is more likely wrong than the model.
fn with_advice(mut failure: Failure) -> Failure {
    if failure.kind == Kind::RefusedLegal && failure.cause.starts_with("model ") {
        failure.detail += "\nif the play is meant to be refused, add `illegal = true` to its step";
    }
    failure
}

fn frame<G: Game>(game: &G, pair: &Lockstep<G>) -> Frame {
    fn read<R>(side: Option<&Side<R>>, part: impl Fn(&R) -> Value) -> Value {
        side.and_then(|side| guard(side.who, || part(&side.rules)).ok()).unwrap_or_default()
    }
    let model = read(pair.model.as_ref(), |model| to_json(&model.view()));
    let engine = read(pair.engine.as_ref(), |engine| to_json(&engine.view()));
    let differences =
        if model.is_null() || engine.is_null() { Vec::new() } else { differences(game, &model, &engine) };
    Frame { model, engine, differences, inside: read(pair.engine.as_ref(), Rules::inspect) }
}
