//! Two sides in one game, and the runner that search, shrinking, replay and every driver feed with plays.

mod checks;
pub mod follow;
mod follower;
mod kept;
mod runner;
mod side;
mod source;
mod traced;

pub(crate) use self::checks::chance::impossible;
pub(crate) use self::checks::control::is_a_difference;
pub(crate) use self::checks::damaged_saves::loads_damaged_saves;
pub(crate) use self::checks::detours::{Apart, detours_of, detours_offered};
pub(crate) use self::checks::endings::Ending;
pub(crate) use self::checks::plays::ONLY_ONE_LISTS;
pub(crate) use self::checks::repeats::{Trace, seen_only_once, unrepeatable};
pub(crate) use self::checks::secrets::Twins;
pub(crate) use self::checks::sitting::{Moment, Owner, Secrets, Sitting};
use self::checks::{chance, invariants, plays, refusals, views};
pub(crate) use self::kept::Allowance;
use self::kept::{Kept, engine_after};
pub(crate) use self::runner::{Drawn, Found, Halt, Journal, Look, Runner, draw_setup};
pub(crate) use self::side::{Lead, Side};
pub use self::source::STEPS_TO_A_NEAR_MISS;
pub(crate) use self::source::{Claim, Fixed, Generated, Next, Shape, Source, near_miss};
pub(crate) use self::traced::Traced;
use crate::failure::{Failure, Kind, Stop, guard};
use crate::game::{Draw, Game, Listing, Reached, Refusal, Rules, Step};

/// A model and an engine in the same game, compared after every play.
///
/// Use it to check plays that come from somewhere else, such as a bot or a recorded game.
pub struct Lockstep<G: Game> {
    pub(crate) model: Option<Side<G::Model>>,
    /// Absent when only the model is run, to plan a case.
    pub(crate) engine: Option<Side<G::Engine>>,
    plays: Vec<G::Play>,
    listing: Listing,
    engine_plays: Vec<G::Play>,
    small_step_limit: u64,
    thorough: bool,
    /// What the leader made of the last play, which a failure of the follower must not lose.
    pub(crate) last_was_illegal: bool,
    /// The engine's reason for refusing the last play.
    refusal: Option<Refusal>,
    /// What the engine drew for the last play, or as it started.
    pub(crate) drew: Vec<Draw>,
    /// The engine goes first, since the model takes its chance from it.
    model_follows: bool,
}

/// How much a run checks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Only the leader plays.
    Plan,
    /// Every check that is cheap enough for every play.
    Quick,
    /// Also the round trip, the events, the costly invariants, the full views, and each side's own view around a refusal.
    Thorough,
}

impl<G: Game> Lockstep<G> {
    /// Starts both sides and compares them.
    pub fn start(game: &G, setup: &G::Setup) -> Result<Self, Stop> {
        let mut pair = Self::new(game, setup, Depth::Quick)?;
        pair.begin(game, &[])?;
        Ok(pair)
    }

    /// The leader's legal plays, or a sample of them. Empty once the game is over.
    pub fn plays(&self) -> &[G::Play] {
        &self.plays
    }

    /// The model, or the engine if there is no model.
    pub fn leader(&self) -> &dyn Rules<G> {
        match (&self.model, &self.engine) {
            (Some(model), _) => &model.rules,
            (None, Some(engine)) => &engine.rules,
            (None, None) => unreachable!("a game without a model always starts its engine"),
        }
    }

    /// Offers a play to both sides, checks them, and says whether it was legal.
    pub fn play(&mut self, game: &G, play: &G::Play) -> Result<bool, Stop> {
        self.take(game, play, None)
    }

    pub(crate) fn new(game: &G, setup: &G::Setup, depth: Depth) -> Result<Self, Stop> {
        if !game.supports(setup) {
            return Err(Stop::Unsupported("it is outside what the engine says it supports".into()));
        }
        let (mut engine, mut drew, model_follows) = (None, Vec::new(), game.follows_chance());
        if model_follows {
            drew = engine.insert(Side::engine(game, setup)?).lead_the_way(game.small_step_limit(setup))?;
        }
        let model = guard("model", || game.model(setup))?.map(|rules| Side { rules, who: "model" });
        if engine.is_none() && (depth != Depth::Plan || model.is_none()) {
            engine = Some(Side::engine(game, setup)?);
        }
        Ok(Self {
            model,
            engine,
            drew,
            model_follows,
            refusal: None,
            plays: Vec::with_capacity(16),
            listing: Listing::Sample,
            engine_plays: Vec::with_capacity(16),
            small_step_limit: game.small_step_limit(setup),
            thorough: depth == Depth::Thorough,
            last_was_illegal: false,
        })
    }

