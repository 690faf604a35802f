//! The search for a game that does not guide it. All that it knows, it learns from views and legal plays.
//!
//! A case is given a [`plan`] and played as a [`line`], against the [`Knowledge`] of the earlier rounds. Its
//! [`Lesson`] is added to that when the round is over.

mod invent;
mod lengths;
mod line;
mod made_up;
mod moments;
mod novelty;
mod plan;
mod shapes;
mod sight;
mod spots;
mod usage;

use std::sync::Arc;

use serde_json::Value;

use self::lengths::Lengths;
use self::line::{Line, Notes};
use self::made_up::Phrasebook;
use self::moments::{Moment, Moments};
use self::novelty::Novelty;
use self::plan::{BEGINNINGS, Beginning, Plan};
use self::shapes::{Shapes, TOP};
use self::sight::Feature;
use self::spots::{Spot, Spots, Way};
use self::usage::Usage;
use super::branches::Scout;
use super::playouts::Schedule;
use super::worker::{Played, Provenance, Tried, Worker};
use super::{Check, Report};
use crate::failure::{Kind, Stop};
use crate::game::{Case, Game, Start, Step};
use crate::json;
use crate::lockstep::{Depth, Fixed, Runner};
use crate::random::{Dice, hash};

const SPOTS_OF_A_CASE: usize = 6;
const POSITIONS_TO_LEARN_FROM: usize = 4;
/// How far before a spot a case may start.
const LEAD_UP: usize = 6;
/// In values, of which each spot or moment holds several positions.
const LIGHT_POSITION: usize = 500;
const MOST_VALUES_KEPT: usize = 256_000;
const LEAST_ROOM: usize = 4;
/// The shrinker tries so many of a failing case's last positions before it replays the case, if that is long.
const LATE_STARTS: usize = 3;
const LONG_CASE: usize = 32;
/// A run of so many cases has had its chance to invent a position.
const CASES_TO_INVENT: u64 = 100;

pub(super) struct Knowledge<G: Game> {
    start: Option<Start>,
    max_plays: usize,
    playouts: Option<Schedule>,
    draws_positions: bool,
    has_positions: bool,
    invents: bool,
    /// In the next round.
    may_invent: bool,
    /// The cases and plays of each beginning.
    spent: [(f64, f64); BEGINNINGS.len()],
    lengths: Lengths,
    usage: Usage,
    phrasebook: Phrasebook,
    /// How many values the largest position has.
    heaviest: usize,
    novelty: Novelty,
    spots: Spots<G>,
    moments: Moments<G>,
    shapes: Shapes,
}

/// What one case adds to the knowledge.
pub(super) struct Lesson<G: Game> {
    plan: Plan<G>,
    notes: Notes<G>,
    plays: usize,
    has_ended: bool,
    /// Its position was invented, and is no position of the game.
    is_dropped: bool,
    spots: Vec<Spot<G>>,
    moments: Vec<(Feature, Arc<Moment<G>>)>,
    /// Some that real play reached.
    positions: Vec<Value>,
    playout_plays: u64,
}

impl<G: Game> Knowledge<G> {
    pub(super) fn new(check: &Check<'_, G>, draws_positions: bool) -> Self {
        let (spent, lengths, usage, phrasebook, heaviest, novelty, shapes) = Default::default();
        let (start, max_plays, spots) = (check.start, check.longest_case(), Spots::new());
        let (has_positions, invents) = (false, check.game.invent());
        Self {
            start,
            max_plays,
            playouts: Schedule::of(check),
            draws_positions,
            has_positions,
            invents,
            may_invent: true,
            spent,
            lengths,
            usage,
            phrasebook,
            heaviest,
            novelty,
            spots,
            moments: Moments::new(),
            shapes,
        }
    }

