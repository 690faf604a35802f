//! A mapping of a game onto itself.

use super::{Game, Play, PlayList, Setup, Snapshot};

/// The same game with the seats swapped, the board mirrored or the suits renamed. See [`Game::symmetries`].
pub struct Symmetry<G: Game> {
    pub(super) name: String,
    setup: Map<G::Setup>,
    play: Map<G::Play>,
    view: Map<G::View>,
}

type Map<T> = Box<dyn Fn(&T) -> T>;

/// What led to a state.
#[derive(Clone, Copy)]
pub(crate) enum Cause<'c> {
    Start(&'c Setup),
    Play(&'c Play),
}

/// A state under a symmetry, with the image of its [`Cause`].
pub(crate) struct Image {
    pub(crate) setup: Option<Setup>,
    pub(crate) play: Option<Play>,
    pub(crate) view: Snapshot,
    pub(crate) plays: Vec<Play>,
}

/// `None` where the symmetry does not apply. The error is the trace of a mistake in its own code.
pub(crate) type Mapped = Result<Option<Image>, String>;

impl<G: Game> Symmetry<G> {
    /// The game from `setup(s)`, with `play(p)` of each play, must show `view(v)` of each view, and list `play(p)` of each listed play.
    pub fn new(
        name: impl Into<String>,
        setup: impl Fn(&G::Setup) -> G::Setup + 'static,
        play: impl Fn(&G::Play) -> G::Play + 'static,
        view: impl Fn(&G::View) -> G::View + 'static,
    ) -> Self {
        Self { name: name.into(), setup: Box::new(setup), play: Box::new(play), view: Box::new(view) }
    }

    pub(super) fn image(&self, cause: Cause<'_>, view: &G::View, plays: &dyn PlayList) -> Image {
        let of_a_play = |play| Play::new((self.play)(play));
        let (setup, play) = match cause {
            Cause::Start(setup) => (Some(Setup::new((self.setup)(setup.typed()))), None),
            Cause::Play(play) => (None, Some(of_a_play(play.typed()))),
        };
        let plays = plays.typed().iter().map(of_a_play).collect();
        Image { setup, play, view: Snapshot::of((self.view)(view)), plays }
    }
}
