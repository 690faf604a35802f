//! What a search has learnt, and how each case adds to it.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::Value;

use super::corpus::{Corpus, Entry, Route};
use super::feedback::{Branches, Feature, Novelty, Scouted, goal_features, new_goal_pairs};
use super::invent::{Moment, Moments, Shapes};
use super::memory::{Candidate, Memory};
use super::pace::Pace;
use super::plan::{BEGINNINGS, Beginning, Lengths, Plan, STEPS_AFTER_A_RETURN, what_the_generator_does};
use super::player::{Notes, Phrasebook, Tried, Usage};
use super::unchanged::Unchanged;
use super::{Config, Report};
use crate::error::Error;
use crate::executor::{Executor, Fixed, Trace};
use crate::game::{DynGame, Setup, Start, Who};
use crate::random::Dice;

const ENTRIES_OF_A_CASE: usize = 6;
const POSITIONS_TO_LEARN_FROM: usize = 4;
/// How far before an entry a case may start.
const LEAD_UP: usize = 6;
/// In values, of which each entry or moment holds several positions.
const LIGHT_POSITION: usize = 500;
const MOST_VALUES_KEPT: usize = 256_000;
const LEAST_ROOM: usize = 4;

/// A run of so many cases has had its chance to invent a position.
const CASES_TO_INVENT: u64 = 100;

/// Before this many cases every goal is new, and none is known to be rare.
const WARM_UP: u64 = 480;

pub(super) struct Knowledge {
    pub(super) start: Option<Start>,
    pub(super) max_plays: usize,
    pub(super) draws_positions: bool,
    /// Those that the caller gave to start from.
    pub(super) given: Vec<Setup>,
    /// Whether the game's own generator chooses the starts and the plays.
    pub(super) is_guided: bool,
    /// Whether the game has no model, or gave none for a first setup.
    pub(super) is_alone: bool,
    pub(super) has_positions: bool,
    pub(super) invents: bool,
    /// In the next round.
    pub(super) may_invent: bool,
    cases: u64,
    /// The cases and plays of each beginning.
    pub(super) spent: [(f64, f64); BEGINNINGS.len()],
    pub(super) lengths: Lengths,
    pub(super) usage: Usage,
    pub(super) phrasebook: Phrasebook,
    pub(super) tried: Tried,
    pub(super) unchanged: Unchanged,
    /// How many values the largest position has.
    heaviest: usize,
    pub(super) novelty: Novelty,
    pub(super) branches: Branches,
    pub(super) corpus: Corpus,
    pub(super) moments: Moments,
    pub(super) shapes: Shapes,
    pub(super) pace: Pace,
    pub(super) memory: Memory,
}

/// What one case adds to the knowledge.
pub(super) struct Lesson {
    pub(super) plan: Plan,
    pub(super) notes: Notes,
    pub(super) scouted: Scouted,
    pub(super) plays: usize,
    /// Whether its views were read.
    pub(super) is_observed: bool,
    /// Its position was invented, and is no position of the game.
    pub(super) is_dropped: bool,
    has_ended: bool,
    /// In its follow-ups too.
    pub(super) has_failed: bool,
    entries: Vec<Entry>,
    /// For the memory.
    candidates: Vec<Candidate>,
    moments: Vec<(Feature, Arc<Moment>)>,
    /// Some that real play reached.
    positions: Vec<Value>,
}

impl Lesson {
    pub(super) fn new(plan: Plan) -> Self {
        let (notes, scouted, plays, entries, candidates, moments, positions) = Default::default();
        Self {
            plan,
            notes,
            scouted,
            plays,
            is_observed: false,
            is_dropped: false,
            has_ended: false,
            has_failed: false,
            entries,
            candidates,
            moments,
            positions,
        }
    }
}

impl Knowledge {
    pub(super) fn new(config: &Config<'_>, executor: &mut Executor<'_>) -> Result<Self, Error> {
        let (draws_positions, is_guided) = what_the_generator_does(executor)?;
        let is_alone = is_alone(executor)?;
        let (spent, lengths, usage, phrasebook, novelty, shapes) = Default::default();
        Ok(Self {
            start: config.start,
            max_plays: config.longest_case(),
            draws_positions,
            is_guided,
            is_alone,
            has_positions: false,
            invents: config.game.offers.invent,
            may_invent: true,
            cases: 0,
            spent,
            lengths,
            usage,
            phrasebook,
            tried: Tried::default(),
            unchanged: Unchanged::default(),
            heaviest: 0,
            novelty,
            branches: Branches::towards(config.targets.clone()),
            given: config.positions.clone(),
            corpus: Corpus::new(),
            moments: Moments::new(),
            shapes,
            pace: Pace::new(config, is_guided, is_alone),
            memory: Memory::open(config, executor)?,
        })
    }

