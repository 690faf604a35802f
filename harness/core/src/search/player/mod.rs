//! Plays one case by what the search has learnt, and notes what it shows.

mod audit;
mod made_up;
mod mentions;
mod nearly_legal;
mod usage;

use std::sync::Arc;

use arbitrary::Unstructured;
use rustc_hash::FxHashSet;

pub(crate) use self::audit::{Audit, Tried};
pub(crate) use self::made_up::Phrasebook;
use self::mentions::Mentions;
pub(crate) use self::nearly_legal::NearMisses;
pub(crate) use self::usage::{Counts, Usage};
use super::feedback::{Feature, Observer};
use super::knowledge::Knowledge;
use super::plan::{Beginning, Manner, Plan};
use super::unchanged::Unchanged;
use crate::case::Step;
use crate::checks::listed_as_before;
use crate::executor::{Claim, Fixed, Next, Pair, Rollout, Side, Source, is_ruled_out};
use crate::failure::Stop;
use crate::game::{DynGame, Play, Setup, weight};
use crate::policy::{CasePolicy, Dictionary, Offer, Parts, Policy, Swarm};
use crate::random::{Dice, hash};
use crate::triage::Clue;

const KEEPS_TO_THE_SCRIPT: f64 = 0.9;
const OFFERS_KEPT: usize = 6;
/// In all the positions that one case keeps. A value takes some 60 bytes.
const MOST_VALUES_OF_POSITIONS: usize = 200_000;

pub(crate) struct Player<'l> {
    game: DynGame<'l>,
    knowledge: &'l Knowledge,
    plan: &'l Plan,
    dictionary: &'l mut Dictionary,
    dice: Dice,
    policy: Policy,
    /// The step at which the swarm is drawn anew.
    change_of_swarm: usize,
    chooses_for_itself: Option<bool>,
    observer: Observer,
    offers: Vec<Offer>,
    /// How many legal plays had been made at the last look.
    looked_at: Option<usize>,
    /// At the last look.
    view: Option<serde_json::Value>,
    has_ended: bool,
    looks_to_a_position: usize,
    seen: FxHashSet<u64>,
    pub(crate) notes: Notes,
    pub(crate) near_misses: NearMisses,
}

/// What a case showed. Places in it are counted in legal plays.
#[derive(Default)]
pub(crate) struct Notes {
    /// Each where it first showed.
    pub(crate) features: Vec<(usize, Feature)>,
    /// Those where there is a choice. Of large ones, only some.
    pub(crate) positions: Vec<(usize, Setup)>,
    /// The latest one, if it is not among those.
    pub(crate) last_position: Option<(usize, Setup)>,
    /// How many values the largest of them has.
    pub(crate) heaviest: usize,
    /// A few of the legal plays of each decision.
    pub(crate) offered: Vec<(usize, Arc<Parts>)>,
    pub(crate) last_view: Option<serde_json::Value>,
    /// What each play changed.
    pub(crate) changes: Vec<(usize, Clue)>,
    pub(crate) unchanged: Unchanged,
    /// `None` unless the case holds the list of plays to the validator.
    pub(crate) audit: Option<Audit>,
    pub(crate) usage: Usage,
    pub(crate) phrasebook: Phrasebook,
    /// The last step, if it was chosen among several.
    pub(crate) chosen: Option<Arc<Parts>>,
}

impl<'l> Player<'l> {
    pub(crate) fn new(
        game: DynGame<'l>,
        knowledge: &'l Knowledge,
        plan: &'l Plan,
        dictionary: &'l mut Dictionary,
        dice: Dice,
    ) -> Self {
        Self {
            game,
            knowledge,
            plan,
            dictionary,
            dice,
            policy: Policy { swarm: Swarm::even(), made: Vec::new() },
            change_of_swarm: 0,
            chooses_for_itself: None,
            observer: Observer::default(),
            offers: Vec::new(),
            looked_at: None,
            view: None,
            has_ended: false,
            seen: FxHashSet::default(),
            looks_to_a_position: 1,
            notes: Notes::default(),
            near_misses: NearMisses::AtOnce,
        }
    }

