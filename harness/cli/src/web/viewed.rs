//! A case as the viewer's script reads it. `web/src/types.d.ts` has the same shapes.

use std::collections::BTreeSet;

use misplay::{Case, Failure, Finding, Frame, Game, Kind, Standing};
use serde::Serialize;
use serde_json::Value;

/// Each step holds two whole views, so of a longer case only the last are kept.
const MOST_STEPS: usize = 5_000;

#[derive(Serialize)]
pub(super) struct Viewed {
    title: String,
    status: Standing,
    /// Why it is known to fail, or is unsupported.
    reason: Option<String>,
    /// Why the game was given up before its end, which a replay of its plays cannot tell.
    stuck: Option<String>,
    failure: Option<Failure>,
    /// How many steps were played, the failing one included.
    played: usize,
    /// How many cases of a search met this failure.
    met_in: Option<u64>,
    command: Option<String>,
    /// How many steps the case has, and how many of them come before `steps` and the first frame.
    length: usize,
    skipped: usize,
    steps: Vec<Step>,
    frames: Vec<Frame>,
    /// The keys of the lists in those frames whose order means nothing.
    any_order: BTreeSet<String>,
    /// Why there are no frames, or what they leave out.
    notice: Option<String>,
    toml: Option<String>,
}

#[derive(Serialize)]
struct Step {
    play: String,
    illegal: bool,
}

impl Viewed {
    pub(super) fn replayed<G: Game>(game: &G, case: &Case<G>) -> Result<Self, misplay::Error> {
        let replay = case.replay(game)?;
        let viewed = Self::new(case, replay.failure, replay.steps);
        Ok(Self { status: replay.standing, reason: replay.skipped.or(viewed.reason), ..viewed })
    }

    /// The failure is the one that the search saw, which a second run of a flaky engine may not show.
    pub(super) fn found<G: Game>(Finding { case, failure, count, .. }: &Finding<G>) -> Self {
        Self { met_in: Some(*count), ..Self::new(case, Some(failure.clone()), case.steps.len()) }
    }

    fn new<G: Game>(case: &Case<G>, failure: Option<Failure>, played: usize) -> Self {
        Self {
            title: case.title.clone(),
            status: case.standing(failure.as_ref()),
            reason: case.known.clone(),
            stuck: None,
            failure,
            played,
            met_in: None,
            command: None,
            length: case.steps.len(),
            skipped: 0,
            steps: Vec::new(),
            frames: Vec::new(),
            any_order: BTreeSet::new(),
            notice: None,
            toml: None,
        }
    }

    /// Marks a game as given up for this reason, so that it is not shown as a pass.
    pub(super) fn stuck(self, why: &str) -> Self {
        Self { stuck: Some(why.into()), ..self }
    }

    /// Adds what it takes to step through the case, and the command that replays it.
    pub(super) fn with_steps<G: Game>(mut self, game: &G, case: &Case<G>, command: Option<String>) -> Self {
        self.command = command;
        if self.failure.as_ref().is_some_and(|failure| failure.kind == Kind::Unfair) {
            self.notice = Some("This failure is about the whole run, and has no case.".into());
            return self;
        } else if case.with_detours().is_some() || case.twin().is_some() {
            self.notice =
                Some("These steps leave out the detours or the twin. The case file has them.".into());
        }
        (self.skipped, self.frames) =
            case.frames_within(game, self.played.saturating_sub(MOST_STEPS)..=self.played);
        let steps = case.steps.iter().skip(self.skipped).take(MOST_STEPS);
        self.steps = steps.map(|step| Step { play: step.play.to_string(), illegal: step.illegal }).collect();
        for view in self.frames.iter().flat_map(|frame| [&frame.model, &frame.engine]) {
            find_unordered(game, view, &mut self.any_order);
        }
        self.toml = case.to_toml(game).ok();
        self
    }
}

fn find_unordered(game: &impl Game, view: &Value, keys: &mut BTreeSet<String>) {
    for (key, value) in view.as_object().into_iter().flatten() {
        if value.is_array() && game.any_order(key) {
            keys.insert(key.clone());
        }
        find_unordered(game, value, keys);
    }
    view.as_array().into_iter().flatten().for_each(|item| find_unordered(game, item, keys));
}
