//! One turn of a round of rollouts: plan a batch, play it, and find what is rare in it.
//!
//! Only the plays, the goals and the last view of a rollout are known, so those are its features. They have counts of
//! their own, since rollouts outnumber the observed cases.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::corpus::{Entry, Route, RouteKind, rarest};
use super::feedback::{Feature, Observer, Scouted, goal_features};
use super::knob;
use super::knowledge::Knowledge;
use super::plan::{Beginning, Plan};
use super::player::{Phrasebook, Usage};
use crate::error::Error;
use crate::executor::{Batch, Executor, Fixed, Rollout, Trace};
use crate::game::Mark;
use crate::policy::{Dictionary, Parts, Swarm, Word};
use crate::random::{Dice, hash};
use crate::triage::Clue;

/// Enough that the request costs little beside them, and few enough that a run tries many swarms.
pub(super) const PLAYS_OF_A_BATCH: usize = 600;
const MOST_ROLLOUTS_OF_A_BATCH: usize = 64;
/// Two plays this near may have met.
const NEAR: usize = 3;

/// What one batch adds to the knowledge.
#[derive(Default)]
pub(super) struct BatchLesson {
    entry: Option<usize>,
    /// Once for each rollout that showed it.
    features: Vec<Feature>,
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
        let Some(plan) = self.plan(executor, &mut dice)? else { return Ok(Default::default()) };
        let swarm = plan.swarm(&mut dice);
        let (weights, rollouts) = (self.weights(&plan, &swarm, &mut dice), self.rollouts(&plan, &mut dice));
        let batch = Batch { weights: &weights, rollouts: &rollouts, room: knob("PB", PLAYS_OF_A_BATCH as f64) as usize };
        let (traces, scouted) = self.branches.scout_a_batch(executor, ordinal, |it| it.roll_out(batch, dictionary))?;
        let (scouted_at, scouted) = scouted.unzip();
        let mut lesson = BatchLesson { entry: plan.entry, scouted: scouted.unwrap_or_default(), ..Default::default() };
        for (at, trace) in traces.iter().enumerate() {
            let branches = lesson.scouted.marks.iter().filter(|(_, is_rare)| *is_rare && scouted_at == Some(at));
            let marks: Vec<_> = branches.map(|(mark, _)| *mark).chain(trace.marks.iter().copied()).collect();
            let plays = trace.legal_steps().map(|step| dictionary.parts(executor.game, &step.play));
            self.study_a_rollout((&plan, &swarm), trace, &Vec::from_iter(plays), &marks, &mut lesson);
        }
        Ok((traces, lesson))
    }

    /// More than enough to fill a batch. Those of an opening each get their own, unless it was chosen for its names.
    fn rollouts(&self, plan: &Plan, dice: &mut Dice) -> Vec<Rollout> {
        let count = knob("PB", PLAYS_OF_A_BATCH as f64) as usize / plan.most_steps.min(self.lengths.mean()).max(1) + 1;
        let rollout = |at| Rollout {
            setup: (at == 0 || !plan.may_take_any_opening()).then(|| plan.case.setup.clone()),
            steps: plan.case.steps.clone(),
            have_passed: plan.beginning == Beginning::Replayed,
            seed: dice.number() as u32,
            most: plan.most_steps.saturating_sub(plan.case.steps.len()),
            prefer: Vec::new(),
        };
        (0..count.min(MOST_ROLLOUTS_OF_A_BATCH)).map(rollout).collect()
    }

    fn study_a_rollout(
        &self,
        (plan, swarm): (&Plan, &Swarm),
        trace: &Trace,
        plays: &[Arc<Parts>],
        marks: &[Mark],
        lesson: &mut BatchLesson,
    ) {
        let (first, has_ended) = (plan.case.steps.len().min(plays.len()), trace.goes_on == Some(false));
        lesson.plays += plays.len() as u64;
        lesson.lengths.extend((plan.beginning == Beginning::Opening).then_some((plays.len(), has_ended)));
        for play in &plays[first..] {
            if lesson.usage.played.of(play.phrase()) == 0.0 {
                lesson.phrasebook.add(play);
            }
            lesson.usage.count_its_words(play);
        }
        if let Some(last) = plays[first..].last().filter(|_| has_ended || trace.failure().is_some()) {
            lesson.usage.count_as_last(last);
        }
        if trace.outcome.is_err() {
            return;
        }
        let mut features = features_of_plays(plays, first);
        features.extend(goal_features(trace, marks));
        if let Some(view) = trace.last_view.as_ref().filter(|_| knob("LV", 1.0) > 0.0) {
            let (mut observer, mut seen) = (Observer::default(), FxHashSet::default());
            observer.look(view, None, &[]);
            features.extend(observer.features.iter().filter(|it| seen.insert(it.id)).map(|it| (plays.len(), *it)));
        }
        let floor = self.corpus.floor(RouteKind::Rollout);
        let chosen = rarest(features.iter().copied().filter(|(at, _)| *at > first), &self.rollout_novelty, floor);
        if !chosen.is_empty() {
            let (setup, steps) = (trace.setup.clone(), trace.legal_steps().cloned().collect());
            let route = Route { setup, steps, positions: Vec::new(), kind: RouteKind::Rollout, swarm: Some(swarm.clone()) };
            lesson.entries.extend(route.entries(chosen));
        }
        lesson.features.extend(features.into_iter().map(|(_, feature)| feature));
    }

    pub(super) fn learn_of_a_batch(&mut self, lesson: BatchLesson) {
        lesson.features.iter().for_each(|feature| _ = self.rollout_novelty.learn(feature));
        lesson.lengths.into_iter().for_each(|(plays, has_ended)| self.lengths.learn(plays, has_ended));
        self.rollout_novelty.targets.extend(&lesson.scouted.on_target);
        self.branches.learn(lesson.scouted, lesson.plays);
        self.usage.absorb(lesson.usage);
        self.phrasebook.absorb(&lesson.phrasebook);
        lesson.entry.into_iter().for_each(|entry| self.corpus.count_visit(entry));
        self.corpus.extend(lesson.entries);
    }
}

