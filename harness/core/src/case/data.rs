//! A case as data.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;

use super::{Move, Settings};
use crate::failure::{Kind, Signature};
use crate::game::{Play, Setup, Testable};
use crate::protocol::Outside;

/// A start position and a list of plays: a written scenario, a shrunk failure or a regression case.
pub struct Case<G: Testable = Outside> {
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
    /// Whether its setup comes from a position that the search [invented](crate::Game::invent).
    pub invented: bool,
    /// Parts of the view, by the number of steps played.
    pub(crate) expect: BTreeMap<usize, Value>,
    /// How it failed when it was saved.
    pub(crate) signature: Option<Signature>,
    /// What it needs of a run in order to fail.
    pub(crate) settings: Settings,
    /// The test that saved it. Empty for a case of any test.
    pub(crate) test: String,
    pub(crate) earlier: Vec<Earlier>,
    /// Each after so many steps.
    pub(crate) detours: Vec<(usize, Move)>,
    pub(crate) twin: Option<Box<Twin>>,
    /// Its setup was edited by its shape alone, and may be no position of the game.
    pub(crate) is_a_guess: bool,
    pub(crate) origin: Option<Arc<Origin>>,
}

/// The setup and plays of a game that the engine plays before a case, and that must leave no trace in it.
pub(crate) type Earlier = (Setup, Vec<Play>);

/// The setup and steps of a second game, which a seat must not be able to tell from the case's own.
pub(crate) type Twin = (Setup, Vec<Step>);

/// The file that a case was read from.
pub(crate) struct Origin {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
}

/// One play of a case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Step<P = Play> {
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

impl<G: Testable> Case<G> {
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
        self.twin
            .as_deref()
            .map(|(setup, steps)| Case::<Outside>::new(setup.clone(), steps.clone()).retyped())
    }

    /// Each step's play, as text.
    pub fn plays(&self) -> Vec<String> {
        self.steps.iter().map(|step| step.play.to_string()).collect()
    }
}

impl<G: Testable> Case<G> {
    /// The same case with its types erased, or with them back.
    pub(crate) fn retyped<H: Testable>(&self) -> Case<H> {
        let step = |step: &Step<G::Play>| Step { play: Play::retyped(&step.play), illegal: step.illegal };
        Case {
            setup: Setup::retyped(&self.setup),
            steps: self.steps.iter().map(step).collect(),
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

    pub(crate) fn has_failed_as(&self, kind: Kind) -> bool {
        self.signature.as_ref().is_some_and(|signature| signature.is(kind))
    }
}

impl Case {
    /// Its setup and its first so many steps, and nothing else.
    pub(crate) fn beginning(&self, steps: usize) -> Self {
        Self::new(self.setup.clone(), self.steps[..steps].to_vec())
    }
}

impl<G: Testable> Clone for Case<G> {
    fn clone(&self) -> Self {
        self.retyped()
    }
}

impl<G: Testable> fmt::Debug for Case<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Case")
            .field("setup", &self.setup)
            .field("plays", &self.plays())
            .finish_non_exhaustive()
    }
}