    /// Checks the start position. `foreseen` holds the steps to come, if they are known.
    pub(crate) fn begin(&mut self, game: &G, foreseen: &[Step<G::Play>]) -> Result<(), Stop> {
        let mut outcome = self.settle_both(game, foreseen);
        if let Err(Stop::Failed(failure)) = &mut outcome {
            failure.complete(game, None);
        }
        outcome
    }

    fn settle_both(&mut self, game: &G, foreseen: &[Step<G::Play>]) -> Result<(), Stop> {
        if let Some(model) = self.model.as_mut().filter(|_| !self.model_follows) {
            model.rules.foresee(foreseen);
        }
        if let Some(engine) = &mut self.engine {
            engine.rules.foresee(foreseen);
        }
        let of_the_model =
            self.model.as_mut().map_or(Ok(()), |model| model.settle(self.small_step_limit).map(drop));
        // A setup that the model declines is none, and one that it fails on must not hide the engine's failure.
        let is_a_game = matches!(of_the_model, Ok(()) | Err(Stop::Failed(_)));
        if let Some(engine) = self.engine.as_mut().filter(|_| is_a_game && !self.model_follows) {
            match engine.settle(self.small_step_limit) {
                Ok(drew) => self.drew = drew,
                Err(Stop::Unsupported(_)) if of_the_model.is_err() => {}
                Err(stop) => return Err(stop),
            }
        }
        of_the_model?;
        self.compare(game, None)
    }

    /// Takes one step of a case. With `legal` given, the leader must agree with it.
    pub(crate) fn take(&mut self, game: &G, play: &G::Play, legal: Option<bool>) -> Result<bool, Stop> {
        self.drew.clear();
        let mut outcome = match game.follows_chance() && self.model.is_some() {
            true => self.play_on_the_engine_first(game, play, legal),
            false => self.play_on_both(game, play, legal),
        };
        if let Err(Stop::Failed(failure)) = &mut outcome {
            failure.complete(game, Some(play));
            self.last_was_illegal |= failure.kind == Kind::AcceptedIllegal;
        }
        outcome
    }

