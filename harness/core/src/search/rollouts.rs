//! One turn of a round of rollouts: plan a batch, play it, and learn what its plays and goals show.

use super::corpus::Entry;
use super::feedback::{Feature, Observer, Scouted, goal_features};
use super::knowledge::Knowledge;
use super::plan::{Beginning, Plan};
use super::player::{Notes, Phrasebook, Usage};
use crate::error::Error;
use crate::executor::{Batch, Executor, Fixed, Rollout, Trace};
use crate::game::Mark;
use crate::policy::{Dictionary, Parts, Swarm};
use crate::random::Dice;
use crate::triage::Clue;

/// Enough that the request costs little beside them, and few enough that a run tries many swarms.
pub(super) const PLAYS_OF_A_BATCH: usize = 1_000;
pub(super) const MOST_ROLLOUTS_OF_A_BATCH: usize = 64;
/// The share of the batches with no theme whose swarm likes every word differently.
const SPREAD_SWARM: f64 = 0.85;
/// A goal that is worth less is common, and no place to go back to.
const WORTH_OF_A_RARE_GOAL: f64 = 0.01;
/// In cost, roughly. Coverage has a budget in observed plays.
const PLAYS_TO_AN_OBSERVED_ONE: u64 = 16;

/// What one batch adds to the knowledge.
#[derive(Default)]
pub(super) struct BatchLesson {
    entry: Option<usize>,
    /// Whether it started from an invented position.
    pub(super) is_invented: bool,
    /// Once for each rollout that met it.
    goals: Vec<Feature>,
    entries: Vec<Entry>,
    usage: Usage,
    phrasebook: Phrasebook,
    /// Of the games from their opening: the plays, and whether it ended.
    lengths: Vec<(usize, bool)>,
    scouted: Scouted,
    plays: u64,
}

impl Knowledge {
    /// With no trace if the generator gives no setup.
    pub(super) fn roll_a_batch(
        &self,
        executor: &mut Executor<'_>,
        dictionary: &mut Dictionary,
        mut dice: Dice,
        ordinal: u64,
    ) -> Result<(Vec<Trace>, BatchLesson), Error> {
        let Some(plan) = self.plan(executor, &mut dice, ordinal)? else { return Ok(Default::default()) };
        let is_spread = plan.loved.is_empty() && dice.chance(SPREAD_SWARM);
        let swarm = if is_spread { Swarm::spread(&mut dice) } else { plan.swarm(&mut dice) };
        let (weights, rollouts) = (self.weights(&plan, &swarm, &mut dice), self.rollouts(&plan, &mut dice));
        let batch =
            Batch { weights: &weights, rollouts: &rollouts, room: PLAYS_OF_A_BATCH, is_a_search: true };
        let (traces, scouted_at, scouted) =
            self.branches.scout_a_batch(executor, ordinal, |it| it.roll_out(batch, dictionary))?;
        let mut lesson =
            BatchLesson { entry: plan.entry, is_invented: plan.case.invented, scouted, ..Default::default() };
        for (at, trace) in traces.iter().enumerate() {
            let branches = lesson.scouted.marks.iter().filter(|(_, is_rare)| *is_rare && scouted_at == at);
            let marks: Vec<_> = branches.map(|(mark, _)| *mark).chain(trace.marks.iter().copied()).collect();
            self.study_its_goals(&plan, trace, &marks, &mut lesson);
            let mut last = None;
            for step in trace.legal_steps().skip(plan.case.steps.len()) {
                let play = last.insert(dictionary.parts(executor.game, &step.play));
                if play.phrases().any(|phrase| lesson.usage.played.of(phrase) == 0.0) {
                    lesson.phrasebook.add(play);
                }
                lesson.usage.count_its_words(play);
            }
            let has_ended = trace.goes_on == Some(false);
            last.filter(|_| has_ended || trace.failure().is_some())
                .inspect(|last| lesson.usage.count_as_last(last));
            lesson
                .lengths
                .extend((plan.beginning == Beginning::Opening).then_some((trace.steps.len(), has_ended)));
            lesson.plays += trace.steps.len() as u64;
        }
        Ok((traces, lesson))
    }

    /// More than enough to fill a batch. Each gets an opening of its own, if any will do.
    fn rollouts(&self, plan: &Plan, dice: &mut Dice) -> Vec<Rollout> {
        let count = PLAYS_OF_A_BATCH / plan.most_steps.min(self.lengths.mean()).max(1) + 1;
        let takes_any = plan.beginning == Beginning::Opening && !plan.names_the_theme;
        let rollout = |at| Rollout {
            setup: (at == 0 || !takes_any).then(|| plan.case.setup.clone()),
            steps: plan.case.steps.clone(),
            have_passed: plan.beginning == Beginning::Replayed,
            seed: dice.number() as u32,
            most: plan.most_steps.saturating_sub(plan.case.steps.len()),
            prefer: Vec::new(),
        };
        (0..count.min(MOST_ROLLOUTS_OF_A_BATCH)).map(rollout).collect()
    }

    fn study_its_goals(&self, plan: &Plan, trace: &Trace, marks: &[Mark], lesson: &mut BatchLesson) {
        let mut features = goal_features(trace, marks);
        lesson.goals.extend(features.iter().map(|(_, goal)| *goal));
        features.retain(|(_, goal)| self.novelty.worth(goal) >= WORTH_OF_A_RARE_GOAL);
        if trace.outcome.is_ok() && !features.is_empty() {
            lesson.entries.extend(self.entries_of(
                trace,
                plan,
                &mut Notes { features, ..Notes::default() },
                0,
            ));
        }
    }

    pub(super) fn learn_of_a_batch(&mut self, lesson: BatchLesson) {
        lesson.goals.iter().for_each(|goal| _ = self.novelty.learn(goal));
        lesson.lengths.into_iter().for_each(|(plays, has_ended)| self.lengths.learn(plays, has_ended));
        self.novelty.targets.extend(&lesson.scouted.on_target);
        self.branches.learn(lesson.scouted, lesson.plays / PLAYS_TO_AN_OBSERVED_ONE);
        self.usage.absorb(lesson.usage);
        self.phrasebook.absorb(&lesson.phrasebook);
        lesson.entry.into_iter().for_each(|entry| self.corpus.count_visit(entry));
        self.corpus.extend(lesson.entries);
    }
}

/// What the failing play of a rollout changes in the model's view. It helps to tell faults apart.
pub(super) fn changes_at_a_failure(executor: &mut Executor<'_>, trace: &Trace) -> Vec<(usize, Clue)> {
    let is_of_use = trace.failure().is_some_and(|it| !it.hangs) && !trace.alone;
    let Some(last) = trace.steps.last().filter(|last| is_of_use && !last.illegal) else { return Vec::new() };
    let (mut observer, play) =
        (Observer::default(), Parts::new(last.play.to_string(), executor.game.describe(&last.play)));
    executor.lead(&trace.setup, &mut Fixed(&trace.steps), &mut |pair, so_far| {
        if so_far.len() + 1 >= trace.steps.len() {
            observer.look(&pair.leader().view_json()?, None, &[&play]);
        }
        Ok(())
    });
    observer.changes.iter().map(|&change| (trace.legal_steps().count(), Clue::Change(change))).collect()
}
