//! *Rollouts*: cases that are played by plain weights, and whose views are compared but not read.
//!
//! They are the cheapest plays that there are. Programs play a whole [`Batch`] for one request, and only sum it up.

use arbitrary::Unstructured;

use super::{Claim, Executor, Fixed, Next, Options, Pair, Source, Trace, near_miss, own_choice};
use crate::case::Step;
use crate::checks::listed_as_before;
use crate::error::Error;
use crate::game::{DynGame, Play, Setup, Start};
use crate::policy::{CasePolicy, Chooser, Dictionary, Weights};
use crate::protocol::{Programs, Summarized, summarize};
use crate::random::Dice;

const PLAYS_TO_A_NEAR_MISS_OF_A_ROLLOUT: usize = 16;

#[derive(Clone, Default)]
pub(crate) struct Rollout {
    /// With `None`, the opening that the generator makes of `seed`.
    pub(crate) setup: Option<Setup>,
    /// Legal plays to make first.
    pub(crate) steps: Vec<Step>,
    /// Whether those have passed from this setup before, and so need no checks.
    pub(crate) have_passed: bool,
    pub(crate) seed: u32,
    /// How many plays to choose after the steps.
    pub(crate) most: usize,
    /// Plays to make in turn, as far as they are legal.
    pub(crate) prefer: Vec<Play>,
}

#[derive(Clone, Copy)]
pub(crate) struct Batch<'b> {
    pub(crate) weights: &'b Weights,
    pub(crate) rollouts: &'b [Rollout],
    /// None starts once there have been so many plays.
    pub(crate) room: usize,
    /// In a search, a game in Rust may choose for itself, and gets near misses too.
    pub(crate) is_a_search: bool,
}

impl Rollout {
    pub(crate) fn passed(&self) -> usize {
        if self.have_passed { self.steps.len() } else { 0 }
    }

    /// `None` if the generator gives none.
    pub(crate) fn setup(&self, game: DynGame<'_>) -> Result<Option<Setup>, Error> {
        match &self.setup {
            Some(setup) => Ok(Some(setup.clone())),
            // A program's generator takes the first four bytes for its seed.
            None => {
                let mut bytes = Dice::new(self.seed.into(), 0).bytes::<2048>();
                bytes[..4].copy_from_slice(&self.seed.to_le_bytes());
                game.draw_setup(&mut Unstructured::new(&bytes), Start::Opening)
            }
        }
    }

    pub(crate) fn policy(&self, game: DynGame<'_>, weights: Weights) -> CasePolicy {
        let leader = game.program(game.leader());
        let prefer = self.prefer.iter().filter_map(|play| leader?.as_sent(play)).collect();
        CasePolicy { seed: self.seed, most: self.most, prefer, weights }
    }
}

impl Executor<'_> {
    /// Plays the rollouts in turn, up to the first that fails.
    pub(crate) fn roll_out(
        &mut self,
        mut batch: Batch<'_>,
        dictionary: &mut Dictionary,
    ) -> Result<Vec<Trace>, Error> {
        let (mut traces, mut chooser) = (Vec::new(), Chooser::new(self.game, batch.weights, dictionary));
        // After a request that was lost, or a doubt in vain, the rest are played one by one.
        let (mut may_summarize, mut lost) = (true, None);
        while !batch.rollouts.is_empty() && batch.room > 0 && !self.halt.is_due() {
            let Summarized { passed, doubt, loss } =
                if may_summarize { summarize(self, batch)? } else { Summarized::default() };
            lost = lost.or(loss);
            may_summarize &= !passed.is_empty() || doubt.is_some();
            let is_in_full = doubt.is_some() || !may_summarize;
            batch.rollouts = &batch.rollouts[passed.len()..];
            batch.room = batch.room.saturating_sub(passed.iter().map(|it| it.steps.len()).sum());
            traces.extend(passed);
            let Some(rollout) = batch.rollouts.split_off(..usize::from(is_in_full)).and_then(<[_]>::first)
            else {
                continue;
            };
            let Some(setup) = rollout.setup(self.game)? else { break };
            let mut trace = self.roll_in_full(&setup, rollout, batch, &mut chooser);
            if let Some(doubt) = doubt.filter(|_| trace.outcome.is_ok()) {
                may_summarize = false;
                trace.outcome =
                    doubt.settle(self, Batch { rollouts: std::slice::from_ref(rollout), ..batch });
            }
            batch.room = batch.room.saturating_sub(trace.steps.len());
            let has_failed = trace.found()?.is_some();
            traces.push(trace);
            if has_failed {
                return Ok(traces);
            }
        }
        if let Some((loss, last)) = lost.zip(traces.iter_mut().rfind(|it| it.outcome.is_ok()))
            && !self.halt.is_due()
        {
            last.outcome = loss.settle(self.game);
        }
        Ok(traces)
    }

    fn roll_in_full<'r>(
        &mut self,
        setup: &Setup,
        rollout: &'r Rollout,
        batch: Batch<'_>,
        chooser: &mut Chooser<'r>,
    ) -> Trace {
        let game = self.game;
        let takes_a_policy = game.programs.is_some_and(Programs::leader_takes_a_policy);
        let policy = takes_a_policy.then(|| rollout.policy(game, batch.weights.clone()));
        let mut run = |passed| {
            let mut source =
                ByWeights { is_a_search: batch.is_a_search, ..ByWeights::new(game, rollout, chooser) };
            let options = Options { lean: true, policy: policy.as_ref(), passed, ..Options::default() };
            self.run(setup, &mut source, options, &mut |_, _| Ok(()))
        };
        // A simplified model has to follow every play.
        let passed =
            if game.programs.is_some() || game.has_a_simplified_model() { 0 } else { rollout.passed() };
        let mut trace = run(passed);
        if passed > 0 && trace.outcome.is_err() && trace.steps.len() <= passed {
            trace = run(0);
        }
        trace.marks.retain(|mark| mark.step >= rollout.passed());
        trace
    }
}

