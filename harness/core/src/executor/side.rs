//! A model or an engine in one game.

use serde_json::Value;

use crate::case::{Move, Step};
use crate::checks::Before;
use crate::failure::Stop;
use crate::game::{Draw, DynGame, DynRules, Followed, Picture, Refusal, Who};

pub(crate) struct Side<'s> {
    pub(crate) who: Who,
    pub(crate) rules: Box<dyn DynRules + 's>,
    pub(crate) small_step_limit: u64,
    /// What it drew for the last play, or as it started.
    pub(crate) drew: Vec<Draw>,
    /// Its reason for refusing the last play that it was offered.
    pub(crate) refusal: Option<Refusal>,
    /// Kept if the game has rules.
    pub(crate) before: Option<Before>,
}

impl<'s> Side<'s> {
    pub(crate) fn new(who: Who, rules: Box<dyn DynRules + 's>, small_step_limit: u64) -> Self {
        Self { who, rules, small_step_limit, drew: Vec::new(), refusal: None, before: None }
    }

    /// Runs its methods under a guard.
    #[inline]
    pub(crate) fn ask<T>(&self, question: impl FnOnce(&dyn DynRules) -> T) -> Result<T, Stop> {
        self.who.guard(|| question(&*self.rules))
    }

    pub(crate) fn view_json(&self) -> Result<Value, Stop> {
        self.ask(|rules| rules.view().json().into_owned())
    }

    /// Only for the viewer.
    pub(crate) fn picture(&self) -> Option<Picture> {
        self.ask(|rules| rules.picture()).unwrap_or_else(|stop| Some(Picture::prevented_by(&stop)))
    }

    /// A side that trusts its caller gets no play that is known to be illegal.
    pub(crate) fn may_be_offered(&self, legal: Option<bool>) -> bool {
        legal != Some(false) || self.rules.refuses_illegal()
    }

    /// Takes a step with no other side beside it, and comes to rest.
    pub(crate) fn take(&mut self, game: DynGame<'_>, Step { play, illegal }: &Step) -> Result<(), Stop> {
        if self.may_be_offered(Some(!illegal)) {
            self.try_play(game, play, false)?;
            self.check_answer(game, play, Some(!illegal))?;
            self.settle()?;
        }
        Ok(())
    }

    /// Says whether it took the detour, and then comes to rest.
    pub(crate) fn detour(&mut self, detour: &Move) -> Result<bool, Stop> {
        let is_taken = self.who.guard(|| self.rules.detour(detour))?;
        if is_taken {
            self.settle()?;
        }
        Ok(is_taken)
    }

    /// Comes to rest, and lays out its view and what it drew for the model to follow.
    pub(super) fn lead_the_way(&mut self) -> Result<Followed, Stop> {
        self.settle()?;
        Ok(Followed { view: self.view_json()?, drew: self.drew.clone() })
    }
}
