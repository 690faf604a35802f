//! What a user can do with a case. Each method erases the game's types, and leaves the work to code that is compiled once.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Case, Finding, Move, Replay, Standing};
use crate::error::Error;
use crate::executor::Executor;
use crate::failure::{Failure, Stop};
use crate::game::Testable;

impl<G: Testable> Case<G> {
    /// Reads a case file.
    pub fn load(game: &G, path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Case::read_file(game.as_dyn(), path.as_ref())?.retyped())
    }

    /// Reads the text of a case file. Errors call it by `name`.
    pub fn parse(game: &G, name: impl AsRef<Path>, text: &str) -> Result<Self, Error> {
        Ok(Case::read_text(game.as_dyn(), name.as_ref(), text)?.retyped())
    }

    /// Reads the cases of this game under `path` that are marked as known, and passes over all other files.
    pub fn load_known(game: &G, path: impl AsRef<Path>) -> Result<Vec<Self>, Error> {
        Ok(Case::read_known(game.as_dyn(), path.as_ref(), None)?.iter().map(Case::retyped).collect())
    }

    /// A recorded game: its setup as JSON, and the text of each play.
    pub fn of_a_record(game: &G, setup: &Value, plays: &[String]) -> Result<Self, Error> {
        Ok(Case::read_record(game.as_dyn(), setup, plays)?.retyped())
    }

    /// The text of this case's file.
    pub fn to_toml(&self, game: &G) -> Result<String, Error> {
        self.erased().text(game.as_dyn())
    }

    /// Saves the case in `folder`, in a file named after its title, and returns the path.
    ///
    /// A case that was read from a file, and has not changed, keeps that file's name and text, comments and all.
    /// A file that holds something else is never overwritten: the name gets a number instead.
    pub fn save(&self, game: &G, folder: impl AsRef<Path>) -> Result<PathBuf, Error> {
        self.erased().store(game.as_dyn(), folder.as_ref())
    }

    /// Stores in the file that this case was read from that `failure` is how it fails.
    pub fn sign(&self, game: &G, failure: &Failure) -> Result<Self, Error> {
        Ok(self.erased().signed(game.as_dyn(), failure)?.retyped())
    }

    /// Plays the case once, with only the checks that are cheap enough for every play.
    pub fn run(&self, game: &G) -> Result<(), Stop> {
        Executor::new(game.as_dyn()).play(&self.erased()).outcome
    }

    /// Runs model and engine through the case with every check on, and matches its expectations. The file of a known
    /// case that has no signature gets one.
    pub fn replay(&self, game: &G) -> Result<Replay, Error> {
        self.erased().replay_on(&mut Executor::new(game.as_dyn()))
    }

    /// How this case stands if it was run, and failed in this way at its last step or not at all.
    pub fn standing(&self, failure: Option<&Failure>) -> Standing {
        self.erased().standing_after(failure, self.steps.len())
    }

    /// The smallest case found that fails as this one does, or `None` if this one passes in lockstep.
    ///
    /// [`Check::shrink`](crate::Check::shrink) does the same, and can save as it goes and be stopped.
    pub fn shrink(&self, game: &G) -> Result<Option<Finding<G>>, Error> {
        crate::Check::new(game).without_varying().shrink(self)
    }

    /// Everything that the engine does, if that is more than [`Case::plays`]: detours such as `(undo)` stand among
    /// the plays, and so do the plays that are taken back.
    pub fn with_detours(&self) -> Option<Vec<String>> {
        (!self.detours.is_empty()).then(|| self.erased().moves().iter().map(Move::text).collect())
    }

    pub(crate) fn erased(&self) -> Case {
        self.retyped()
    }
}
