//! The two sides in one game, in lockstep.

use super::{Options, Side, Sides};
use crate::checks;
use crate::checks::{Check, Follower, quote_the_engine, quote_the_model};
use crate::failure::{Failure, Kind, Stop};
use crate::game::{Draw, DynGame, DynRules, Followed, Listing, Play, PlayList, Reached, Setup, Who};

/// Starts one side, if there is such a side. A model that follows chance is told how the engine started.
pub(crate) type Starter<'r, 's> =
    dyn FnMut(Who, Option<Followed>) -> Result<Option<Box<dyn DynRules + 's>>, Stop> + 'r;

pub(crate) struct Pair<'s> {
    pub(crate) model: Option<Side<'s>>,
    /// Absent where only the model is run.
    pub(crate) engine: Option<Side<'s>>,
    /// Only beside an engine that leads.
    pub(crate) simplified: Option<Box<Follower<'s>>>,
    /// The goals that checks have met at the last play, such as the rules that applied.
    pub(crate) met: Vec<String>,
    /// The leader's legal plays, or a sample of them.
    pub(crate) plays: Box<dyn PlayList>,
    pub(crate) listing: Listing,
    pub(crate) engine_listing: Listing,
    /// The plays that a program which leads has chosen by the run's policy.
    pub(crate) chosen: Vec<Play>,
    /// What the leader made of the last play, which a failure of the follower must not lose.
    pub(crate) was_illegal: bool,
    pub(crate) has_failed: bool,
    pub(crate) thorough: bool,
    sides: Sides,
    /// The steps to go before the checks begin.
    unchecked: usize,
    /// The engine goes first, since the model takes its chance from it.
    pub(super) model_follows: bool,
}

impl<'s> Pair<'s> {
    pub(crate) fn start(
        game: DynGame<'_>,
        setup: &Setup,
        options: Options<'_>,
        start: &mut Starter<'_, 's>,
    ) -> Result<Self, Stop> {
        if !game.native.supports(setup) {
            return Err(Stop::Unsupported("it is outside what the engine says it supports".into()));
        }
        let (sides, limit) = (options.sides, game.native.small_step_limit(setup));
        let mut start =
            |who, followed| Ok::<_, Stop>(start(who, followed)?.map(|rules| Side::new(who, rules, limit)));
        let has_a_model = game.has_a_model && sides != Sides::Alone(Who::Engine);
        let mut engine =
            if has_a_model && game.offers.follows_chance { start(Who::Engine, None)? } else { None };
        let followed = engine.as_mut().map(Side::lead_the_way).transpose()?;
        let model = if has_a_model { start(Who::Model, followed)? } else { None };
        if engine.is_none() && (sides == Sides::Both || model.is_none()) {
            engine = start(Who::Engine, None)?;
        }
        Ok(Self { sides, unchecked: options.passed, ..Self::of(game, model, engine, options.thorough) })
    }

    /// Sides that have started already.
    pub(crate) fn of(
        game: DynGame<'_>,
        model: Option<Side<'s>>,
        engine: Option<Side<'s>>,
        thorough: bool,
    ) -> Self {
        Self {
            model_follows: game.offers.follows_chance && model.is_some() && engine.is_some(),
            model,
            engine,
            simplified: None,
            met: Vec::new(),
            plays: <dyn PlayList>::empty(),
            listing: Listing::Sample,
            engine_listing: Listing::Sample,
            chosen: Vec::new(),
            was_illegal: false,
            has_failed: false,
            thorough,
            sides: Sides::Both,
            unchecked: 0,
        }
    }

