//! The game under test as the library sees it: a game in Rust, perhaps with programs in the place of its sides.

use std::any::TypeId;
use std::fmt::{Debug, Display};

use arbitrary::Unstructured;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Commitment, Description, DynSimplified, Game, Native, NoModel, Offers, Play, Setup, Start, Who};
use crate::case::{Case, Settings};
use crate::error::{Error, Invalid};
use crate::failure::{AnyOrder, Comparison, Lacking, Stop, guard};
use crate::protocol::{Handshake, Program, Programs};
use crate::random;

/// What misplay can test: any [`Game`], or an [`Outside`](crate::protocol::Outside).
pub trait Testable: Sized + Sync {
    /// As [`Game::Setup`].
    type Setup: Clone + Debug + Serialize + DeserializeOwned + Send + Sync + 'static;
    /// As [`Game::Play`].
    type Play: Clone + Debug + PartialEq + Display + Send + Sync + 'static;

    #[doc(hidden)]
    fn as_dyn(&self) -> DynGame<'_>;
}

impl<G: Game> Testable for G {
    type Setup = G::Setup;
    type Play = G::Play;

    fn as_dyn(&self) -> DynGame<'_> {
        DynGame {
            native: self,
            programs: None,
            has_a_model: TypeId::of::<G::Model>() != TypeId::of::<NoModel>(),
            has_rules: !self.rules().is_empty(),
            offers: Offers::of(self),
            settings: Settings::default(),
        }
    }
}

/// No user can name this type.
#[derive(Clone, Copy)]
pub struct DynGame<'g> {
    pub(crate) native: &'g dyn Native,
    pub(crate) programs: Option<&'g Programs>,
    /// With `false`, the game's own model is left out.
    pub(crate) has_a_model: bool,
    /// Whether any side has stated rules. It is asked at every play.
    pub(crate) has_rules: bool,
    /// By the game and the handshakes. The `settings` overrule them.
    pub(crate) offers: Offers,
    pub(crate) settings: Settings,
}

