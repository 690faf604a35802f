//! A game in Rust, behind the two traits that the rest of the library uses. This is nearly all that is compiled for
//! each game, so it only forwards.

use std::any::Any;
use std::borrow::Cow;

use arbitrary::Unstructured;
use serde::Deserialize;
use serde_json::Value;

use super::{
    Broken, Cause, Description, Draw, DynRules, DynSimplified, Followed, Game, Listing, Mapped, Native,
    Offers, Picture, Play, PlayList, Reached, Refusal, Rules, Ruling, Setup, SideTuning, Snapshot, Start,
    Who, follow,
};
use crate::case::{Case, Move};
use crate::error::Invalid;
use crate::failure::{AnyOrder, trace_of};
use crate::json::Lenient;

/// A copy's plays are not the ones under test, so one that never comes to rest is just left.
const MOST_SMALL_STEPS_ON_A_COPY: usize = 1_000_000;

impl<G: Game> AnyOrder for G {
    fn holds_for(&self, key: &str) -> bool {
        self.any_order(key)
    }
}

impl<G: Game> Native for G {
    fn name(&self) -> &str {
        Game::name(self)
    }

    fn offers(&self) -> Offers {
        Offers::of(self)
    }

    fn can(&self) -> &[&str] {
        Game::can(self)
    }

    fn goals(&self) -> Vec<String> {
        Game::goals(self)
    }

    fn groups(&self) -> Vec<(String, Vec<String>)> {
        Game::groups(self)
    }

    fn draw_setup(&self, u: &mut Unstructured<'_>, start: Start) -> Option<Setup> {
        self.setup(u, start).ok().map(Setup::new)
    }

    fn read_setup(&self, tree: &Value) -> Result<Setup, Invalid> {
        G::Setup::deserialize(Lenient(tree)).map(Setup::new)
    }

    fn check_setup(&self, setup: &Setup) -> Result<(), Invalid> {
        Game::check_setup(self, setup.typed())
    }

    fn supports(&self, setup: &Setup) -> bool {
        (self.tuning().supports)(self, setup.typed())
    }

    fn small_step_limit(&self, setup: &Setup) -> u64 {
        (self.tuning().small_step_limit)(setup.typed())
    }

    fn simpler(&self, case: &Case) -> Vec<Case> {
        Game::simpler(self, &case.retyped()).iter().map(Case::retyped).collect()
    }

    fn parse_plays<'t>(&self, texts: &'t [String]) -> Result<Box<dyn PlayList>, (&'t str, String)> {
        let plays =
            texts.iter().map(|text| text.parse::<G::Play>().map_err(|why| (&**text, why.to_string())));
        Ok(Box::new(plays.collect::<Result<Vec<_>, _>>()?))
    }

    fn check_play(&self, setup: &Setup, play: &Play) -> Result<(), String> {
        (self.tuning().check_play)(setup.typed(), play.typed())
    }

    fn describe(&self, play: &Play) -> Description {
        Game::describe(self, play.typed())
    }

    fn spell(&self, key: &str, text: &str) -> Result<String, String> {
        (self.tuning().spell)(key, text)
    }

    fn classify(&self, failure: &Value) -> Option<String> {
        Game::classify(self, failure)
    }

    fn start(&self, who: Who, setup: &Setup) -> Option<Box<dyn DynRules + '_>> {
        start_side(self, who, setup)
    }

    fn rules(&self) -> Vec<String> {
        Game::rules(self).into_iter().map(|rule| rule.name).collect()
    }

    fn apply_rules(&self, before: &Snapshot, play: &Play, after: &Snapshot) -> Vec<Ruling> {
        Game::rules(self)
            .into_iter()
            .filter_map(|it| it.apply(before.typed(), play.typed(), after.typed()))
            .collect()
    }

    fn symmetries(&self) -> Vec<String> {
        Game::symmetries(self).into_iter().map(|symmetry| symmetry.name).collect()
    }

    fn image(&self, symmetry: usize, cause: Cause<'_>, view: &Snapshot, plays: &dyn PlayList) -> Mapped {
        trace_of(|| Some(Game::symmetries(self).get(symmetry)?.image(cause, view.typed(), plays)))
    }

    fn simplified_model(&self) -> Option<Box<dyn DynSimplified>> {
        Game::simplified_model(self).map(|it| (it.new)())
    }

    fn views_agree(&self, model: &dyn Any, engine: &dyn Any) -> Option<bool> {
        Some(Game::views_agree(self, model.downcast_ref()?, engine.downcast_ref()?))
    }

    fn costly_invariants(
        &self,
        model: Option<&dyn Any>,
        engine: &dyn Any,
        refused: Option<&Play>,
    ) -> Result<(), Broken> {
        let Some(engine) = engine.downcast_ref() else { return Ok(()) };
        Game::costly_invariants(
            self,
            model.and_then(<dyn Any>::downcast_ref),
            engine,
            refused.map(Play::typed),
        )
    }
}

pub(crate) fn start_side<'g, G: Game + 'g>(
    game: &G,
    who: Who,
    setup: &Setup,
) -> Option<Box<dyn DynRules + 'g>> {
    Some(match who {
        Who::Model => erase::<G, _>(game.model(setup.typed())?, game.tuning().model),
        Who::Engine => erase::<G, _>(game.engine(setup.typed()), game.tuning().engine),
    })
}

