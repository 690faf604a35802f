//! Lockstep in the other order, for a model that [follows](super::follow) the engine's chance.

use super::checks::refusals;
use super::follow::{self, Followed};
use super::{Lockstep, Side, is_offered};
use crate::failure::{Kind, Stop, guard, to_json};
use crate::game::{Draw, Game, Rules};

impl<R> Side<R> {
    /// Comes to rest, and lays out its view and what it drew for the model to follow.
    pub(super) fn lead_the_way<G: Game>(&mut self, small_step_limit: u64) -> Result<Vec<Draw>, Stop>
    where
        R: Rules<G>,
    {
        let drew = self.settle(small_step_limit)?;
        let view = guard(self.who, || to_json(&self.rules.view()))?;
        follow::offer(Some(Followed { view, drew: drew.clone() }));
        Ok(drew)
    }
}

impl<G: Game> Lockstep<G> {
    pub(super) fn play_on_the_engine_first(
        &mut self,
        game: &G,
        play: &G::Play,
        claimed: Option<bool>,
    ) -> Result<bool, Stop> {
        let (Some(model), Some(engine)) = (&mut self.model, &mut self.engine) else {
            unreachable!("a model that follows has an engine")
        };
        // Until the model has spoken, its list is all there is to go by.
        let mut legal = claimed.unwrap_or_else(|| self.plays.contains(play));
        self.last_was_illegal = !legal;
        let asks_the_engine = is_offered(&engine.rules, claimed);
        self.refusal =
            if asks_the_engine { engine.try_play(game, play, self.thorough && !legal)? } else { None };
        self.drew = engine.lead_the_way(self.small_step_limit)?;
        let mut model_says = None;
        if is_offered(&model.rules, claimed) {
            let answer = model.try_play(game, play, self.thorough && !legal);
            match answer.and_then(|refusal| model.settle(self.small_step_limit).map(|_| refusal)) {
                // It found no draws to follow because the engine had refused, and that is the fault.
                Err(Stop::Failed(failure))
                    if failure.kind == Kind::ImpossibleChance && self.refusal.is_some() => {}
                answer => model_says = answer?,
            }
            if let Err(failure) = refusals::check(game, model.who, play, claimed, model_says.as_ref()) {
                let quoted = |failure| refusals::quote_the_engine(failure, self.refusal.as_ref());
                return Err(if asks_the_engine { quoted(*failure) } else { *failure }.into());
            }
            legal = model_says.is_none();
            self.last_was_illegal = !legal;
        }
        if asks_the_engine
            && let Err(mut failure) =
                refusals::check(game, engine.who, play, Some(legal), self.refusal.as_ref())
        {
            if let Some(why) = &model_says {
                refusals::quote_the_model(game, &mut failure, why, play, &self.plays);
            }
            return Err(Stop::Failed(failure));
        }
        self.compare(game, (!legal).then_some(play))?;
        Ok(legal)
    }
}
