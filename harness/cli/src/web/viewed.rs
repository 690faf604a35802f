//! A case as the viewer's script reads it. `web/src/types.d.ts` has the same shapes.

use std::collections::BTreeSet;
use std::path::Path;

use misplay::protocol::Outside;
use misplay::recording::{Line, Marks, Recording, Run, Shot};
use misplay::{Case, Check, Failure, Finding, Kind, Standing};
use serde::Serialize;
use serde_json::Value;

use crate::coverage::Suspect;
use crate::subject::Subject;

/// Each step holds two whole views, so of a longer case only the last are kept.
const MOST_STEPS: usize = 5_000;

#[derive(Serialize)]
pub(crate) struct Viewed {
    title: String,
    status: Standing,
    /// Why it is known to fail, or is unsupported.
    reason: Option<String>,
    /// Why the game was given up before its end, which a replay of its plays cannot tell.
    stuck: Option<String>,
    /// Why the verdict says less than it seems to, in the terminal's words.
    caveats: Vec<String>,
    failure: Option<Failure>,
    /// For each of its differences.
    marks: Vec<Marks>,
    /// What can be otherwise in a case that a search has just shrunk.
    matters: Vec<String>,
    suspects: Vec<Suspect>,
    /// The lines around the first of those, each with its number.
    source: Vec<(u32, String)>,
    /// How many steps were played, the failing one included.
    played: usize,
    /// How many cases of a search met this failure.
    met_in: Option<u64>,
    command: Option<String>,
    /// The name of the file that the command replays.
    file: Option<String>,
    /// How many steps the case has, and how many of them come before `steps` and the first frame.
    length: usize,
    skipped: usize,
    steps: Vec<Line>,
    frames: Vec<Sides>,
    /// The other ways in which it is played.
    runs: Vec<Run>,
    /// The keys of the lists in all those frames whose order means nothing.
    any_order: BTreeSet<String>,
    /// What the frames leave out.
    notice: Option<String>,
    toml: Option<String>,
    /// Whether its two sides are the old and the new engine.
    is_a_change: bool,
}

#[derive(Serialize)]
struct Sides {
    model: Value,
    engine: Value,
    #[serde(flatten)]
    rest: Shot,
}

impl Viewed {
    pub(super) fn replayed(game: &Outside, case: &Case) -> Result<Self, misplay::Error> {
        let replay = case.replay(game)?;
        let viewed = Self::new(case, replay.failure, replay.steps);
        let caveats = replay.warning.iter().map(|warning| format!("this case {warning}")).collect();
        Ok(Self { status: replay.standing, reason: replay.skipped.or(viewed.reason), caveats, ..viewed })
    }

    /// The failure is the one that the search saw, which a second run of a flaky engine may not show.
    pub(crate) fn found(finding @ Finding { case, failure, count, .. }: &Finding) -> Self {
        let caveats = finding.origin().map(Into::into).into_iter().chain(finding.caveat.clone()).collect();
        Self {
            met_in: Some(*count),
            caveats,
            matters: finding.matters.clone(),
            ..Self::new(case, Some(failure.clone()), case.steps.len())
        }
    }

    fn new(case: &Case, failure: Option<Failure>, played: usize) -> Self {
        Self {
            title: case.title.clone(),
            status: case.standing(failure.as_ref()),
            reason: case.known.clone(),
            stuck: None,
            caveats: Vec::new(),
            failure,
            marks: Vec::new(),
            matters: Vec::new(),
            suspects: Vec::new(),
            source: Vec::new(),
            played,
            met_in: None,
            command: None,
            file: None,
            length: case.steps.len(),
            skipped: 0,
            steps: Vec::new(),
            frames: Vec::new(),
            runs: Vec::new(),
            any_order: BTreeSet::new(),
            notice: None,
            toml: None,
            is_a_change: false,
        }
    }

    pub(crate) fn of_two_releases(self) -> Self {
        Self { is_a_change: true, met_in: None, ..self }
    }

    /// Marks a game as given up for this reason, so that it is not shown as a pass.
    pub(super) fn stuck(self, why: &str) -> Self {
        Self { stuck: Some(why.into()), ..self }
    }

    /// Looks for the suspects of its failure. There are none without `--cover`.
    pub(super) fn with_suspects(self, game: &Outside, case: &Case) -> Self {
        let lines =
            self.failure.as_ref().map(|failure| Check::new(game).suspects(case, self.played, failure));
        self.suspecting(Suspect::all(lines.unwrap_or_default()))
    }

    pub(super) fn suspecting(self, suspects: Vec<Suspect>) -> Self {
        Self { source: suspects.first().map(Suspect::source).unwrap_or_default(), suspects, ..self }
    }

    /// Adds the command that replays the case, if it has a file.
    pub(crate) fn saved_in(self, file: Option<&Path>, subject: &Subject) -> Self {
        let name = file.and_then(Path::file_name).map(|name| name.to_string_lossy().into());
        Self { command: file.map(|file| subject.replay_command(file)), file: name, ..self }
    }

    /// Adds what it takes to step through the case.
    pub(crate) fn with_steps(mut self, game: &Outside, case: &Case) -> Self {
        if self.failure.as_ref().is_some_and(|failure| failure.kind == Kind::Unfair) {
            return self;
        }
        let Recording { sides, others, marks, notice } =
            Recording::of(game, case, self.played, self.failure.as_ref(), MOST_STEPS);
        for shot in others.iter().chain([&sides]).flat_map(|run| &run.frames) {
            shot.position.views.iter().for_each(|view| find_unordered(game, view, &mut self.any_order));
        }
        let Run { skipped, steps, frames, .. } = sides;
        let frames = frames.into_iter().map(Sides::of).collect();
        Self { marks, skipped, steps, frames, runs: others, notice, toml: case.to_toml(game).ok(), ..self }
    }
}

impl Sides {
    fn of(mut rest: Shot) -> Self {
        let [model, engine] = std::mem::take(&mut rest.position.views).try_into().unwrap_or_default();
        Self { model, engine, rest }
    }
}

fn find_unordered(game: &Outside, view: &Value, keys: &mut BTreeSet<String>) {
    for (key, value) in view.as_object().into_iter().flatten() {
        if value.is_array() && game.any_order(key) {
            keys.insert(key.clone());
        }
        find_unordered(game, value, keys);
    }
    view.as_array().into_iter().flatten().for_each(|item| find_unordered(game, item, keys));
}