    pub(crate) fn lead(&self) -> Lead<'_, G> {
        Lead {
            rules: self.leader(),
            is_a_model: self.model.is_some(),
            plays: &self.plays,
            listing: self.listing,
            drew: !self.drew.is_empty(),
            must_not_probe: self.model_follows && self.engine.iter().any(|it| !it.rules.refuses_illegal()),
        }
    }

    pub(crate) fn mark_goals(&self, reached: &mut Reached) -> Result<(), Stop> {
        if let Some(model) = &self.model {
            guard(model.who, || model.rules.reached(reached))?;
        }
        if let Some(engine) = &self.engine {
            guard(engine.who, || engine.rules.reached(reached))?;
        }
        Ok(())
    }

    fn play_on_both(&mut self, game: &G, play: &G::Play, mut legal: Option<bool>) -> Result<bool, Stop> {
        self.last_was_illegal = legal == Some(false);
        let mut model_says: Option<Refusal> = None;
        if let Some(model) = self.model.as_mut().filter(|model| is_offered(&model.rules, legal)) {
            let answer =
                model.try_play(game, play, self.thorough && legal != Some(true)).and_then(|refusal| {
                    refusals::check(game, model.who, play, legal, refusal.as_ref()).map_err(Stop::Failed)?;
                    model.settle(self.small_step_limit).map(|_| refusal)
                });
            model_says = match answer {
                Err(Stop::Failed(failure)) => {
                    return Err(self.ask_the_engine_too(game, play, legal, *failure));
                }
                answer => answer?,
            };
            legal = Some(model_says.is_none());
            self.last_was_illegal = model_says.is_some();
        }
        if let Some(engine) = self.engine.as_mut().filter(|engine| is_offered(&engine.rules, legal)) {
            let watch = legal != Some(true) && (self.thorough || self.model.is_none());
            let refusal = engine.try_play(game, play, watch)?;
            if let Err(mut failure) = refusals::check(game, engine.who, play, legal, refusal.as_ref()) {
                if let Some(why) = &model_says {
                    refusals::quote_the_model(game, &mut failure, why, play, &self.plays);
                }
                return Err(Stop::Failed(failure));
            }
            legal = Some(refusal.is_none());
            self.last_was_illegal = refusal.is_some();
            self.refusal = refusal;
            self.drew = engine.settle(self.small_step_limit)?;
        }
        self.compare(game, self.last_was_illegal.then_some(play))?;
        Ok(legal == Some(true))
    }

    /// The engine is what is tested, so a failure of the model's must not hide one of its own at the same play.
    #[cold]
    fn ask_the_engine_too(
        &mut self,
        game: &G,
        play: &G::Play,
        legal: Option<bool>,
        failure: Failure,
    ) -> Stop {
        let Some(engine) =
            self.engine.as_mut().filter(|it| legal == Some(true) || it.rules.refuses_illegal())
        else {
            return failure.into();
        };
        let answer = engine.try_play(game, play, false);
        match answer.and_then(|refusal| engine.settle(self.small_step_limit).map(|drew| (refusal, drew))) {
            Ok((refusal, drew)) => {
                self.drew = drew;
                refusals::quote_the_engine(failure, refusal.as_ref()).into()
            }
            Err(Stop::Failed(its)) => {
                its.noting(format_args!("at the same play, {}", failure.summary)).into()
            }
            Err(_) => failure.into(),
        }
    }

    /// The checks of a position at rest. `refused` is the last play, if it was refused.
    fn compare(&mut self, game: &G, refused: Option<&G::Play>) -> Result<(), Stop> {
        if let (Some(model), Some(engine)) = (&self.model, &self.engine) {
            views::check(game, &model.rules, &engine.rules, refused, self.thorough)?;
        }
        match (&self.model, &self.engine) {
            (Some(model), _) if refused.is_none() => self.listing = model.list(&mut self.plays)?,
            (None, Some(engine)) => self.listing = engine.list(&mut self.plays)?,
            _ => {}
        }
        if let (Some(Side { rules: model, .. }), Some(Side { rules: engine, .. })) =
            (&self.model, &self.engine)
        {
            guard("engine", || {
                views::check_ending(model.is_over().unwrap_or(self.plays.is_empty()), engine.is_over())?;
                self.engine_plays.clear();
                let mut listing = self.listing;
                if self.thorough || listing != Listing::All || !engine.lists_exactly(&self.plays) {
                    listing = engine.plays(&mut self.engine_plays);
                    plays::check_listed(
                        game,
                        model,
                        [(&self.plays, self.listing), (&self.engine_plays, listing)],
                    )?;
                }
                chance::check_odds(
                    game,
                    &model.odds(),
                    &engine.odds(),
                    [self.listing, listing] == [Listing::All; 2],
                )
            })??;
        }
        if self.thorough { self.check_thoroughly(game, refused) } else { Ok(()) }
    }

    #[inline(never)]
    fn check_thoroughly(&mut self, game: &G, refused: Option<&G::Play>) -> Result<(), Stop> {
        self.model.iter().try_for_each(Side::round_trip)?;
        let Some(engine) = &mut self.engine else { return Ok(()) };
        engine.round_trip()?;
        engine.check_events(game)?;
        invariants::check_costly(game, self.model.as_ref().map(|model| &model.rules), &engine.rules, refused)
    }
}

impl<G: Game<Model: Clone, Engine: Clone>> Clone for Lockstep<G> {
    fn clone(&self) -> Self {
        Self {
            model: self.model.clone(),
            engine: self.engine.clone(),
            plays: self.plays.clone(),
            engine_plays: Vec::new(),
            refusal: None,
            drew: Vec::new(),
            ..*self
        }
    }
}

fn is_offered<G: Game>(side: &impl Rules<G>, legal: Option<bool>) -> bool {
    legal != Some(false) || side.refuses_illegal()
}
