//! What the commands ask of a game, beyond what the library does.

use std::path::PathBuf;
use std::sync::Arc;

use misplay::protocol::{AnyGame, Covered, Outside};
use misplay::{Error, Explore, Explored, Game};

use crate::built_in;

/// A game that every command can work on.
pub(crate) trait Tested: Game + Send + 'static {
    /// How many states `explore` visits unless told otherwise.
    const USUAL_STATES: usize;

    fn explore(explore: Explore<Self>) -> Result<Explored<Self>, Error>;

    /// Call it after a run, for the view keys that were never compared. It fails if the run proved nothing.
    fn never_compared(&self) -> Result<Vec<String>, Error> {
        Ok(Vec::new())
    }

    /// Call it after a run, for each way in which the comparison was lenient.
    fn warnings(&self) -> Result<Vec<String>, Error> {
        Ok(Vec::new())
    }

    /// Call it after a search, for a check that the game could easily have switched on.
    fn advice(&self) -> Option<String> {
        None
    }

    /// Call it after a run, for the lines that its programs ran, if they were asked.
    fn covered(&self) -> Result<Option<Covered>, Error> {
        Ok(None)
    }

    /// The game with no fault planted, if faults can be.
    fn unplanted(&self) -> Option<Self> {
        None
    }

    /// The game with each fault that can be planted, alone.
    fn with_each_fault(&self) -> Vec<Self> {
        Vec::new()
    }
}

impl<G: Game + Send + 'static> Tested for Outside<G> {
    // Each state costs a replay for every play that is tried from it.
    const USUAL_STATES: usize = 2_000;

    fn explore(explore: Explore<Self>) -> Result<Explored<Self>, Error> {
        explore.run_by_replay()
    }

    fn never_compared(&self) -> Result<Vec<String>, Error> {
        Outside::never_compared(self)
    }

    fn warnings(&self) -> Result<Vec<String>, Error> {
        Outside::warnings(self)
    }

    fn advice(&self) -> Option<String> {
        self.left_out_by_samples()
    }

    fn covered(&self) -> Result<Option<Covered>, Error> {
        Outside::covered(self)
    }
}

/// Work that can be done on any game. A closure cannot be generic, so each command has a type for it.
pub(crate) trait Task {
    type Done;

    fn needs(&self) -> Needs<'_> {
        Needs::default()
    }

    fn run<G: Tested>(self, game: &Arc<G>) -> anyhow::Result<Self::Done>;
}

/// How a task wants its game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs<'a> {
    pub(crate) scope: Option<&'a built_in::ScopeOptions>,
    /// Whether to list every play even where there are very many.
    pub(crate) long_lists: bool,
    /// The files and folders of which programs are to report the lines that they run.
    pub(crate) cover: &'a [PathBuf],
}

/// A game whose programs, if any, are running.
pub(crate) enum Opened {
    BuiltIn(Arc<built_in::Game>),
    /// The built-in game, with a program as one of its sides or with no model.
    Beside(Arc<Outside<built_in::Game>>),
    Other(Arc<Outside<AnyGame>>),
}

impl Opened {
    pub(super) fn run<T: Task>(self, task: T) -> anyhow::Result<T::Done> {
        match self {
            Self::BuiltIn(game) => task.run(&game),
            Self::Beside(game) => task.run(&game),
            Self::Other(game) => task.run(&game),
        }
    }
}