    /// Rounds start small, so that early cases teach later ones, and grow, so that threads seldom wait.
    pub(super) fn next_round(&self, jobs: u64) -> u64 {
        // Where the clock decides, the result depends on the jobs anyway.
        let least = if self.pace.is_timed() { jobs } else { 4 };
        match self.pace.rolls_out {
            _ if self.is_guided => (self.cases + 32).min(2048),
            true => (self.pace.rollouts() / 64).min(32).max(2 * least),
            false if self.pace.is_the_first_look() => 1,
            false => (self.cases / 16).min(256).max(least).min(self.room() as u64),
        }
    }

    /// Says how many cases the round has, of `most`, once the memory has had its say.
    pub(super) fn begin_round(&mut self, first: u64, most: u64) -> u64 {
        let plays = |(cases, plays): &(f64, f64)| cases + plays;
        let spent = (plays(&self.spent[Beginning::Remembered as usize]), self.spent.iter().map(plays).sum());
        if self.pace.rolls_out { most } else { self.memory.begin_round(first, most, spent) }
    }

    /// Works out, on the case's own thread, what is worth keeping of it.
    pub(super) fn study(
        &self,
        executor: &mut Executor<'_>,
        trace: &Trace,
        lesson: &mut Lesson,
        dice: &mut Dice,
    ) {
        let Lesson { plan, notes, scouted, .. } = lesson;
        let (has_failed, is_invented) = (trace.outcome.is_err(), plan.case.invented);
        lesson.has_ended = trace.goes_on == Some(false);
        if let Some(play) = notes.chosen.take().filter(|_| lesson.has_ended || has_failed) {
            if has_failed {
                notes.usage.count(&play, None);
            }
            notes.usage.count_as_last(&play);
        }
        // A search that counts features can tell the way to a branch from its far end, so it gets the common ones too.
        let mut marks = Cow::from(&trace.marks);
        if !scouted.marks.is_empty() {
            marks.to_mut().extend(
                scouted
                    .marks
                    .iter()
                    .filter(|(_, is_rare)| *is_rare || lesson.is_observed)
                    .map(|(mark, _)| *mark),
            );
            marks.to_mut().sort_by_key(|mark| mark.step);
        }
        if !lesson.is_observed {
            notes.features = new_goal_pairs(trace, &marks, &self.novelty);
            if let Some(&(last, _)) = notes.features.last().filter(|_| self.cases >= WARM_UP && !has_failed) {
                if self.is_guided && self.start != Some(Start::Opening) && last > STEPS_AFTER_A_RETURN {
                    let steps: Vec<_> = trace.legal_steps().take(last - 1).cloned().collect();
                    notes.positions = executor.positions(&trace.setup, &steps, (STEPS_AFTER_A_RETURN, 1));
                }
                lesson.candidates = self.candidates_of(trace, plan, notes);
                lesson.entries = self.entries_of(trace, plan, notes, 0);
            }
            return;
        }
        notes.features.extend(goal_features(trace, &marks));
        // How things stand in an invented position is new without end, and only by the edits.
        notes.features.retain(|(_, feature)| feature.is_an_event || !is_invented);
        let positions = (0..POSITIONS_TO_LEARN_FROM)
            .filter_map(|_| dice.any(&notes.positions).filter(|_| self.invents && !is_invented));
        lesson.positions = positions.map(|(_, position)| position.json()).collect();
        if self.invents && !has_failed {
            lesson.moments = self.moments.of_a_case(&trace.steps, notes, is_invented, &self.novelty, dice);
        }
        lesson.candidates = self.candidates_of(trace, plan, notes);
        // Going back to just before a failure would only meet it again.
        lesson.entries = self.entries_of(trace, plan, notes, if has_failed { 2 * LEAD_UP } else { 0 });
        (notes.last_view, notes.last_position) = (None, None);
    }

    fn candidates_of(&self, trace: &Trace, plan: &Plan, notes: &Notes) -> Vec<Candidate> {
        if self.memory.is_added_to() {
            Candidate::of_a_case(trace, plan, notes, &self.novelty)
        } else {
            Vec::new()
        }
    }

    /// The places of the case's rarest features, but for those in its last plays that are `left_out`.
    pub(super) fn entries_of(
        &self,
        trace: &Trace,
        plan: &Plan,
        notes: &mut Notes,
        left_out: usize,
    ) -> Vec<Entry> {
        let steps: Vec<_> = trace.legal_steps().cloned().collect();
        let is_of_use = |at: usize| at > plan.case.steps.len() && at + left_out <= steps.len();
        let features = notes.features.iter().filter(|(at, _)| is_of_use(*at));
        let mut rarest: Vec<_> =
            features.map(|&(at, feature)| (self.novelty.worth(&feature), at, feature)).collect();
        // Of a row of records, the last.
        rarest.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        let mut chosen = Vec::<(usize, Feature)>::new();
        for (_, at, feature) in rarest {
            if chosen.len() == ENTRIES_OF_A_CASE {
                break;
            } else if chosen.iter().all(|(other, its)| *other != at && its.family != feature.family) {
                chosen.push((at, feature));
            }
        }
        let mut positions = std::mem::take(&mut notes.positions);
        let ends: Vec<_> = positions.iter().skip(1).map(|(at, _)| *at).chain([usize::MAX]).collect();
        let mut ends = ends.into_iter();
        positions.retain(|(from, _)| {
            let end = ends.next().unwrap_or_default();
            chosen.iter().any(|(at, _)| from <= at && at.saturating_sub(LEAD_UP) < end)
        });
        let (is_an_opening, is_invented) = (plan.is_an_opening, plan.case.invented);
        let route =
            Arc::new(Route { setup: trace.setup.clone(), steps, positions, is_an_opening, is_invented });
        chosen
            .into_iter()
            .map(|(steps, feature)| Entry { route: route.clone(), steps, feature, visits: 0 })
            .collect()
    }

