//! One side of an outside game: built in, or a program.

use std::borrow::Cow;

use arbitrary::Unstructured;
use serde_json::Value;

use super::Outside;
use super::session::Session;
use crate::failure::to_json;
use crate::game::{Broken, Draw, Game, Listing, Reached, Refusal, Rules, Snapshot, Step};

const USUAL_VIEW_BYTES: usize = 1024;

/// One side of an [`Outside`] game.
pub enum OutsideSide<R> {
    BuiltIn(R),
    Program(Box<Session>),
}

impl<R> OutsideSide<R> {
    pub(super) fn json<G: Game>(&self) -> Value
    where
        R: Rules<G>,
    {
        match self {
            Self::BuiltIn(rules) => to_json(&rules.view()),
            Self::Program(session) => session.json(),
        }
    }

    /// The view as JSON text. Empty if it cannot be serialized, which [`OutsideSide::json`] then explains.
    pub(super) fn text<G: Game>(&self) -> Cow<'_, str>
    where
        R: Rules<G>,
    {
        match self {
            Self::BuiltIn(rules) => {
                let mut text = Vec::with_capacity(USUAL_VIEW_BYTES);
                let written = serde_json::to_writer(&mut text, &rules.view());
                written.ok().and(String::from_utf8(text).ok()).unwrap_or_default().into()
            }
            Self::Program(session) => session.text().into(),
        }
    }

    pub(super) fn built_in(&self) -> Option<&R> {
        match self {
            Self::BuiltIn(rules) => Some(rules),
            Self::Program(_) => None,
        }
    }

    fn rules<G: Game>(&self) -> &dyn Rules<G>
    where
        R: Rules<G>,
    {
        match self {
            Self::BuiltIn(rules) => rules,
            Self::Program(session) => &**session,
        }
    }

    fn rules_mut<G: Game>(&mut self) -> &mut dyn Rules<G>
    where
        R: Rules<G>,
    {
        match self {
            Self::BuiltIn(rules) => rules,
            Self::Program(session) => &mut **session,
        }
    }
}

impl<G: Game + Send, R: Rules<G>> Rules<Outside<G>> for OutsideSide<R> {
    fn plays(&self, plays: &mut Vec<G::Play>) -> Listing {
        self.rules().plays(plays)
    }

    fn play(&mut self, play: &G::Play) -> Result<(), Refusal> {
        self.rules_mut().play(play)
    }

    fn view(&self) -> Value {
        self.json()
    }

    fn is_over(&self) -> Option<bool> {
        self.rules().is_over()
    }

    fn step(&mut self) -> bool {
        self.rules_mut().step()
    }

    fn invariants(&self) -> Result<(), Broken> {
        self.rules().invariants()
    }

    fn reached(&self, goals: &mut Reached) {
        self.rules().reached(goals);
    }

    fn round_trip(&self) -> Result<(), String> {
        self.rules().round_trip()
    }

    fn position(&self) -> Option<G::Setup> {
        self.rules().position()
    }

    fn weights(&self, plays: &[G::Play]) -> Option<Vec<f64>> {
        self.rules().weights(plays)
    }

    fn choose(&self, plays: &[G::Play], u: &mut Unstructured<'_>) -> arbitrary::Result<G::Play> {
        self.rules().choose(plays, u)
    }

    fn near_misses(&self, u: &mut Unstructured<'_>, plays: &mut Vec<G::Play>) -> arbitrary::Result<()> {
        self.rules().near_misses(u, plays)
    }

    fn normalize(&self, play: &mut G::Play) {
        self.rules().normalize(play);
    }

    fn refuses_illegal(&self) -> bool {
        self.rules().refuses_illegal()
    }

    fn inspect(&self) -> Value {
        self.rules().inspect()
    }

    fn undo(&mut self) -> bool {
        self.rules_mut().undo()
    }

    fn reload(&mut self) -> bool {
        self.rules_mut().reload()
    }

    fn copy(&self) -> Option<Self> {
        match self {
            Self::BuiltIn(rules) => rules.copy().map(Self::BuiltIn),
            Self::Program(_) => None,
        }
    }

    fn lists_exactly(&self, plays: &[G::Play]) -> bool {
        self.rules().lists_exactly(plays)
    }

    fn play_on_a_copy(&mut self, keeps_the_copy: bool, plays: &[G::Play]) -> bool {
        match self {
            Self::BuiltIn(rules) => rules.play_on_a_copy(keeps_the_copy, plays),
            Self::Program(session) => Rules::<G>::play_on_a_copy(&mut **session, keeps_the_copy, plays),
        }
    }

    fn knows(&self) -> Vec<Value> {
        self.rules().knows()
    }

    fn shown(&self) -> Vec<Value> {
        self.rules().shown()
    }

    fn knows_typed(&self) -> Vec<Snapshot> {
        self.rules().knows_typed()
    }

    fn shown_typed(&self) -> Vec<Snapshot> {
        self.rules().shown_typed()
    }

    fn to_act(&self) -> Option<usize> {
        self.rules().to_act()
    }

    fn drew(&mut self) -> Vec<Draw> {
        self.rules_mut().drew()
    }

    fn odds(&self) -> Vec<(G::Play, f64)> {
        self.rules().odds()
    }

    fn view_from_events(&mut self) -> Result<Option<Value>, String> {
        Ok(self.rules_mut().view_from_events()?.map(|view| to_json(&view)))
    }

    fn load_damaged(&self, u: &mut Unstructured<'_>) -> Option<Self> {
        match self {
            Self::BuiltIn(rules) => rules.load_damaged(u).map(Self::BuiltIn),
            Self::Program(_) => None,
        }
    }

    fn foresee(&mut self, steps: &[Step<G::Play>]) {
        self.rules_mut().foresee(steps);
    }
}