    /// The model, or the engine if there is no model.
    pub(crate) fn leader(&self) -> &Side<'s> {
        self.model.as_ref().or(self.engine.as_ref()).expect("a pair has a side")
    }

    pub(crate) fn plays(&self) -> &dyn PlayList {
        &*self.plays
    }

    pub(crate) fn drew(&self) -> &[Draw] {
        self.engine.as_ref().map_or(&[], |engine| &engine.drew)
    }

    /// Whether the checks of a position at rest run.
    pub(crate) fn is_checked(&self) -> bool {
        self.unchecked == 0 && !matches!(self.sides, Sides::Alone(_))
    }

    /// Checks the start position.
    pub(crate) fn begin(&mut self, game: DynGame<'_>) -> Result<(), Stop> {
        self.settle_both()
            .and_then(|()| self.each_check(|check, pair| check.at_rest(game, pair, None)))
            .map_err(|stop| stop.map(|it| it.completed(game, None)))
    }

    /// Takes one step of a case, and says whether it was legal. With `legal` given, the leader must agree with it.
    pub(crate) fn take(&mut self, game: DynGame<'_>, play: &Play, legal: Option<bool>) -> Result<bool, Stop> {
        self.was_illegal = legal == Some(false);
        self.engine.iter_mut().for_each(|engine| {
            engine.drew.clear();
            engine.refusal = None;
        });
        self.met.clear();
        self.play_and_check(game, play, legal).map(|()| !self.was_illegal).map_err(|stop| {
            stop.map(|failure| {
                self.was_illegal |= failure.kind == Kind::AcceptedIllegal;
                failure.completed(game, Some(play))
            })
        })
    }

    pub(crate) fn mark_goals(&self, reached: &mut Reached) -> Result<(), Stop> {
        self.met.iter().for_each(|name| reached.mark(name));
        self.model.iter().chain(&self.engine).try_for_each(|side| side.ask(|rules| rules.reached(reached)))
    }

    #[inline]
    fn play_and_check(&mut self, game: DynGame<'_>, play: &Play, legal: Option<bool>) -> Result<(), Stop> {
        self.each_check(|check, pair| check.before_a_play(game, pair))?;
        if self.model_follows {
            self.engine_first(game, play, legal)?;
        } else {
            self.model_first(game, play, legal)?;
        }
        let (refused, was_checked) = (self.was_illegal.then_some(play), self.unchecked == 0);
        self.unchecked = self.unchecked.saturating_sub(1);
        self.each_check(|check, pair| check.at_rest(game, pair, refused))?;
        if refused.is_some() || !was_checked {
            Ok(())
        } else {
            self.each_check(|check, pair| check.after_a_play(game, pair, play))
        }
    }

    fn settle_both(&mut self) -> Result<(), Stop> {
        let of_the_model = self.model.as_mut().map_or(Ok(()), Side::settle);
        // A setup that the model declines is none, and one that it fails on must not hide the engine's failure.
        let is_a_game = matches!(of_the_model, Ok(()) | Err(Stop::Failed(_)));
        match self.engine.as_mut().filter(|_| is_a_game && !self.model_follows).map(Side::settle) {
            Some(Err(Stop::Unsupported(_))) if of_the_model.is_err() => of_the_model,
            of_the_engine => of_the_engine.unwrap_or(Ok(())).and(of_the_model),
        }
    }

    fn model_first(&mut self, game: DynGame<'_>, play: &Play, mut legal: Option<bool>) -> Result<(), Stop> {
        let watches = self.thorough || self.model.is_none() && self.is_checked();
        let mut judge = None;
        if let Some(model) = self.model.as_mut().filter(|model| model.may_be_offered(legal)) {
            let answer = (model.try_play(game, play, watches && legal != Some(true)))
                .and_then(|()| model.check_answer(game, play, legal))
                .and_then(|()| model.settle());
            if let Err(stop) = answer {
                return Err(stop
                    .map(|failure| ask_the_engine_too(game, self.engine.as_mut(), (play, legal), failure)));
            }
            self.was_illegal = model.refusal.is_some();
            (legal, judge) = (Some(!self.was_illegal), Some(&*model));
        }
        if let Some(engine) = self.engine.as_mut().filter(|engine| engine.may_be_offered(legal)) {
            engine.try_play(game, play, watches && legal != Some(true))?;
            engine
                .check_answer(game, play, legal)
                .map_err(|stop| stop.map(|it| quote_the_model(game, it, judge, play, &*self.plays)))?;
            self.was_illegal = engine.refusal.is_some();
            engine.settle()?;
        }
        Ok(())
    }

    fn engine_first(&mut self, game: DynGame<'_>, play: &Play, claimed: Option<bool>) -> Result<(), Stop> {
        let (Some(model), Some(engine)) = (&mut self.model, &mut self.engine) else {
            unreachable!("a model that follows has an engine")
        };
        // Until the model has spoken, its list is all there is to go by.
        self.was_illegal = !claimed.unwrap_or_else(|| self.plays.contains(play));
        let (asks_the_engine, watches) = (engine.may_be_offered(claimed), self.thorough && self.was_illegal);
        if asks_the_engine {
            engine.try_play(game, play, watches)?;
        }
        let followed = engine.lead_the_way()?;
        model.refusal = None;
        if model.may_be_offered(claimed) {
            model.rules.follow(followed);
            match model.try_play(game, play, watches).and_then(|()| model.settle()) {
                // It found no draws to follow because the engine had refused, and that is the fault.
                Err(Stop::Failed(failure))
                    if failure.kind == Kind::ImpossibleChance && engine.refusal.is_some() => {}
                answer => answer?,
            }
            let quoted = |failure| if asks_the_engine { quote_the_engine(failure, engine) } else { failure };
            model.check_answer(game, play, claimed).map_err(|stop| stop.map(quoted))?;
            self.was_illegal = model.refusal.is_some();
        }
        let answer = engine.check_answer(game, play, Some(!self.was_illegal).filter(|_| asks_the_engine));
        answer.map_err(|stop| stop.map(|it| quote_the_model(game, it, Some(model), play, &*self.plays)))
    }

    #[inline(always)]
    fn each_check(
        &mut self,
        mut run: impl FnMut(&dyn Check, &mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if self.is_checked() {
            for check in checks::ALL {
                run(*check, self)?;
            }
        }
        Ok(())
    }
}

/// The engine is what is tested, so a failure of the model's must not hide one of its own at the same play.
#[cold]
fn ask_the_engine_too(
    game: DynGame<'_>,
    engine: Option<&mut Side<'_>>,
    (play, legal): (&Play, Option<bool>),
    failure: Failure,
) -> Failure {
    let Some(engine) = engine.filter(|it| legal == Some(true) || it.rules.refuses_illegal()) else {
        return failure;
    };
    match engine.try_play(game, play, false).and_then(|()| engine.settle()) {
        Ok(()) => quote_the_engine(failure, engine),
        Err(Stop::Failed(its)) => its.noting(format_args!("at the same play, {}", failure.summary)),
        Err(_) => failure,
    }
}