    /// `report` has counted the case already.
    pub(super) fn learn(&mut self, lesson: Lesson, report: &mut Report) {
        let Lesson {
            plan,
            notes,
            scouted,
            plays,
            is_observed,
            is_dropped,
            has_ended,
            has_failed,
            entries,
            candidates,
            moments,
            positions,
        } = lesson;
        self.cases += 1;
        self.novelty.targets.extend(&scouted.on_target);
        self.branches.learn(scouted, plays as u64);
        self.heaviest = self.heaviest.max(notes.heaviest);
        let (cases, spent) = &mut self.spent[plan.beginning as usize];
        (*cases, *spent) = (*cases + 1.0, *spent + plays as f64);
        if plan.beginning == Beginning::Opening {
            self.lengths.learn(plays, has_ended);
        } else if plan.beginning == Beginning::Invented {
            *if is_dropped { &mut report.dropped } else { &mut report.invented } += 1;
        }
        if plan.beginning == Beginning::Invented && !is_dropped {
            self.shapes.learn_invented(&plan.case.setup.json());
        }
        report.dropped += plan.declined;
        self.shapes.judge(&plan.edits, is_dropped);
        positions.iter().for_each(|position| self.shapes.learn(position));
        self.usage.absorb(notes.usage);
        self.unchanged.absorb(notes.unchanged);
        notes.audit.into_iter().for_each(|audit| self.tried.absorb(audit));
        self.phrasebook.absorb(&notes.phrasebook);
        if notes.features.iter().filter(|(_, feature)| self.novelty.learn(feature)).count() > 0
            && is_observed
            && !self.is_guided
            && !plan.case.invented
        {
            report.last_novelty = Some(report.plays);
        }
        self.has_positions |= entries.iter().any(|entry| !entry.route.positions.is_empty());
        plan.entry.into_iter().for_each(|entry| self.corpus.count_visit(entry));
        self.corpus.extend(entries);
        plan.moment.into_iter().for_each(|moment| self.moments.count_visit(moment));
        let room = self.room();
        plan.line.into_iter().for_each(|line| self.memory.count_a_replay(line, has_failed));
        self.memory.consider(candidates, &self.novelty, room);
        moments.into_iter().for_each(|(feature, moment)| self.moments.keep(feature, moment, room));
    }

    /// The most entries, moments or lessons to hold, where positions are so large that memory would run out.
    fn room(&self) -> usize {
        if self.heaviest > LIGHT_POSITION {
            (MOST_VALUES_KEPT / self.heaviest).max(LEAST_ROOM)
        } else {
            usize::MAX
        }
    }

    pub(super) fn end_round(&mut self, game: DynGame<'_>, may_invent: bool) {
        self.memory.end_round(game, &self.novelty);
        self.may_invent = may_invent;
        if !may_invent {
            self.corpus.forget_the_invented();
        }
        self.corpus.end_round(&self.novelty, self.room());
        if !self.pace.rolls_out {
            self.moments.end_round(&self.novelty);
        }
    }

    pub(super) fn finish(self, game: DynGame<'_>, report: &mut Report) {
        self.memory.finish(game, &self.novelty, report);
        // Of a guided search, only the remembered cases are observed.
        if !self.is_guided {
            (report.unplayed, report.never_changed) = (self.usage.unplayed(), self.unchanged.paths());
        }
        if self.invents
            && self.start != Some(Start::Opening)
            && report.invented == 0
            && report.findings.is_empty()
        {
            let (why, is_its_own_doing) = match self.has_positions {
                _ if report.cases < CASES_TO_INVENT => ("the run was too short; run more cases", false),
                true if report.dropped == 0 => (
                    "no edit changed a position; check that `position` holds the state, or leave out \
                     `invent`",
                    true,
                ),
                true => (
                    "none was accepted; check why the edited positions are declined, or leave out `invent`",
                    true,
                ),
                false => (
                    "the leader gave no `position`; give it in the model, or in the engine if there is \
                     no whole model",
                    true,
                ),
            };
            report.tell(!is_its_own_doing, format!("no invented position was played: {why}"));
        }
    }
}

fn is_alone(executor: &mut Executor<'_>) -> Result<bool, Error> {
    let game = executor.game;
    if !game.has_a_model || game.program(Who::Model).is_some() {
        return Ok(!game.has_a_model);
    }
    let setup = game.roll_setup(&mut Dice::new(0, 0), Start::Opening)?;
    Ok(setup.is_some_and(|setup| executor.lead(&setup, &mut Fixed(&[]), &mut |_, _| Ok(())).alone))
}