    /// Runs one case.
    pub(super) fn play(
        &self,
        worker: &mut Worker<'_, G>,
        mut dice: Dice,
        ordinal: u64,
    ) -> Tried<G, Lesson<G>> {
        let Worker { runner, dictionary, scout, playouts, .. } = worker;
        let halt = runner.halt;
        let in_doubt =
            self.playouts.map(|it| playouts.until_in_doubt(runner, it, ordinal)).transpose()?.flatten();
        let plan =
            in_doubt.map_or_else(|| self.plan(runner, &mut dice), |case| Ok(Some(Plan::of_a_playout(case))));
        let Some(plan) = plan? else { return Ok(None) };
        let mut line = Line::new(runner.game, self, &plan, dictionary, Dice::new(dice.number(), 0));
        let mut result = scout.run(runner, &plan.case.setup, &mut line, ordinal);
        let mut notes = line.notes;
        runner.halt = halt;
        let playout_plays = playouts.after_a_case(runner, &mut result)?;
        let mut provenance = plan.provenance;
        let fails_at_once = result.as_ref().err().filter(|_| runner.steps.is_empty());
        let is_dropped = plan.case.invented
            && fails_at_once.is_some_and(|stop| is_nonsense(runner, &plan.case.setup, stop));
        if is_dropped {
            (result, provenance) = (Ok(()), Provenance::Spoilt);
        } else if plan.beginning == Beginning::Saved
            && runner.steps.is_empty()
            && let Err(Stop::Failed(failure)) = &mut result
        {
            **failure = failure.clone().noting("the leader gave this `position` itself, in an earlier game");
        }
        let late_starts = if result.is_err() { late_starts(&runner.steps, &notes) } else { Vec::new() };
        let has_ended = runner.goes_on == Some(false);
        if let Some(play) = notes.chosen.take().filter(|_| has_ended || result.is_err()) {
            if result.is_err() {
                notes.usage.count(&play, None);
            }
            notes.usage.count_as_last(&play);
        }
        note_goals(runner, scout, &mut notes);
        // How things stand in an invented position is new without end, and only by the edits.
        notes.features.retain(|(_, feature)| feature.is_an_event || !plan.case.invented);
        let learns_shapes = self.invents && !plan.case.invented;
        let positions =
            (0..POSITIONS_TO_LEARN_FROM).filter_map(|_| dice.any(&notes.positions).filter(|_| learns_shapes));
        let positions = positions.filter_map(|(_, position)| json::to_value(position).ok()).collect();
        let moments = match self.invents && result.is_ok() {
            true => {
                self.moments.of_a_case(&runner.steps, &notes, plan.case.invented, &self.novelty, &mut dice)
            }
            false => Vec::new(),
        };
        // Going back to just before a failure would only meet it again.
        let spots = self.spots_of(runner, &plan, &mut notes, if result.is_err() { 2 * LEAD_UP } else { 0 });
        let clues = std::mem::take(&mut notes.clues);
        let played = Played {
            setup: plan.case.setup.clone(),
            provenance,
            is_invented: plan.case.invented,
            clues,
            late_starts,
            result,
        };
        (notes.last_view, notes.last_position) = (None, None);
        let plays = runner.steps.len();
        Ok(Some((
            played,
            Lesson { plan, notes, plays, has_ended, is_dropped, spots, moments, positions, playout_plays },
        )))
    }