    /// Has the case hold the list of plays to the validator.
    pub(crate) fn audit(&mut self) {
        self.notes.audit = Some(Audit::default());
        self.observer.facts = Some(Vec::new());
    }

    fn look(&mut self, lead: &Pair<'_>) -> Result<(), Stop> {
        let (made, notes) = (self.policy.made.len(), &mut self.notes);
        let (view, position) = lead.ask(|leader| {
            let position = leader.position().map(|position| (position.json(), position));
            (leader.view().json().into_owned(), position)
        })?;
        let recent: Vec<_> = self.policy.made.iter().rev().take(3).map(|play| &**play).collect();
        self.observer.look(&view, position.as_ref().map(|(json, _)| json), &recent);
        notes.changes.extend(self.observer.changes.iter().map(|&change| (made, Clue::Change(change))));
        self.offers = self.dictionary.offers(self.game, lead.plays(), &self.observer.numbers, &mut self.dice);
        self.observer.note_offers(&self.offers, forms(&self.offers), recent.first().copied());
        notes
            .features
            .extend(self.observer.features.iter().filter(|it| self.seen.insert(it.id)).map(|it| (made, *it)));
        if let Some((json, position)) = position {
            notes.heaviest = notes.heaviest.max(weight(&json).0);
            // Where there is no choice, an edit seldom makes one.
            let is_of_use = lead.plays().len() > 1 || made == 0 && !lead.plays().is_empty();
            let is_due = notes.positions.last().is_none_or(|(at, _)| made >= at + self.looks_to_a_position);
            notes.last_position = Some((made, position));
            notes.positions.extend(notes.last_position.take_if(|_| is_of_use && is_due));
            if notes.positions.len() > 2 && notes.positions.len() * notes.heaviest > MOST_VALUES_OF_POSITIONS
            {
                notes.positions = std::mem::take(&mut notes.positions).into_iter().step_by(2).collect();
                self.looks_to_a_position *= 2;
            }
        }
        notes.phrasebook.add_seat(self.offers.first().and_then(|offer| offer.parts.description.seat));
        notes.usage.count_a_decision(&self.offers);
        for Offer { parts, .. } in &self.offers {
            for phrase in parts.phrases() {
                notes.usage.offered.entry(phrase).or_insert_with(|| {
                    notes.phrasebook.add(parts);
                    parts.clone()
                });
            }
        }
        let share = OFFERS_KEPT as f64 / self.offers.len() as f64;
        notes.offered.extend(
            self.offers.iter().filter(|_| self.dice.chance(share)).map(|it| (made, it.parts.clone())),
        );
        notes.last_view = (lead.plays().is_empty() && self.knowledge.invents).then(|| view.clone());
        if let Some((audit, facts)) = notes.audit.as_mut().zip(self.observer.facts.as_ref()) {
            let seat = self.offers.first().and_then(|offer| offer.parts.description.seat);
            audit.look(facts, Mentions::within(&view, seat), &mut self.dice);
        }
        self.view.iter().for_each(|before| notes.unchanged.note(&self.knowledge.unchanged, before, &view));
        self.view = Some(view);
        self.looked_at = Some(made);
        Ok(())
    }

    /// How a program that leads is to choose the plays. It cannot be told more once the case has begun.
    pub(crate) fn policy(&mut self) -> CasePolicy {
        let Plan { script, most_steps, case, .. } = self.plan;
        let weights = self.knowledge.weights(self.plan, &self.plan.swarm(&mut self.dice), &mut self.dice);
        let (seed, most) = (self.dice.number() as u32, most_steps.saturating_sub(case.steps.len()));
        Rollout { seed, most, prefer: script.clone(), ..Rollout::default() }.policy(self.game, weights)
    }

