//! Two releases of one engine in lockstep, with the old one in the model's place. `misplay diff` is built on this, and it
//! is no part of the library's interface.

mod amounts;
mod chance;
mod nature;
mod sample;
mod whose;

pub use self::amounts::{Amounts, amounts};
pub use self::nature::Nature;
pub use self::sample::{Sample, Sampling, has_steady_lists, positions};
pub(crate) use self::whose::find_whose;
pub use self::whose::{Whose, fails_too};
use crate::case::{Case, Finding};
use crate::error::Error;
use crate::executor::Executor;
use crate::failure::{Comparison, Difference, Failure, Kind, Stop};
use crate::game::{Broken, Setup, Testable, Who};
use crate::protocol::Outside;

/// How many games or seeds met a change, and how many there were.
pub type Met = (u64, u64);

const SETUPS_COMPARED: u32 = 24;
const SETUPS: &str = "setup";

/// How the steps of a case fail just as they stand. `None` if they pass.
pub fn run(game: &Outside, case: &Case) -> Result<Option<Finding>, Stop> {
    let trace = Executor::new(game.as_dyn()).play(case);
    let found = Case { invented: case.invented, ..trace.case() };
    match trace.outcome {
        Err(Stop::Failed(failure)) => Ok(Some(Finding::new(found, *failure))),
        other => other.map(|()| None),
    }
}

/// The first setup that the two generate differently, and how often they do so. No game would show that, since
/// both sides always start from one setup.
pub fn compare_generators(game: &Outside) -> Result<Option<(Finding, Met)>, Error> {
    let game = game.as_dyn();
    let [Some(old), Some(new)] =
        [Who::Model, Who::Engine].map(|who| game.program(who).filter(|it| it.handshake().generate))
    else {
        return Ok(None);
    };
    let mut found = Vec::new();
    for seed in 0..SETUPS_COMPARED {
        let [old, new] = [old, new].map(|program| program.generate(game, seed).map_err(Error::new));
        let (old, new): (Setup, Setup) = (old?, new?);
        let differences = Comparison::EXACT.differences(&old.json(), &new.json());
        found.extend((!differences.is_empty()).then_some((new, differences)));
    }
    let met = (found.len() as u64, SETUPS_COMPARED.into());
    Ok(found.into_iter().next().map(|(setup, differences)| {
        let of_the_setup = |it: Difference| Difference {
            path: format!("({SETUPS}) {}", it.path),
            topic: Some(SETUPS),
            segments: Vec::new(),
            ..it
        };
        let failure = Failure::new(Kind::ViewsDiffer, "the two generate different setups")
            .differences(["old", "new"], differences.into_iter().map(of_the_setup).collect());
        (Finding::new(Case::new(setup, Vec::new()), failure), met)
    }))
}

impl Failure {
    /// Whether it is one fault of one engine, though the two may come from different copies of the source.
    #[doc(hidden)]
    pub fn has_the_cause_of(&self, other: &Self) -> bool {
        (self.kind, &self.cause, &self.caller, &self.class)
            == (other.kind, &other.cause, &other.caller, &other.class)
    }

    /// Whether the same check fails, and in a place that they share.
    #[doc(hidden)]
    pub fn resembles(&self, other: &Self) -> bool {
        self.signature().resembles(&other.signature())
    }

    /// The invariants that it breaks.
    #[doc(hidden)]
    pub fn invariants(&self) -> impl Iterator<Item = &str> {
        self.cause.split(Broken::AND).filter(|_| self.kind == Kind::Invariant)
    }

    /// That of the play which failed.
    #[doc(hidden)]
    pub fn verb(&self) -> Option<&str> {
        self.play.as_ref().map(|play| play.verb.as_str())
    }

    /// The paths of the view at which it differs, with `*` for each index.
    #[doc(hidden)]
    pub fn paths(&self) -> Vec<String> {
        let mut paths: Vec<_> = self
            .differences
            .iter()
            .filter(|it| !it.segments.is_empty())
            .map(|it| nature::spelt(&it.segments))
            .collect();
        paths.sort();
        paths.dedup();
        paths
    }
}