    /// The places of the case's rarest features, but for those in its last plays that are `left_out`.
    fn spots_of(
        &self,
        runner: &Runner<'_, G>,
        plan: &Plan<G>,
        notes: &mut Notes<G>,
        left_out: usize,
    ) -> Vec<Spot<G>> {
        let steps: Vec<_> = runner.steps.iter().filter(|step| !step.illegal).cloned().collect();
        let is_of_use = |at: usize| at > plan.case.steps.len() && at + left_out <= steps.len();
        let features = notes.features.iter().filter(|(at, _)| is_of_use(*at));
        let mut rarest: Vec<_> =
            features.map(|&(at, feature)| (self.novelty.worth(&feature), at, feature)).collect();
        // Of a row of records, the last.
        rarest.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        let mut chosen = Vec::<(usize, Feature)>::new();
        for (_, at, feature) in rarest {
            if chosen.len() == SPOTS_OF_A_CASE {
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
        let way = Arc::new(Way {
            setup: plan.case.setup.clone(),
            steps,
            positions,
            is_invented: plan.case.invented,
        });
        chosen
            .into_iter()
            .map(|(steps, feature)| Spot { way: way.clone(), steps, feature, visits: 0 })
            .collect()
    }

    /// `report` has counted the case already.
    pub(super) fn learn(&mut self, lesson: Lesson<G>, report: &mut Report<G>) {
        let Lesson { plan, notes, plays, has_ended, is_dropped, spots, moments, positions, playout_plays } =
            lesson;
        report.playout_plays += playout_plays;
        self.heaviest = self.heaviest.max(notes.heaviest);
        let (cases, spent) = &mut self.spent[plan.beginning as usize];
        (*cases, *spent) = (*cases + 1.0, *spent + plays as f64);
        if plan.beginning == Beginning::Opening {
            self.lengths.learn(plays, has_ended);
        } else if plan.beginning == Beginning::Invented {
            *if is_dropped { &mut report.dropped } else { &mut report.invented } += 1;
        }
        if plan.beginning == Beginning::Invented && !is_dropped {
            self.shapes.learn_caps(&json::to_value(&plan.case.setup).unwrap_or_default(), TOP);
        }
        report.dropped += plan.declined;
        self.shapes.judge(&plan.edits, is_dropped);
        positions.iter().for_each(|position| self.shapes.learn(position));
        self.usage.absorb(notes.usage);
        self.phrasebook.absorb(&notes.phrasebook);
        if notes.features.iter().filter(|(_, feature)| self.novelty.learn(feature)).count() > 0
            && !plan.case.invented
        {
            report.last_novelty = Some(report.plays);
        }
        self.has_positions |= spots.iter().any(|spot| !spot.way.positions.is_empty());
        plan.spot.into_iter().for_each(|spot| self.spots.count_visit(spot));
        self.spots.extend(spots);
        plan.moment.into_iter().for_each(|moment| self.moments.count_visit(moment));
        let room = self.room();
        moments.into_iter().for_each(|(feature, moment)| self.moments.keep(feature, moment, room));
    }

    /// The most spots, moments or lessons to hold, where positions are so large that memory would run out.
    pub(super) fn room(&self) -> usize {
        if self.heaviest > LIGHT_POSITION {
            (MOST_VALUES_KEPT / self.heaviest).max(LEAST_ROOM)
        } else {
            usize::MAX
        }
    }

    pub(super) fn end_round(&mut self, may_invent: bool) {
        self.may_invent = may_invent;
        if !may_invent {
            self.spots.forget_the_invented();
        }
        self.spots.end_round(&self.novelty, self.room());
        self.moments.end_round(&self.novelty);
    }

    pub(super) fn finish(self, report: &mut Report<G>) {
        report.unplayed = self.usage.unplayed();
        if self.invents
            && self.start != Some(Start::Opening)
            && report.invented == 0
            && report.findings.is_empty()
        {
            let (why, is_its_own_doing) = match self.has_positions {
                _ if report.cases < CASES_TO_INVENT => ("the run was too short", false),
                true if report.dropped == 0 => ("no edit changed a position", true),
                true => ("none was accepted", true),
                false => ("the leader gave no `position`", true),
            };
            let list = if is_its_own_doing { &mut report.untested } else { &mut report.warnings };
            list.push(format!("no invented position was played: {why}"));
        }
    }
}

/// A goal is a feature that the game has named. A branch of its code counts as one.
fn note_goals<G: Game>(runner: &Runner<'_, G>, scout: &Scout, notes: &mut Notes<G>) {
    let refused: Vec<_> = (0..runner.steps.len()).filter(|&at| runner.steps[at].illegal).collect();
    let legal_by = |step: usize| runner.steps.len().min(step + 1) - refused.partition_point(|&at| at <= step);
    let mut marks: Vec<_> =
        runner.reached.marks.iter().chain(scout.marks()).map(|mark| (mark.goal, mark.step)).collect();
    marks.sort_unstable();
    marks.dedup_by_key(|(goal, _)| *goal);
    let feature = |goal| Feature { id: hash(goal), family: goal, number: f32::NAN, is_an_event: true };
    notes.features.extend(marks.into_iter().map(|(goal, step)| (legal_by(step), feature(goal))));
}

/// Whether what stopped an invented position before any play shows only that the edit made nonsense of it. What the
/// sides make of a position that they accept is a failure like any other.
fn is_nonsense<G: Game>(runner: &Runner<'_, G>, setup: &G::Setup, stop: &Stop) -> bool {
    let Stop::Failed(failure) = stop else { return matches!(stop, Stop::Unsupported(_)) };
    let model_takes_it =
        || runner.aside().drive(setup, &mut Fixed(&[]), Depth::Plan, &mut |_, _| Ok(())).is_ok();
    match failure.kind {
        Kind::Invariant | Kind::Stuck | Kind::PlaysAfterEnd | Kind::Endless | Kind::RefusedLegal => true,
        Kind::Crash | Kind::Hang => runner.alone || !model_takes_it(),
        _ => false,
    }
}

/// The failing `steps` from each of their last positions, the latest first.
fn late_starts<G: Game>(steps: &[Step<G::Play>], notes: &Notes<G>) -> Vec<Case<G>> {
    let Some((last, before)) = steps.split_last().filter(|_| steps.len() > LONG_CASE) else {
        return Vec::new();
    };
    let before: Vec<_> = before.iter().filter(|step| !step.illegal).collect();
    let positions = notes.positions.iter().chain(&notes.last_position).rev();
    let from = |(at, position): &(usize, G::Setup)| {
        Some(Case::new(position.clone(), before.get(*at..)?.iter().copied().chain([last]).cloned().collect()))
    };
    positions.filter_map(from).take(LATE_STARTS).collect()
}