impl<'g> DynGame<'g> {
    pub(crate) fn name(self) -> &'g str {
        self.native.name()
    }

    /// `None` for a side in Rust, and for one that is absent.
    pub(crate) fn program(self, who: Who) -> Option<&'g Program> {
        self.programs?.of(who)
    }

    pub(crate) fn leader(self) -> Who {
        if self.has_a_model { Who::Model } else { Who::Engine }
    }

    /// A model that follows chance cannot.
    pub(crate) fn sides_that_play_alone(self) -> impl Iterator<Item = Who> {
        [Who::Engine]
            .into_iter()
            .chain((self.has_a_model && !self.offers.follows_chance).then_some(Who::Model))
    }

    /// The program that is a simplified model.
    pub(crate) fn simplified_program(self) -> Option<&'g Program> {
        self.program(Who::Model).filter(|model| model.handshake().adopts)
    }

    /// The game's own, which can read only the views of its own engine. A whole model takes its place.
    pub(crate) fn own_simplified_model(self) -> Option<Box<dyn DynSimplified>> {
        (self.programs.is_none() && !self.has_a_model).then(|| self.native.simplified_model())?
    }

    pub(crate) fn has_a_simplified_model(self) -> bool {
        self.simplified_program().is_some() || self.own_simplified_model().is_some()
    }

    /// The names of the stated rules of both sides.
    pub(crate) fn rules(self) -> Vec<String> {
        let own = if self.program(Who::Engine).is_none() { self.native.rules() } else { Vec::new() };
        self.and_those_of_programs(own, |handshake| &handshake.rules)
    }

    pub(crate) fn symmetries_of(self, who: Who) -> Vec<String> {
        match self.program(who) {
            Some(program) => program.handshake().symmetries.clone(),
            None if who == Who::Engine => self.native.symmetries(),
            None => Vec::new(),
        }
    }

    pub(crate) fn compares_releases(self) -> bool {
        self.has_a_model && self.programs.is_some_and(|programs| programs.are_releases)
    }

    pub(crate) fn compares_samples(self) -> bool {
        self.programs.is_some_and(|programs| programs.compares_samples)
    }

    /// Whether the built-in model leads a program.
    pub(crate) fn leads_a_program(self) -> bool {
        self.has_a_model && self.program(Who::Model).is_none() && self.programs.is_some()
    }

    /// Whether setups come from a generator in Rust, which knows openings from positions and how its setups shrink.
    pub(crate) fn has_a_generator(self) -> bool {
        self.programs.is_none_or(Programs::has_a_generator)
    }

    /// What one side says for itself.
    pub(crate) fn offers_of(self, who: Who) -> Offers {
        self.program(who).map_or_else(|| self.native.offers(), |program| program.handshake().offers)
    }

    /// How the engine offers this request.
    pub(crate) fn commitment(self, request: &str) -> Commitment {
        match self.program(Who::Engine) {
            Some(program) => program.handshake().commitment(request),
            None if self.native.can().contains(&request) => Commitment::Yes,
            None => Commitment::Perhaps,
        }
    }

    pub(crate) fn strict(self) -> bool {
        self.offers.strict || self.settings.strict
    }

    pub(crate) fn tolerance(self) -> f64 {
        self.settings.tolerance.unwrap_or(self.offers.tolerance)
    }

    /// For two things that one side gave.
    pub(crate) fn within_a_side(self) -> Comparison<'g> {
        Comparison {
            any_order: self.programs.map_or(self.native, |programs| programs as &dyn AnyOrder),
            lacking: if self.strict() { Lacking::Differs } else { Lacking::CountsAsNull },
            partial: [false; 2],
            tolerance: self.tolerance(),
        }
    }

    /// For the model's view and the engine's, of which either may be partial.
    pub(crate) fn between_sides(self) -> Comparison<'g> {
        let is_partial = |who| {
            !self.settings.strict
                && !self.compares_releases()
                && self.program(who).is_some_and(|it| it.handshake().says("partial"))
        };
        let is_simplified = self.has_a_simplified_model();
        Comparison {
            partial: [is_simplified || is_partial(Who::Model), is_partial(Who::Engine)],
            ..self.within_a_side()
        }
    }

    /// A rule is a goal too.
    pub(crate) fn goals(self) -> Vec<String> {
        let mut goals = self.and_those_of_programs(self.native.goals(), |handshake| &handshake.goals);
        goals.extend(Vec::from_iter(self.rules().into_iter().filter(|rule| !goals.contains(rule))));
        goals
    }

    fn and_those_of_programs(self, mut names: Vec<String>, of: fn(&Handshake) -> &[String]) -> Vec<String> {
        for name in self.programs.into_iter().flat_map(Programs::all).flat_map(|it| of(it.handshake())) {
            if !names.contains(name) {
                names.push(name.clone());
            }
        }
        names
    }

    pub(crate) fn describe(self, play: &Play) -> Description {
        self.programs
            .and_then(|programs| programs.describe(play))
            .unwrap_or_else(|| self.native.describe(play))
    }

    pub(crate) fn classify(self, failure: &Value) -> Option<String> {
        self.programs
            .and_then(|programs| programs.classify(failure))
            .or_else(|| self.native.classify(failure))
    }

    /// Only those with a valid setup.
    pub(crate) fn simpler(self, case: &Case) -> Vec<Case> {
        let bare = &Case::new(case.setup.clone(), case.steps.clone());
        let mut cases =
            self.programs.and_then(|it| it.simpler(bare)).unwrap_or_else(|| self.native.simpler(bare));
        cases.retain(|case| self.native.check_setup(&case.setup).is_ok());
        cases
    }

    /// `None` if the bytes make no setup.
    pub(crate) fn draw_setup(self, u: &mut Unstructured<'_>, start: Start) -> Result<Option<Setup>, Error> {
        let drawn = match self.programs.and_then(Programs::generator) {
            Some(program) => program.generate(self, u.arbitrary().unwrap_or_default()).map(Some),
            None => guard("generator", || self.native.draw_setup(u, start)),
        };
        drawn.map_err(|stop| match stop {
            Stop::Unusable(error) => error,
            stop => Error::new(format_args!("no setup could be generated:\n{stop}")),
        })
    }

    pub(crate) fn roll_setup(self, dice: &mut random::Dice, start: Start) -> Result<Option<Setup>, Error> {
        self.draw_setup(&mut Unstructured::new(&dice.bytes::<2048>()), start)
    }

    pub(crate) fn read_valid_setup(self, tree: &Value) -> Result<Setup, Invalid> {
        let setup = self.native.read_setup(tree)?;
        self.native.check_setup(&setup)?;
        Ok(setup)
    }

    /// For a setup that misplay has edited. `None` if the game does not take it, or panics on it.
    pub(crate) fn read_edited_setup(self, tree: &Value) -> Option<Setup> {
        guard("game", || self.read_valid_setup(tree).ok().filter(|setup| self.native.supports(setup))).ok()?
    }

    pub(crate) fn parse_play(self, text: &str) -> Result<Play, String> {
        Ok(self.native.parse_plays(&[text.to_owned()]).map_err(|(_, why)| why)?.get(0))
    }

    /// For a play that someone typed, or that misplay has made up.
    pub(crate) fn read_play(self, setup: &Setup, text: &str) -> Result<Play, String> {
        let mut programs = self.programs.into_iter().flat_map(Programs::all);
        let respelt = programs.try_fold(text.to_owned(), |text, program| program.respelt(&text));
        let play = self.parse_play(&respelt.ok_or("this is not a number")?)?;
        self.native.check_play(setup, &play).map(|()| play)
    }

    /// `None` unless the game can also describe the play, as a report must.
    pub(crate) fn read_made_up_play(self, setup: &Setup, text: &str) -> Option<Play> {
        guard("game", || self.read_play(setup, text).inspect(|play| _ = self.describe(play))).ok()?.ok()
    }
}