/// The plays of one rollout.
pub(crate) struct ByWeights<'s, 'c> {
    game: DynGame<'s>,
    rollout: &'c Rollout,
    chooser: &'s mut Chooser<'c>,
    is_a_search: bool,
    chosen: usize,
}

impl<'s, 'c> ByWeights<'s, 'c> {
    pub(crate) fn new(game: DynGame<'s>, rollout: &'c Rollout, chooser: &'s mut Chooser<'c>) -> Self {
        chooser.begin(rollout.seed, &rollout.prefer);
        Self { game, rollout, chooser, is_a_search: false, chosen: 0 }
    }

    fn near_miss(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        let is_due = self.is_a_search
            && self.game.programs.is_none()
            && so_far.last().is_some_and(|last| !last.illegal)
            && self.chooser.dice.below(PLAYS_TO_A_NEAR_MISS_OF_A_ROLLOUT) == 0;
        if !is_due || lead.model.is_none() && !lead.can_be_probed() {
            return Ok(None);
        }
        Ok(near_miss(self.game, lead, so_far, &mut Unstructured::new(&self.chooser.dice.bytes::<256>()))?.0)
    }
}

impl Source for ByWeights<'_, '_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        if let Some(step) = self.rollout.steps.get(so_far.len()) {
            if self.rollout.have_passed && lead.is_checked() {
                listed_as_before(lead, step)?;
            }
            return Fixed(&self.rollout.steps).next(lead, so_far);
        } else if self.chosen == self.rollout.most || lead.plays().is_empty() {
            return Ok(None);
        } else if let near_miss @ Some(_) = self.near_miss(lead, so_far)? {
            return Ok(near_miss);
        }
        self.chosen += 1;
        if let Some(play) = lead.chosen.get(self.chosen - 1) {
            return Ok(Some((play.clone(), Claim::Legal)));
        }
        let own = lead.ask(|leader| {
            self.is_a_search.then(|| own_choice(leader, lead.plays(), &mut self.chooser.dice))?
        })?;
        Ok(Some((self.chooser.choose(lead.plays(), own), Claim::Legal)))
    }

    fn beginning(&self) -> &[Step] {
        &self.rollout.steps
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::failure::Kind;
    use crate::game::Testable;
    use crate::specimen::{Flaw, case};

    fn roll(flaw: Flaw, weights: Value, rollouts: &[Rollout], room: usize) -> Vec<Trace> {
        let batch =
            Batch { weights: &serde_json::from_value(weights).unwrap(), rollouts, room, is_a_search: false };
        Executor::new(flaw.game().as_dyn()).roll_out(batch, &mut Dictionary::default()).unwrap()
    }

    fn from(coins: u32, plays: &[&str], most: usize) -> Rollout {
        let case = case(coins, plays).erased();
        Rollout { setup: Some(case.setup), steps: case.steps, most, ..Rollout::default() }
    }

    fn plays(trace: &Trace) -> Vec<String> {
        trace.steps.iter().map(|step| step.play.to_string()).collect()
    }

    fn never_quits() -> Value {
        json!({"verbs": {"quit": {"weight": 0}}})
    }

    fn many(most: usize) -> Vec<Rollout> {
        (0..50).map(|seed| Rollout { seed, most, ..Rollout::default() }).collect()
    }

    #[test]
    fn a_batch_follows_its_weights_until_its_room_is_used() {
        let traces = roll(Flaw::None, never_quits(), &many(20), 90);
        assert_eq!(traces.iter().map(|it| it.steps.len()).collect::<Vec<_>>(), [20; 5]);
        assert!(traces.iter().flat_map(plays).all(|play| play != "quit"));
        assert!(roll(Flaw::None, json!({}), &many(20), 90).iter().flat_map(plays).any(|play| play == "quit"));
    }

    #[test]
    fn a_batch_ends_at_its_first_failure() {
        let traces = roll(Flaw::Overcharges, never_quits(), &many(20), usize::MAX);
        let (last, before) = traces.split_last().unwrap();
        assert_eq!(last.failure().map(|it| it.kind), Some(Kind::ViewsDiffer));
        assert!(before.iter().all(|it| it.outcome.is_ok()));
    }

    #[test]
    fn preferred_plays_are_made_in_turn_as_far_as_they_are_legal() {
        let prefer = case(0, &["spend", "earn", "earn", "spend", "quit"]).erased().steps;
        let rollout = Rollout { prefer: prefer.into_iter().map(|it| it.play).collect(), ..from(0, &[], 9) };
        assert_eq!(plays(&roll(Flaw::None, json!({}), &[rollout], 9)[0]), ["earn", "earn", "spend", "quit"]);
    }

    #[test]
    fn only_steps_that_have_passed_go_unchecked() {
        let fails = |have_passed| {
            let rollout = Rollout { have_passed, ..from(3, &["earn", "earn"], 0) };
            roll(Flaw::HidesAPlay, json!({}), &[rollout], 9)[0].outcome.is_err()
        };
        assert_eq!([false, true].map(fails), [true, false]);
    }
}
