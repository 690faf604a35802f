//! **Failure**: a check that did not hold, as a typed value. How one is caught, told from others, and shown.

mod compare;
mod difference;
mod guard;
mod marks;
mod matching;
mod node;
mod render;
mod signature;

use std::fmt::{self, Display};

use serde::Serialize;
use serde_json::json;

pub(crate) use self::compare::{AnyOrder, Comparison, Lacking, Watcher};
pub use self::difference::Difference;
pub use self::guard::guard;
pub(crate) use self::guard::{raise, trace_of};
pub use self::marks::Marks;
pub use self::render::Explanation;
pub(crate) use self::signature::Likeness;
pub use self::signature::Signature;
use crate::case::{Case, Twin};
use crate::error::Error;
use crate::game::{Description, DynGame, Play, Who};
use crate::releases::Whose;

/// Which check failed. Each check names its own kinds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kind(pub(crate) &'static str);

/// Declares constants of [`Kind`], which read and match as the variants of an enum do.
macro_rules! kinds {
    ($($(#[$doc:meta])+ $name:ident = $text:literal;)+) => {
        #[expect(non_upper_case_globals)]
        impl $crate::failure::Kind {
            $($(#[$doc])+ pub const $name: Self = Self($text);)+
        }
    };
}
pub(crate) use kinds;

kinds! {
    /// A panic, an exception, or a program that died.
    Crash = "crash";
    /// A program stopped answering.
    Hang = "hang";
    /// The view is not what the case file expects.
    Expectation = "expectation";
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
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
    /// The file and line of each frame of a crash, the innermost first.
    #[serde(skip)]
    pub(crate) stack: Vec<(String, u32)>,
    /// Which check it was that failed, if this failure came in some runs only.
    #[serde(skip)]
    pub(crate) by_chance: Option<Kind>,
    /// The play at which it failed, if any.
    #[serde(skip)]
    pub(crate) play: Option<Description>,
    /// The steps of its case pass, and it shows only in a follow-up: a related case that some check runs.
    #[serde(skip)]
    pub(crate) is_of_a_follow_up: bool,
    /// Whether an undo, a save, a copy or a position has not kept the game as it was. That shows wherever play happens to lead.
    #[serde(skip)]
    pub(crate) loses_state: bool,
    /// Whose follow-up that is, by its place in the list of checks.
    #[serde(skip)]
    pub(crate) check: usize,
    /// The side that is at fault, if it is only one.
    #[serde(skip)]
    pub(crate) side: Option<Who>,
    /// The seat that is told a secret.
    #[serde(skip)]
    pub(crate) seat: Option<usize>,
    /// The gist of the model's reason for refusing a play, or why an outcome of chance is impossible.
    #[serde(skip)]
    pub(crate) reason: String,
    /// Whether its differences are the model's values beside the engine's.
    #[serde(skip)]
    pub(crate) is_between_sides: bool,
    /// Whether each run of its case waits for a reply that never comes.
    #[serde(skip)]
    pub(crate) hangs: bool,
    /// The case under a symmetry, up to the failure.
    #[serde(skip)]
    pub(crate) mirrored: Option<Box<Twin>>,
    /// Where two releases are compared.
    #[serde(skip)]
    #[doc(hidden)]
    pub whose: Whose,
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

    /// For an asymmetry: the second game.
    #[doc(hidden)]
    pub fn mirrored(&self) -> Option<Case> {
        self.mirrored.as_deref().map(|(setup, steps)| Case::new(setup.clone(), steps.clone()))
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
            stack: Vec::new(),
            by_chance: None,
            play: None,
            is_of_a_follow_up: false,
            loses_state: false,
            check: 0,
            side: None,
            seat: None,
            reason: String::new(),
            is_between_sides: false,
            hangs: kind == Kind::Hang,
            mirrored: None,
            whose: Whose::Neither,
        }
    }

    /// As [`Failure::completed`]. Such a failure may show at any later play, so none is noted.
    pub(crate) fn of_a_follow_up(self, game: DynGame<'_>) -> Self {
        Self { is_of_a_follow_up: true, ..self.completed(game, None) }
    }

    /// A failure of this kind, of which `symptom` is how it shows.
    pub(crate) fn shown_by(kind: Kind, circumstance: &str, symptom: Self) -> Self {
        Self {
            hangs: symptom.hangs,
            side: symptom.side,
            ..Self::new(kind, format!("{circumstance}, {}", symptom.summary))
        }
        .cause(format!("{} {}", symptom.kind, symptom.cause))
        .site(symptom.site)
        .detail(symptom.detail)
    }

    /// Whether a side answered a play in another way than was due.
    pub(crate) fn is_a_wrong_answer(&self) -> bool {
        matches!(self.kind, Kind::RefusedLegal | Kind::AcceptedIllegal)
    }

    pub(crate) fn by(self, side: Who) -> Self {
        Self { side: self.side.or(Some(side)), ..self }
    }

    pub(crate) fn between_sides(self, differences: Vec<Difference>) -> Self {
        Self { is_between_sides: true, ..self.differences(["model", "engine"], differences) }
    }

    /// Notes the play at which it failed, if any, and has the game name its class.
    #[cold]
    pub(crate) fn completed(mut self, game: DynGame<'_>, play: Option<&Play>) -> Self {
        self.play = play.map(|play| game.describe(play));
        let Self { kind, summary, differences, detail, .. } = &self;
        let play = play.map(ToString::to_string);
        let told = json!({"kind": kind, "summary": summary, "differences": differences, "detail": detail, "play": play});
        self.class = guard("game", || game.classify(&told)).ok().flatten().unwrap_or_default();
        self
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
        Self { columns, differences, is_between_sides: false, ..self }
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

impl Stop {
    #[cold]
    pub(crate) fn map(self, change: impl FnOnce(Failure) -> Failure) -> Self {
        if let Self::Failed(failure) = self { change(*failure).into() } else { self }
    }
}

/// The failure of a run, if it had one. A setup that is unsupported has none.
pub(crate) fn failure_of<T>(outcome: Result<T, Stop>) -> Result<Option<Failure>, Error> {
    match outcome {
        Err(Stop::Unusable(error)) => Err(error),
        Err(Stop::Failed(failure)) => Ok(Some(*failure)),
        _ => Ok(None),
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Unusable(error)
    }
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
