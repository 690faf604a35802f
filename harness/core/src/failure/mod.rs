//! A failure as a value: how one is caught, told from others, and shown.

mod compare;
mod difference;
mod frames;
mod guard;
mod marks;
mod matching;
mod node;
mod render;

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::json;

#[cfg(test)]
pub(crate) use self::compare::AnyOrder;
pub(crate) use self::compare::{Comparison, Lacking, Watcher};
pub use self::difference::Difference;
pub(crate) use self::difference::to_json;
pub(crate) use self::frames::{Frame, frames, is_of_go};
pub use self::guard::guard;
pub(crate) use self::guard::raise;
pub use self::marks::Marks;
pub use self::render::Explanation;
use crate::error::Error;
use crate::game::{Description, Game, Signature};

/// Which check failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// The views differ after a play.
    ViewsDiffer,
    /// The sides list different legal plays.
    PlaysDiffer,
    /// An illegal play was accepted.
    AcceptedIllegal,
    /// A legal play was refused.
    RefusedLegal,
    /// A play was refused, and yet something changed.
    RefusalChangedState,
    /// An invariant does not hold.
    Invariant,
    /// The state does not survive encoding, or a [reload](crate::Rules::reload).
    RoundTrip,
    /// The same case gave two different runs.
    Unrepeatable,
    /// A panic, an exception, or a program that died.
    Crash,
    /// A program stopped answering.
    Hang,
    /// No legal play, and the game is not over.
    Stuck,
    /// The game is over, and a play is still listed.
    PlaysAfterEnd,
    /// Small steps without end.
    Endless,
    /// The view is not what the case file expects.
    Expectation,
    /// A seat can tell two games apart that it should not be able to.
    Leak,
    /// A play and its undo change something.
    Undo,
    /// Copying the game, or playing on a copy, changes something.
    Copy,
    /// Over a whole run, the outcomes of chance do not fit their odds. It has no case.
    Unfair,
    /// The engine drew what the rules do not allow.
    ImpossibleChance,
    /// No line of play from here ends the game.
    CannotEnd,
    /// The engine's [events](crate::Rules::view_from_events) do not give its view.
    Events,
    /// A [damaged save](crate::Rules::load_damaged) is neither refused nor safe to play on.
    DamagedSave,
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ViewsDiffer => "views-differ",
            Self::PlaysDiffer => "plays-differ",
            Self::AcceptedIllegal => "accepted-illegal",
            Self::RefusedLegal => "refused-legal",
            Self::RefusalChangedState => "refusal-changed-state",
            Self::Invariant => "invariant",
            Self::RoundTrip => "round-trip",
            Self::Unrepeatable => "unrepeatable",
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::Stuck => "stuck",
            Self::PlaysAfterEnd => "plays-after-end",
            Self::Endless => "endless",
            Self::Expectation => "expectation",
            Self::Leak => "leak",
            Self::Undo => "undo",
            Self::Copy => "copy",
            Self::Unfair => "unfair",
            Self::ImpossibleChance => "impossible-chance",
            Self::CannotEnd => "cannot-end",
            Self::Events => "events",
            Self::DamagedSave => "damaged-save",
        })
    }
}

impl Serialize for Kind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What went wrong at the last step of a run.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// Which check failed.
    pub kind: Kind,
    /// One line.
    pub summary: String,
    /// Each path that differs, with both values.
    pub differences: Vec<Difference>,
    /// A trace, a log or a reason. May be empty.
    pub detail: String,
    /// What the two values of each difference are.
    pub columns: [&'static str; 2],
    /// What stays the same from one position to the next: an invariant's name, a panic's file, a verb.
    #[serde(skip)]
    pub(crate) cause: String,
    /// What [`Game::classify`](crate::Game::classify) made of it, if anything.
    #[serde(skip)]
    pub(crate) class: String,
    /// As a [`Signature`] has it.
    #[serde(skip)]
    pub(crate) caller: String,
    /// The lines of a crash, or which sides failed.
    #[serde(skip)]
    pub(crate) site: String,
    /// Which check it was that failed, if this failure came in some runs only.
    #[serde(skip)]
    pub(crate) by_chance: Option<Kind>,
    /// The play at which it failed, if any.
    #[serde(skip)]
    pub(crate) play: Option<Description>,
    /// The steps of its case pass, and it shows only in a follow-up: with detours, beside a twin, or in playing on.
    #[serde(skip)]
    pub(crate) is_of_a_follow_up: bool,
}

