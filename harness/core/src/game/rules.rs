//! The trait that a model and an engine each implement.

use std::fmt::{self, Display};

use arbitrary::Unstructured;
use serde_json::Value;

use super::{Draw, Game, Reached};

/// The odds of each of `plays`, in their order. `None` where the next play is not chance.
pub(crate) fn odds_beside<P: PartialEq>(plays: &[P], odds: &[(P, f64)]) -> Option<Vec<f64>> {
    let of = |play| odds.iter().find(|(its, _)| its == play).map_or(0.0, |(_, odds)| *odds);
    (!odds.is_empty()).then(|| plays.iter().map(of).collect())
}

/// One game in progress, as the model or as the engine plays it.
///
/// The model *leads*: its plays are the ones tried. Without a model, the engine leads.
pub trait Rules<G: Game> {
    /// Appends the legal plays, or a sample of them. Only the leader has to list any.
    fn plays(&self, plays: &mut Vec<G::Play>) -> Listing;

    /// Makes a play, or refuses it and changes nothing.
    fn play(&mut self, play: &G::Play) -> Result<(), Refusal>;

    /// The state that both sides must agree on.
    fn view(&self) -> G::View;

    /// Whether the game has ended. No plays while `Some(false)` is a stuck game, and a play that is listed while
    /// `Some(true)` fails too. A game does not count as ended unless its leader says so.
    fn is_over(&self) -> Option<bool> {
        None
    }

    /// Takes one small step towards the next decision, or returns `false` at a decision.
    fn step(&mut self) -> bool {
        false
    }

    /// Checked at the start, after every play and after every small step.
    fn invariants(&self) -> Result<(), Broken> {
        Ok(())
    }

    /// Marks the goals that the last play and its small steps met.
    fn reached(&self, _goals: &mut Reached) {}

    /// Encodes the state, decodes it, and says what was lost.
    fn round_trip(&self) -> Result<(), String> {
        Ok(())
    }

    /// A setup that starts a game from right here, where there is one.
    ///
    /// It lets the shrinker drop all the plays so far, which is what makes a failure short, and lets the search
    /// go back to where it saw something new.
    fn position(&self) -> Option<G::Setup> {
        None
    }

    /// When leading, how likely each of `plays` is to be chosen, relative to the others. The search keeps off a
    /// play of weight 0. By default they are the [`Rules::odds`], where there are any.
    fn weights(&self, plays: &[G::Play]) -> Option<Vec<f64>> {
        odds_beside(plays, &self.odds())
    }

    /// Picks the next legal play when leading. `plays` is what [`Rules::plays`] listed, and is not empty.
    ///
    /// An error leaves the choice to the search, as the default does.
    fn choose(&self, _plays: &[G::Play], _u: &mut Unstructured<'_>) -> arbitrary::Result<G::Play> {
        Err(arbitrary::Error::EmptyChoose)
    }

    /// Appends nearly legal plays when leading, of which one is tried.
    ///
    /// A model may offer one that turns out legal; an engine alone may not. The search also tries earlier
    /// plays again, and makes up some of its own.
    fn near_misses(&self, _u: &mut Unstructured<'_>, _plays: &mut Vec<G::Play>) -> arbitrary::Result<()> {
        Ok(())
    }

    /// `false` for a side that trusts its caller. It is then given legal plays only.
    fn refuses_illegal(&self) -> bool {
        true
    }

    /// Inner state that the case viewer shows beside the view. It is never compared.
    fn inspect(&self) -> Value {
        Value::Null
    }

    /// The position drawn as lines of text, for a board whose shape the viewer cannot guess, such as one of hexagons.
    ///
    /// It is asked for only when a case is recorded for the viewer. It is never compared, and a panic in it fails nothing.
    fn picture(&self) -> Option<String> {
        None
    }