/// Each where it first showed, from the play at `first` on: how often a play has been made, and which came just before it.
fn features_of_plays(plays: &[Arc<Parts>], first: usize) -> Vec<(usize, Feature)> {
    let (mut features, mut counts, mut seen) = (Vec::new(), FxHashMap::<Word, u32>::default(), FxHashSet::default());
    let near = knob("NEAR", NEAR as f64) as usize;
    for (at, play) in plays.iter().enumerate() {
        let count = counts.entry(play.phrase()).or_default();
        *count += 1;
        if at < first {
            continue;
        }
        if count.is_power_of_two() || *count == 3 {
            let family = play.phrase();
            features.push((at + 1, Feature { id: hash((family, *count)), family, number: *count as f32, is_an_event: true }));
        }
        for earlier in &plays[at.saturating_sub(near)..at] {
            let (id, family) = (earlier.phrase().rotate_left(1) ^ play.phrase(), earlier.verb.rotate_left(1) ^ play.verb);
            if seen.insert(id) {
                features.push((at + 1, Feature { id, family: !family, number: f32::NAN, is_an_event: true }));
            }
        }
    }
    features
}

/// What the failing play of a rollout changes in the model's view. It helps to tell faults apart.
pub(super) fn changes_at_a_failure(executor: &mut Executor<'_>, trace: &Trace) -> Vec<(usize, Clue)> {
    let is_of_use = trace.failure().is_some_and(|it| !it.hangs) && !trace.alone;
    let Some(last) = trace.steps.last().filter(|last| is_of_use && !last.illegal) else { return Vec::new() };
    let (mut observer, play) = (Observer::default(), Parts::new(last.play.to_string(), executor.game.describe(&last.play)));
    executor.lead(&trace.setup, &mut Fixed(&trace.steps), &mut |pair, so_far| {
        if so_far.len() + 1 >= trace.steps.len() {
            observer.look(&pair.leader().view_json()?, None, &[&play]);
        }
        Ok(())
    });
    observer.changes.iter().map(|&change| (trace.legal_steps().count(), Clue::Change(change))).collect()
}