    fn legal(&mut self, lead: &Pair<'_>, step: usize) -> Result<Play, Stop> {
        if let Some(play) = lead.chosen.get(self.policy.made.len() - self.plan.case.steps.len()) {
            return Ok(play.clone());
        }
        if let Some(play) = self.plan.script.get(self.policy.made.len())
            && (self.plan.line.is_some() || self.dice.chance(KEEPS_TO_THE_SCRIPT))
            && lead.lists(play)?
            && !lead.ask(|leader| is_ruled_out(leader, lead.plays(), play))?
        {
            return Ok(play.clone());
        }
        let chooses_for_itself = self.chooses_for_itself.map_or_else(|| lead.chooses_for_itself(), Ok)?;
        self.chooses_for_itself = Some(chooses_for_itself);
        if chooses_for_itself || lead.ask(|leader| leader.weights(lead.plays()))?.is_some() {
            let bytes = self.dice.bytes::<256>();
            return lead.choose(&mut Unstructured::new(&bytes));
        }
        if self.plan.manner == Manner::Uniform {
            return Ok(lead.plays().get(self.dice.below(lead.plays().len())));
        }
        let (Knowledge { usage, tried, .. }, length) = (self.knowledge, self.knowledge.lengths.usual());
        if let Some(audit) = self.notes.audit.as_ref().filter(|_| self.plan.manner == Manner::Audit) {
            let weight = |play: &Parts| usage.keeps_a_game_going(play, length);
            return Ok(lead
                .plays()
                .get(self.offers[audit.listed(tried, &self.offers, &weight, &mut self.dice)].at));
        }
        if step >= self.change_of_swarm {
            self.policy.swarm = self.plan.swarm(&mut self.dice);
            let stretch = self.dice.among([12, 40, 150, usize::MAX, usize::MAX]);
            self.change_of_swarm = step.saturating_add(stretch);
        }
        let after = self.policy.made.last().map(|play| &**play);
        let worth = |play: &Parts| usage.worth(&self.notes.usage, play, after, length);
        Ok(lead.plays().get(self.offers[self.policy.choose(&self.offers, &worth, &mut self.dice)].at))
    }
}

impl Source for Player<'_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        let beginning = &self.plan.case.steps;
        if let Some(step) = so_far.last().filter(|step| !step.illegal) {
            let play = self.dictionary.parts(self.game, &step.play);
            if so_far.len() > beginning.len() {
                self.notes.usage.count(&play, self.policy.made.last().map(|play| &**play));
            }
            self.policy.made.push(play);
        }
        if so_far.len() < beginning.len() {
            // A position may have lost what the game had.
            if self.plan.beginning == Beginning::Replayed {
                listed_as_before(lead, &beginning[so_far.len()])?;
            }
            return Fixed(beginning).next(lead, so_far);
        } else if self.looked_at != Some(self.policy.made.len()) {
            self.look(lead)?;
        }
        if self.has_ended || self.policy.made.len() >= self.plan.most_steps && !lead.plays().is_empty() {
            return Ok(None);
        }
        // A finished game gets one more play, which it must refuse.
        self.has_ended = lead.plays().is_empty();
        while let Some((play, claim)) = self.nearly_legal(lead, so_far)? {
            let NearMisses::Later(later) = &mut self.near_misses else {
                self.notes.chosen.take_if(|_| !self.has_ended);
                return Ok(Some((play, claim)));
            };
            later.push((so_far.len(), play, claim));
            if self.has_ended {
                break;
            }
        }
        if self.has_ended {
            return Ok(None);
        }
        let play = self.legal(lead, so_far.len())?;
        let parts = self.dictionary.parts(self.game, &play);
        self.notes.audit.iter_mut().for_each(|audit| audit.count(&parts, true));
        self.notes.chosen = (lead.plays().len() > 1).then_some(parts);
        Ok(Some((play, Claim::Legal)))
    }

    fn failed(&mut self, lead: &Pair<'_>, play: &Play) {
        let play = self.dictionary.parts(self.game, play);
        self.policy.made.push(play.clone());
        // An engine alone would show the fault itself, which is the same whatever its cause.
        if let Some(Ok(view)) = lead.model.as_ref().map(Side::view_json) {
            self.observer.look(&view, None, &[&play]);
            let made = self.policy.made.len();
            self.notes
                .changes
                .extend(self.observer.changes.iter().map(|&change| (made, Clue::Change(change))));
        }
    }

    fn beginning(&self) -> &[Step] {
        &self.plan.case.steps
    }
}

/// Stands for the set of forms on offer.
fn forms(offers: &[Offer]) -> u64 {
    let mut forms: Vec<_> = offers.iter().map(|offer| offer.parts.form).collect();
    forms.sort_unstable();
    forms.dedup();
    hash(forms)
}
