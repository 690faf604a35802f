//! A model of one part of the game, which follows the engine.

use std::marker::PhantomData;

use serde::Serialize;
use serde_json::Value;

use super::draw::as_json;
use super::{Broken, Followed, Game, Listing, Play, PlayList, Setup, Snapshot, Unmodelled, follow};

/// A model that knows only some plays and some keys of the view. See [`Game::simplified_model`].
///
/// The engine leads. Where the model has no opinion, it adopts the engine's view and goes on.
pub trait SimplifiedModel<G: Game>: PartialEq + Sized + 'static {
    /// The keys of the engine's view that it knows. It may lack any of the others, at any depth.
    type View: Serialize;

    /// Its state for this view of the engine's. After an error, it is asked again at the next one.
    fn adopt(view: &G::View) -> Result<Self, Unmodelled>;

    /// The states that a play may lead to, once the engine has accepted it. One state converts with `.into()`.
    fn play(&self, play: &G::Play) -> Result<AnyOf<Self>, Unmodelled>;

    /// What the engine's view must agree with.
    fn view(&self) -> Self::View;

    /// Its state as a game starts. By default it adopts the first view.
    fn start(_setup: &G::Setup) -> Result<Self, Unmodelled> {
        Err(Unmodelled)
    }

    /// Appends the plays that the engine must offer. With [`Listing::All`], it must offer no others.
    fn plays(&self, _plays: &mut Vec<G::Play>) -> Listing {
        Listing::Sample
    }

    /// Appends plays that the engine must not offer.
    fn illegal(&self, _plays: &mut Vec<G::Play>) {}
}

/// The states that the rules allow after a play. With none, they do not allow the play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyOf<S>(pub Vec<S>);

impl<S> From<S> for AnyOf<S> {
    fn from(state: S) -> Self {
        Self(vec![state])
    }
}

/// Names the type of a game's [`SimplifiedModel`].
pub struct Simplified<G> {
    pub(super) new: fn() -> Box<dyn DynSimplified>,
    game: PhantomData<fn() -> G>,
}

impl<G: Game + 'static> Simplified<G> {
    /// The model `M`.
    pub fn of<M: SimplifiedModel<G>>() -> Self {
        Self { new: || Box::new(Typed::<G, M>(Vec::new(), PhantomData)), game: PhantomData }
    }
}

/// What a simplified model is asked.
#[derive(Clone, Copy)]
pub(crate) enum Question<'q> {
    Start(&'q Setup),
    /// With the engine's view.
    Adopt(&'q Snapshot),
    /// From these of the outcomes that it gave last.
    Play(&'q Play, &'q [usize]),
}

pub(crate) enum Opinion {
    Unmodelled,
    Refused(String),
    AnyOf(Vec<Outcome>),
}

/// One state that the model allows.
pub(crate) struct Outcome {
    pub(crate) view: Value,
    /// Those that must be offered.
    pub(crate) plays: Box<dyn PlayList>,
    pub(crate) listing: Listing,
    /// Those that must not be.
    pub(crate) illegal: Box<dyn PlayList>,
    pub(crate) is_over: Option<bool>,
    pub(crate) broken: Option<Broken>,
    pub(crate) reached: Vec<String>,
}

/// A simplified model in one game, in Rust or in a program.
pub(crate) trait DynSimplified {
    /// Call it under a guard.
    fn answer(&mut self, question: Question<'_>, followed: Option<Followed>) -> Opinion;
}

struct Typed<G, M>(Vec<M>, PhantomData<fn() -> G>);

impl<G: Game, M: SimplifiedModel<G>> Typed<G, M> {
    fn states(&self, question: Question<'_>) -> Result<Vec<M>, Unmodelled> {
        let (play, from) = match question {
            Question::Start(setup) => return Ok(vec![M::start(setup.typed())?]),
            Question::Adopt(view) => return Ok(vec![M::adopt(view.typed())?]),
            Question::Play(play, from) => (play, from),
        };
        let mut states = Vec::new();
        for &at in from {
            for state in self.0[at].play(play.typed())?.0 {
                if !states.contains(&state) {
                    states.push(state);
                }
            }
        }
        Ok(states)
    }
}

impl<G: Game, M: SimplifiedModel<G>> DynSimplified for Typed<G, M> {
    fn answer(&mut self, question: Question<'_>, followed: Option<Followed>) -> Opinion {
        follow::offer(followed);
        let Ok(states) = self.states(question) else { return Opinion::Unmodelled };
        self.0 = states;
        let outcome = |state: &M| {
            let (mut plays, mut illegal) = (Vec::new(), Vec::new());
            let listing = state.plays(&mut plays);
            state.illegal(&mut illegal);
            let (view, plays, illegal) = (as_json(&state.view()), Box::new(plays), Box::new(illegal));
            Outcome { view, plays, listing, illegal, is_over: None, broken: None, reached: Vec::new() }
        };
        if self.0.is_empty() {
            Opinion::Refused("the play has no outcome".into())
        } else {
            Opinion::AnyOf(self.0.iter().map(outcome).collect())
        }
    }
}