impl Failure {
    /// What tells this failure from those of other faults.
    pub fn signature(&self) -> Signature {
        let play = self.play.as_ref();
        // Those of unfair chance are the rows of a table.
        let places = self.differences.iter().filter(|_| self.kind != Kind::Unfair);
        Signature {
            kind: self.by_chance.unwrap_or(self.kind).to_string(),
            class: self.class.clone(),
            cause: self.cause.clone(),
            caller: self.caller.clone(),
            other_verbs: Default::default(),
            site: self.site.clone(),
            places: places.flat_map(Difference::places).collect(),
            verb: play.map(|play| play.verb.clone()).unwrap_or_default(),
            names: play.into_iter().flat_map(|play| play.names()).map(str::to_owned).collect(),
            flaky: self.by_chance.is_some(),
        }
    }

    pub(crate) fn new(kind: Kind, summary: impl Into<String>) -> Self {
        Self {
            kind,
            summary: summary.into(),
            differences: Vec::new(),
            detail: String::new(),
            columns: ["model", "engine"],
            cause: String::new(),
            class: String::new(),
            caller: String::new(),
            site: String::new(),
            by_chance: None,
            play: None,
            is_of_a_follow_up: false,
        }
    }

    /// As [`Failure::complete`]. Such a failure may show at any later play, so none is noted.
    pub(crate) fn of_a_follow_up<G: Game>(mut self, game: &G) -> Self {
        self.complete(game, None);
        Self { is_of_a_follow_up: true, ..self }
    }

    /// Whether each run of its case waits for a reply that never comes.
    pub(crate) fn hangs(&self) -> bool {
        self.kind == Kind::Hang || self.is_of_a_follow_up && self.cause.starts_with("hang")
    }

    /// Notes the play at which it failed, if any, and has the game name its class.
    #[cold]
    pub(crate) fn complete<G: Game>(&mut self, game: &G, play: Option<&G::Play>) {
        self.play = play.map(|play| game.describe(play));
        let Self { kind, summary, differences, detail, .. } = &self;
        let play = play.map(ToString::to_string);
        let told = json!({"kind": kind, "summary": summary, "differences": differences, "detail": detail, "play": play});
        self.class = guard("game", || game.classify(&told)).ok().flatten().unwrap_or_default();
    }

    pub(crate) fn cause(self, cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), ..self }
    }

    pub(crate) fn site(self, site: impl Into<String>) -> Self {
        Self { site: site.into(), ..self }
    }

    pub(crate) fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    /// Adds a line to its detail.
    pub(crate) fn noting(self, line: impl Display) -> Self {
        Self { detail: format!("{}\n{line}", self.detail.trim_end()).trim_start().into(), ..self }
    }

    pub(crate) fn differences(self, columns: [&'static str; 2], differences: Vec<Difference>) -> Self {
        Self { columns, differences, ..self }
    }
}

impl<G: crate::game::Game> crate::game::Case<G> {
    pub(crate) fn has_failed_as(&self, kind: Kind) -> bool {
        self.signature.as_ref().is_some_and(|signature| signature.kind == kind.to_string())
    }
}

/// Why a run could not go on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Stop {
    /// A check failed.
    Failed(Box<Failure>),
    /// One side does not handle this setup, for this reason.
    Unsupported(String),
    /// No case can be run any more.
    Unusable(Error),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(Box::new(failure))
    }
}

impl Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(failure) => Display::fmt(failure, f),
            Self::Unsupported(why) => write!(f, "the setup is unsupported: {why}"),
            Self::Unusable(error) => Display::fmt(error, f),
        }
    }
}

impl std::error::Error for Stop {}
