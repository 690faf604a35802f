//! A fault as misplay reports it: a shrunk case and its failure.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Case;
use crate::error::Error;
use crate::failure::Failure;
use crate::game::{DynGame, Testable};
use crate::protocol::Outside;

/// A failure, with the smallest case found that shows it.
#[non_exhaustive]
pub struct Finding<G: Testable = Outside> {
    /// The case. It fails at its last step. For [`Kind::Unfair`](crate::Kind::Unfair) it is empty, and shows nothing.
    pub case: Case<G>,
    /// How it fails.
    pub failure: Failure,
    /// How many plays the run had made when it first met this fault.
    pub found_after_plays: u64,
    /// How long a search had run by then, before shrinking it. Zero if no search found it.
    pub found_after: Duration,
    /// How many cases of the run met it.
    pub count: u64,
    /// Whether any of those cases came from no [invented](Case::invented) position.
    pub in_real_play: bool,
    /// Where the case is saved.
    pub file: Option<PathBuf>,
    /// Why the case is less than it should be: not fully shrunk, or not shown by its file.
    pub caveat: Option<String>,
    /// A few lines on what must be so for the case to fail, and what may be otherwise, as far as variants of it
    /// showed. A [`Check`](crate::Check) fills it in for each new fault. The wording may change.
    pub matters: Vec<String>,
}

impl Finding {
    pub(crate) fn new(mut case: Case, failure: Failure) -> Self {
        let mut summary = failure.summary.chars();
        case.title = summary.next().into_iter().flat_map(char::to_uppercase).chain(summary).collect();
        case.generated = true;
        case.signature = Some(failure.signature());
        case.expect_the_models_values(&failure);
        let found_after_plays = case.steps.len() as u64;
        Self {
            in_real_play: !case.invented,
            case,
            failure,
            found_after_plays,
            found_after: Duration::ZERO,
            count: 1,
            file: None,
            caveat: None,
            matters: Vec::new(),
        }
    }
}

impl<G: Testable> Finding<G> {
    /// What a report says of an invented position.
    pub fn origin(&self) -> Option<&'static str> {
        self.case.invented.then_some(match self.in_real_play {
            true => "the position was invented, and real play showed the fault too",
            // No search found it, so there is no telling.
            false if self.found_after.is_zero() => "the position was invented",
            false => "the position was invented, and real play has not shown the fault",
        })
    }

    /// Saves the case in `folder`, as [`Case::save`] does, and notes the file.
    pub fn save(&mut self, game: &G, folder: impl AsRef<Path>) -> Result<&Path, Error> {
        Ok(self.file.insert(self.case.save(game, folder)?))
    }

    pub(crate) fn retyped<H: Testable>(&self) -> Finding<H> {
        let Self { found_after_plays, found_after, count, in_real_play, .. } = *self;
        let (case, failure) = (self.case.retyped(), self.failure.clone());
        let (file, caveat, matters) = (self.file.clone(), self.caveat.clone(), self.matters.clone());
        Finding { case, failure, found_after_plays, found_after, count, in_real_play, file, caveat, matters }
    }
}

impl Finding {
    pub(crate) fn store(&mut self, game: DynGame<'_>, folder: &Path) -> Result<&Path, Error> {
        Ok(self.file.insert(self.case.store(game, folder)?))
    }
}

impl<G: Testable> Clone for Finding<G> {
    fn clone(&self) -> Self {
        self.retyped()
    }
}

impl<G: Testable> fmt::Debug for Finding<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.failure.explain(&self.case))
    }
}
