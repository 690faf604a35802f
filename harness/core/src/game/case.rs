//! A case as data. Its file is the business of [`crate::case`].

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;

use super::{Game, Move, Settings, Signature};

/// A start position and a list of plays: a written scenario, a shrunk failure or a regression case.
pub struct Case<G: Game> {
    /// Where it starts.
    pub setup: G::Setup,
    /// What is played, without the plays that a [detour](Case::with_detours) takes back.
    pub steps: Vec<Step<G::Play>>,
    /// What it shows. May be empty.
    pub title: String,
    /// Why it is known to fail, if it is. Search then looks past its fault.
    pub known: Option<String>,
    /// Whether misplay made it. Only such a case may be dropped from a corpus.
    pub generated: bool,
    /// Whether its setup comes from a position that the search [invented](Game::invent).
    pub invented: bool,
    /// Parts of the view, by the number of steps played.
    pub(crate) expect: BTreeMap<usize, Value>,
    /// How it failed when it was saved.
    pub(crate) signature: Option<Signature>,
    /// What it needs of a run in order to fail.
    pub(crate) settings: Settings,
    /// The test that saved it. Empty for a case of any test.
    pub(crate) test: String,
    pub(crate) earlier: Vec<Earlier<G>>,
    /// Each after so many steps.
    pub(crate) detours: Vec<(usize, Move<G::Play>)>,
    pub(crate) twin: Option<Box<Twin<G>>>,
    /// Its setup was edited by its shape alone, and may be no position of the game.
    pub(crate) is_a_guess: bool,
    pub(crate) origin: Option<Arc<Origin>>,
}

/// The setup and plays of a game that the engine plays before a case, and that must leave no trace in it.
pub(crate) type Earlier<G> = (<G as Game>::Setup, Vec<<G as Game>::Play>);

/// The setup and steps of a second game, which a seat must not be able to tell from the case's own.
pub(crate) type Twin<G> = (<G as Game>::Setup, Vec<Step<<G as Game>::Play>>);

/// The file that a case was read from.
pub(crate) struct Origin {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
}

/// One play of a case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step<P> {
    /// The play.
    pub play: P,
    /// Whether both sides must refuse it.
    pub illegal: bool,
}

impl<P> Step<P> {
    /// A play that both sides must accept.
    pub fn legal(play: P) -> Self {
        Self { play, illegal: false }
    }

    /// A play that both sides must refuse.
    pub fn illegal(play: P) -> Self {
        Self { play, illegal: true }
    }
}

impl<G: Game> Case<G> {
    /// A case with no title and no expectations.
    pub fn new(setup: G::Setup, steps: Vec<Step<G::Play>>) -> Self {
        Self {
            setup,
            steps,
            title: String::new(),
            known: None,
            generated: false,
            invented: false,
            expect: BTreeMap::new(),
            signature: None,
            settings: Settings::default(),
            test: String::new(),
            earlier: Vec::new(),
            detours: Vec::new(),
            twin: None,
            is_a_guess: false,
            origin: None,
        }
    }

    /// How it failed when it was saved. If it is known, it excuses no other failure.
    pub fn signature(&self) -> Option<&Signature> {
        self.signature.as_ref()
    }

    /// The file that it was read from.
    pub fn path(&self) -> Option<&std::path::Path> {
        self.origin.as_deref().map(|origin| origin.path.as_path())
    }

    /// The second game of a case about a secret: one that a seat must not be able to tell from this one.
    pub fn twin(&self) -> Option<Self> {
        self.twin.as_deref().map(|(setup, steps)| Self::new(setup.clone(), steps.clone()))
    }

    /// Each step's play, as text.
    pub fn plays(&self) -> Vec<String> {
        self.steps.iter().map(|step| step.play.to_string()).collect()
    }
}

impl<G: Game> Clone for Case<G> {
    fn clone(&self) -> Self {
        Self {
            setup: self.setup.clone(),
            steps: self.steps.clone(),
            title: self.title.clone(),
            known: self.known.clone(),
            generated: self.generated,
            invented: self.invented,
            expect: self.expect.clone(),
            signature: self.signature.clone(),
            settings: self.settings,
            test: self.test.clone(),
            earlier: self.earlier.clone(),
            detours: self.detours.clone(),
            twin: self.twin.clone(),
            is_a_guess: self.is_a_guess,
            origin: self.origin.clone(),
        }
    }
}

impl<G: Game> fmt::Debug for Case<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Case")
            .field("setup", &self.setup)
            .field("plays", &self.plays())
            .finish_non_exhaustive()
    }
}
