//! The one lockstep runner. Search, shrinking, replay, proptest, the fuzzer and `explore` all feed it.

use crate::disagreement::{agree, compare_as_sets, compare_views, quoting, views_differ};
use crate::side::Side;
use crate::{Difference, Failure, Game, Kind, Listing, Reached, Refusal, Rules, Step, Stop, guard};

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
}

/// How much a run checks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// Only the leader plays.
    Plan,
    /// Every check that is cheap enough for every play.
    Quick,
    /// Also the round trip, the full views, and each side's own view around a refusal.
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
        self.step(game, play, None)
    }

    pub(crate) fn new(game: &G, setup: &G::Setup, depth: Depth) -> Result<Self, Stop> {
        if !game.supports(setup) {
            return Err(Stop::Unsupported("it is outside what the engine says it supports".into()));
        }
        let model = guard("model", || game.model(setup))?.map(|rules| Side { rules, who: "model" });
        let with_engine = depth != Depth::Plan || model.is_none();
        let engine = guard("engine", || with_engine.then(|| game.engine(setup)))?;
        Ok(Self {
            model,
            engine: engine.map(|rules| Side { rules, who: "engine" }),
            plays: Vec::with_capacity(16),
            listing: Listing::Sample,
            engine_plays: Vec::with_capacity(16),
            small_step_limit: game.small_step_limit(setup),
            thorough: depth == Depth::Thorough,
            last_was_illegal: false,
        })
    }

    /// A model in mid-game with no engine beside it, to draw a play from.
    pub(crate) fn led_by(model: Side<G::Model>) -> Result<Self, Stop> {
        let mut lead = Self {
            model: Some(model),
            engine: None,
            plays: Vec::new(),
            listing: Listing::Sample,
            engine_plays: Vec::new(),
            small_step_limit: 0,
            thorough: false,
            last_was_illegal: false,
        };
        lead.list_plays()?;
        Ok(lead)
    }

    /// Checks the start position. `foreseen` holds the steps to come, if they are known.
    pub(crate) fn begin(&mut self, game: &G, foreseen: &[Step<G::Play>]) -> Result<(), Stop> {
        if let Some(model) = &mut self.model {
            model.rules.foresee(foreseen);
        }
        if let Some(engine) = &mut self.engine {
            engine.rules.foresee(foreseen);
        }
        if let Some(model) = &mut self.model {
            model.settle(self.small_step_limit)?;
        }
        if let Some(engine) = &mut self.engine {
            engine.settle(self.small_step_limit)?;
        }
        self.compare(game, None)
    }

    /// Plays one step. With `legal` given, the leader must agree with it.
    pub(crate) fn step(&mut self, game: &G, play: &G::Play, legal: Option<bool>) -> Result<bool, Stop> {
        self.last_was_illegal = legal == Some(false);
        let mut model_says = None;
        let mut legal = legal;
        if let Some(model) = self.model.as_mut().filter(|model| is_offered(&model.rules, legal)) {
            model_says = model.offer(game, play, self.thorough && legal != Some(true))?;
            agree(model.who, play, legal, model_says.as_ref())?;
            model.settle(self.small_step_limit)?;
            legal = Some(model_says.is_none());
        }
        self.follow(game, play, legal, model_says.as_ref())
    }

    /// The engine's half of a step, once the model has played.
    pub(crate) fn follow(
        &mut self,
        game: &G,
        play: &G::Play,
        mut legal: Option<bool>,
        model_says: Option<&Refusal>,
    ) -> Result<bool, Stop> {
        self.last_was_illegal = legal == Some(false);
        if let Some(engine) = self.engine.as_mut().filter(|engine| is_offered(&engine.rules, legal)) {
            let watch = legal != Some(true) && (self.thorough || self.model.is_none());
            let refusal = engine.offer(game, play, watch)?;
            agree(engine.who, play, legal, refusal.as_ref())
                .map_err(|stop| quoting(stop, model_says, play, &self.plays))?;
            legal = Some(refusal.is_none());
            self.last_was_illegal = refusal.is_some();
            engine.settle(self.small_step_limit)?;
        }
        self.compare(game, self.last_was_illegal.then_some(play))?;
        Ok(legal == Some(true))
    }

    pub(crate) fn listing(&self) -> Listing {
        self.listing
    }

    /// Whether a model is there to say if a play is legal.
    pub(crate) fn has_judge(&self) -> bool {
        self.model.as_ref().is_some_and(|model| model.rules.refuses_illegal())
    }

    /// Runs one of the leader's own methods under a guard.
    pub(crate) fn ask<T>(&self, question: impl FnOnce(&dyn Rules<G>) -> T) -> Result<T, Stop> {
        guard(self.leader_name(), || question(self.leader()))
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

    fn leader_name(&self) -> &'static str {
        if self.model.is_some() { "model" } else { "engine" }
    }

    fn compare(&mut self, game: &G, refused: Option<&G::Play>) -> Result<(), Stop> {
        if let (Some(model), Some(engine)) = (&self.model, &self.engine) {
            let (model, engine) = (&model.rules, &engine.rules);
            if !guard("engine", || game.views_agree(model, engine))? || self.thorough {
                compare_views(game, model, engine, refused)?;
            }
        }
        if refused.is_none() || self.model.is_none() {
            self.list_plays()?;
        }
        self.compare_plays()?;
        if self.thorough {
            self.model.iter().try_for_each(Side::round_trip)?;
            self.engine.iter().try_for_each(Side::round_trip)?;
        }
        Ok(())
    }

    fn list_plays(&mut self) -> Result<(), Stop> {
        let mut plays = std::mem::take(&mut self.plays);
        plays.clear();
        self.listing = self.ask(|leader| leader.plays(&mut plays))?;
        self.plays = plays;
        if self.plays.is_empty() && self.ask(|leader| leader.is_over())? == Some(false) {
            let who = self.leader_name();
            let summary = format!("the {who} has no legal play, but the game is not over");
            return Err(Failure::new(Kind::Stuck, summary).cause(who).into());
        }
        Ok(())
    }

    fn compare_plays(&mut self) -> Result<(), Stop> {
        let (Some(model), Some(engine)) = (&self.model, &self.engine) else { return Ok(()) };
        let (model, engine) = (&model.rules, &engine.rules);
        guard("engine", || {
            if let (Some(ours), Some(theirs)) = (model.is_over(), engine.is_over())
                && ours != theirs
            {
                return Err(views_differ(vec![Difference::new("(game over)", ours, theirs)]).into());
            }
            self.engine_plays.clear();
            if self.listing == Listing::All
                && engine.plays(&mut self.engine_plays) == Listing::All
                && self.plays != self.engine_plays
            {
                return compare_as_sets(model, &self.plays, &self.engine_plays);
            }
            Ok(())
        })?
    }
}

impl<G: Game<Model: Clone, Engine: Clone>> Clone for Lockstep<G> {
    fn clone(&self) -> Self {
        Self {
            model: self.model.clone(),
            engine: self.engine.clone(),
            plays: self.plays.clone(),
            engine_plays: Vec::new(),
            ..*self
        }
    }
}

fn is_offered<G: Game>(side: &impl Rules<G>, legal: Option<bool>) -> bool {
    legal != Some(false) || side.refuses_illegal()
}
