//! A game whose model, engine or both are outside programs.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

use super::cover::Reporters;
use super::programs::Programs;
use super::{AnyGame, Covered, Limits, Program};
use crate::case::Settings;
use crate::error::Error;
use crate::game::{DynGame, Game, Native, Offers, Play, Setup, Testable, Who};

/// Who plays the model's part, or the engine's.
#[derive(Clone)]
#[non_exhaustive]
pub enum Role {
    /// The game's own.
    BuiltIn,
    /// An outside program.
    Program(Program),
}

/// `G` with outside programs in the place of its model, its engine or both. Views are compared as JSON, and a
/// key that one side leaves out is a difference, unless that side says `partial`.
pub struct Outside<G = Erased> {
    native: Arc<dyn Native + Send>,
    /// `None` if every side is built in.
    programs: Option<Programs>,
    has_a_model: bool,
    has_rules: bool,
    offers: Offers,
    settings: Settings,
    game: PhantomData<fn() -> G>,
}

/// Stands for any game, whose setups and plays are then of one type each.
pub enum Erased {}

impl<G: Game + Send + 'static> Outside<G> {
    /// With no `model`, the engine leads and is checked against itself.
    pub fn new(game: G, model: Option<Role>, engine: Role) -> Result<Self, Error> {
        let has_a_generator = !(&game as &dyn Any).is::<AnyGame>();
        Ok(Outside::of(Arc::new(game), has_a_generator, model, engine)?.retyped())
    }
}

impl Outside {
    fn of(
        native: Arc<dyn Native + Send>,
        has_a_generator: bool,
        model: Option<Role>,
        engine: Role,
    ) -> Result<Self, Error> {
        let adopts = |role: &Role| matches!(role, Role::Program(program) if program.handshake().adopts);
        if adopts(&engine) {
            return Err(Error::new(
                "the engine has `adopt`, which makes it a simplified model; give it as the model",
            ));
        }
        let (has_a_model, own) = (model.as_ref().is_some_and(|model| !adopts(model)), native.offers());
        let sides = [model, Some(engine)]
            .map(|role| if let Some(Role::Program(program)) = role { Some(program) } else { None });
        let mut offers =
            sides.iter().flatten().map(|program| program.handshake().offers).fold(own, Offers::and);
        offers.follows_chance =
            has_a_model && sides[0].as_ref().map_or(own, |model| model.handshake().offers).follows_chance;
        let timeout = sides
            .iter()
            .flatten()
            .map(|it| it.pool.limits.reply)
            .min()
            .filter(|it| *it < Limits::default().reply);
        let settings = Settings { timeout: timeout.map(|it| it.as_secs_f64()), ..Settings::default() };
        let leader = if has_a_model { Who::Model } else { Who::Engine };
        let programs = sides
            .iter()
            .any(Option::is_some)
            .then(|| Programs::new(native.clone(), sides, leader, has_a_generator))
            .transpose()?;
        let game =
            Self { native, programs, has_a_model, has_rules: false, offers, settings, game: PhantomData };
        Ok(Self { has_rules: !game.erased_game().rules().is_empty(), ..game })
    }
}

impl<G> Outside<G> {
    /// Passes over a handshake's `partial`, and its `strict: false`.
    #[must_use]
    pub fn with_strict(self) -> Self {
        Self { settings: Settings { strict: true, ..self.settings }, ..self }
    }

    /// Takes the model for an older release of the engine. See [`releases`](crate::releases). With `compares_samples`, lists of
    /// plays must be the same even if they are not complete.
    #[doc(hidden)]
    #[must_use]
    pub fn between_releases(mut self, compares_samples: bool) -> Self {
        self.programs
            .iter_mut()
            .for_each(|it| (it.are_releases, it.compares_samples) = (true, compares_samples));
        self
    }

    /// In the place of the handshakes' `tolerance`.
    #[must_use]
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        Self { settings: Settings { tolerance: Some(tolerance), ..self.settings }, ..self }
    }

    /// The name of the game.
    pub fn name(&self) -> &str {
        self.native.name()
    }

    /// Call it after a run, for each way in which the comparison was lenient. It fails as
    /// [`never_compared`](Self::never_compared) does.
    pub fn warnings(&self) -> Result<Vec<String>, Error> {
        self.programs.as_ref().map_or(Ok(Vec::new()), Programs::warnings)
    }

    /// Call it after a run. Returns the keys of the model's views that the engine's never had, or an error if
    /// the run proved nothing: no value was ever compared, or a program never started a game.
    pub fn never_compared(&self) -> Result<Vec<String>, Error> {
        self.programs.as_ref().map_or(Ok(Vec::new()), Programs::never_compared)
    }

    /// Call it after a run, for the lines that its programs ran. `None` if none was asked to report them.
    #[doc(hidden)]
    pub fn covered(&self) -> Result<Option<Covered>, Error> {
        self.programs
            .as_ref()
            .and_then(|programs| programs.reporters.as_ref())
            .map(Reporters::covered)
            .transpose()
    }

    /// Those of the model and the engine that are programs.
    #[doc(hidden)]
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.programs.iter().flat_map(Programs::all)
    }

    /// Whether the view's list under this key is a multiset.
    #[doc(hidden)]
    pub fn any_order(&self, key: &str) -> bool {
        self.erased_game().within_a_side().any_order.holds_for(key)
    }

    /// For a caller that takes any game, and is to be compiled once.
    #[doc(hidden)]
    pub fn erased(self) -> Outside {
        self.retyped()
    }

    fn retyped<H>(self) -> Outside<H> {
        let Self { native, programs, has_a_model, has_rules, offers, settings, .. } = self;
        Outside { native, programs, has_a_model, has_rules, offers, settings, game: PhantomData }
    }

    fn erased_game(&self) -> DynGame<'_> {
        let Self { has_a_model, has_rules, offers, settings, .. } = *self;
        DynGame {
            native: &*self.native,
            programs: self.programs.as_ref(),
            has_a_model,
            has_rules,
            offers,
            settings,
        }
    }
}

impl<G: Game> Testable for Outside<G> {
    type Setup = G::Setup;
    type Play = G::Play;

    fn as_dyn(&self) -> DynGame<'_> {
        self.erased_game()
    }
}

impl Testable for Outside {
    type Setup = Setup;
    type Play = Play;

    fn as_dyn(&self) -> DynGame<'_> {
        self.erased_game()
    }
}