    /// For an engine: takes back the last legal play, or returns `false` if that is not allowed now.
    ///
    /// This, [`Rules::reload`] and [`Rules::copy`] are *detours*. Each must change nothing in the rest of the game.
    fn undo(&mut self) -> bool {
        false
    }

    /// For an engine: saves the game, loads it, and goes on with the loaded one. `false` if it cannot be saved now.
    fn reload(&mut self) -> bool {
        false
    }

    /// For an engine: a copy, as a bot or a server would make one. Plays on either must leave the other alone.
    fn copy(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// For the leader: what the rules let each seat know now. Two games in which a seat has always known the same,
    /// and has made the same plays, are *twins* for it.
    fn knows(&self) -> Vec<Value> {
        Vec::new()
    }

    /// For an engine: all that it sends each seat, such as its view, its log and its prompts. It must be the same in
    /// [twins](Rules::knows), and so must the seat's legal plays and the reasons for refusing its plays.
    fn shown(&self) -> Vec<Value> {
        Vec::new()
    }

    /// The seat that plays next, for plays that do not [say whose they are](Game::describe).
    fn to_act(&self) -> Option<usize> {
        None
    }

    /// For an engine: the chance that it has used since this was last called, such as [`Dice::take`](crate::Dice::take).
    /// A run tests whether it is fair, and a model can [`follow`](crate::follow) it.
    fn drew(&mut self) -> Vec<Draw> {
        Vec::new()
    }

    /// Where the legal plays are the outcomes of chance: each with its exact odds. Both sides' odds must agree.
    fn odds(&self) -> Vec<(G::Play, f64)> {
        Vec::new()
    }

    /// For an engine: the view of a display that began with [`Rules::view`] when this was first called, and has since
    /// been told only the engine's events. It must equal the view. Copy from there whatever no event tells.
    ///
    /// It is called at the start and after every play of the cases that get a [round trip](Rules::round_trip), so an
    /// engine need not listen until then. `None` is nothing to compare, and an error names an event that cannot be drawn.
    fn view_from_events(&mut self) -> Result<Option<G::View>, String> {
        Ok(None)
    }

    /// For an engine: saves the game, damages the save as `u` says, such as with [`damage`](crate::generate::damage), and loads it.
    /// `None` if the loader refuses it.
    ///
    /// A game that does load must keep its [invariants](Rules::invariants), and be safe to play on.
    fn load_damaged(&self, _u: &mut Unstructured<'_>) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

/// How much of the legal plays a list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listing {
    /// Every one. The list is compared with the other side's.
    All,
    /// Some, or none.
    Sample,
}

/// Why a play was refused. Any string or error converts into one, with `.into()` or `?`.
pub struct Refusal(Box<dyn Display + Send + Sync>);

impl<Why: Display + Send + Sync + 'static> From<Why> for Refusal {
    fn from(why: Why) -> Self {
        Self(Box::new(why))
    }
}

impl Refusal {
    /// The reason, as text.
    pub fn why(&self) -> String {
        self.0.to_string()
    }
}

impl fmt::Debug for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Refusal").field(&self.why()).finish()
    }
}

/// An invariant that does not hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Broken {
    pub(crate) name: String,
    pub(crate) detail: String,
}

impl Broken {
    /// Between the names of the invariants that a program breaks at once.
    pub(crate) const AND: &str = "; and ";

    /// The name tells one fault from another, so it should not vary with the position.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), detail: String::new() }
    }

    /// Adds what was seen this time.
    #[must_use]
    pub fn detail(mut self, detail: impl Into<String>) -> Self {
        self.detail = detail.into();
        self
    }
}

/// The [`Game::Model`] of a game that has none. [`Game::model`] then returns `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoModel {}

impl<G: Game> Rules<G> for NoModel {
    fn plays(&self, _: &mut Vec<G::Play>) -> Listing {
        match *self {}
    }

    fn play(&mut self, _: &G::Play) -> Result<(), Refusal> {
        match *self {}
    }

    fn view(&self) -> G::View {
        match *self {}
    }
}