pub(crate) fn erase<'g, G: Game + 'g, R: Rules<G> + 'static>(
    rules: R,
    tuning: SideTuning<R, G::Play>,
) -> Box<dyn DynRules + 'g> {
    Box::new(Typed::<G, R> { rules, tuning })
}

struct Typed<G: Game, R> {
    rules: R,
    tuning: SideTuning<R, G::Play>,
}

fn snapshots(values: Vec<Value>) -> Vec<Snapshot> {
    values.into_iter().map(Snapshot::of_json).collect()
}

impl<G: Game, R: Rules<G> + 'static> DynRules for Typed<G, R> {
    fn own(&self) -> &dyn Any {
        &self.rules
    }

    fn into_own(self: Box<Self>) -> Box<dyn Any> {
        Box::new(self.rules)
    }

    fn list(&self, plays: &mut Box<dyn PlayList>) -> Listing {
        let Some(own) = (&mut **plays as &mut dyn Any).downcast_mut::<Vec<G::Play>>() else {
            *plays = Box::new(Vec::<G::Play>::with_capacity(16));
            return self.list(plays);
        };
        own.clear();
        self.rules.plays(own)
    }

    fn lists_exactly(&self, plays: &dyn PlayList) -> bool {
        (self.tuning.lists_exactly)(&self.rules, plays.typed())
    }

    fn play(&mut self, play: &Play) -> Result<(), Refusal> {
        self.rules.play(play.typed())
    }

    fn follow(&mut self, engine: Followed) {
        follow::offer(Some(engine));
    }

    fn settle(&mut self, limit: u64) -> Result<bool, Broken> {
        for _ in 0..=limit {
            self.rules.invariants()?;
            if !self.rules.step() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn detour(&mut self, detour: &Move) -> bool {
        match detour {
            Move::Play(_) => false,
            Move::Undo => self.rules.undo(),
            Move::Reload => self.rules.reload(),
            Move::Copy { keeps_the_copy, plays } => {
                let Some(mut other) = self.rules.copy() else { return false };
                if *keeps_the_copy {
                    std::mem::swap(&mut self.rules, &mut other);
                }
                let _ = plays.iter().all(|play| {
                    other.play(play.typed()).is_ok() && (0..MOST_SMALL_STEPS_ON_A_COPY).any(|_| !other.step())
                });
                true
            }
        }
    }

    fn view(&self) -> Snapshot {
        Snapshot::of(self.rules.view())
    }

    fn view_text(&self) -> Cow<'_, str> {
        self.view().text().into()
    }

    fn is_over(&self) -> Option<bool> {
        self.rules.is_over()
    }

    fn reached(&self, goals: &mut Reached) {
        self.rules.reached(goals);
    }

    fn rulings(&self) -> Vec<Ruling> {
        Vec::new()
    }

    fn image(&self) -> Mapped {
        Ok(None)
    }

    fn round_trip(&self) -> Result<(), String> {
        self.rules.round_trip()
    }

    fn position(&self) -> Option<Setup> {
        self.rules.position().map(Setup::new)
    }

    fn weights(&self, plays: &dyn PlayList) -> Option<Vec<f64>> {
        self.rules.weights(plays.typed())
    }

    fn choose(&self, plays: &dyn PlayList, u: &mut Unstructured<'_>) -> Option<Play> {
        self.rules.choose(plays.typed(), u).ok().map(Play::new)
    }

    fn near_misses(&self, u: &mut Unstructured<'_>) -> Box<dyn PlayList> {
        let mut plays = Vec::new();
        if self.rules.near_misses(u, &mut plays).is_err() {
            plays.clear();
        }
        Box::new(plays)
    }

    fn normalize(&self, play: &Play) -> Play {
        let mut play = play.typed::<G::Play>().clone();
        (self.tuning.normalize)(&self.rules, &mut play);
        Play::new(play)
    }

    fn refuses_illegal(&self) -> bool {
        self.rules.refuses_illegal()
    }

    fn inspect(&self) -> Value {
        self.rules.inspect()
    }

    fn picture(&self) -> Option<Picture> {
        self.rules.picture().map(Picture::Text)
    }

    fn knows(&self) -> Vec<Snapshot> {
        self.tuning.knows.map_or_else(|| snapshots(self.rules.knows()), |knows| knows(&self.rules))
    }

    fn shown(&self) -> Vec<Snapshot> {
        self.tuning.shown.map_or_else(|| snapshots(self.rules.shown()), |shown| shown(&self.rules))
    }

    fn to_act(&self) -> Option<usize> {
        self.rules.to_act()
    }

    fn drew(&mut self) -> Vec<Draw> {
        self.rules.drew()
    }

    fn odds(&self) -> Vec<(Play, f64)> {
        self.rules.odds().into_iter().map(|(play, odds)| (Play::new(play), odds)).collect()
    }

    fn view_from_events(&mut self) -> Result<Option<Snapshot>, String> {
        Ok(self.rules.view_from_events()?.map(Snapshot::of))
    }

    fn load_damaged(&self, u: &mut Unstructured<'_>) -> Option<Box<dyn DynRules + '_>> {
        Some(erase::<G, R>(self.rules.load_damaged(u)?, self.tuning))
    }
}
