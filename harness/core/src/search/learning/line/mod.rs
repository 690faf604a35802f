//! Plays one case of the learning search, and notes what it shows.

mod nearly_legal;

use std::sync::Arc;

use arbitrary::Unstructured;
use rustc_hash::FxHashSet;

use super::made_up::Phrasebook;
use super::sight::{Feature, Sight};
use super::usage::Usage;
use super::{Knowledge, Plan};
use crate::failure::{Stop, to_json};
use crate::game::{Game, Step, weight};
use crate::lockstep::{Claim, Fixed, Lead, Next, Source};
use crate::player::{Dictionary, Offer, Parts, Player, Temper};
use crate::random::{Dice, hash};
use crate::triage::Clue;

const KEEPS_TO_THE_SCRIPT: f64 = 0.9;
const OFFERS_KEPT: usize = 6;
const TOO_SHORT_FOR_A_TEMPER: usize = 12;
/// In all the positions that one case keeps. A value takes some 60 bytes.
const MOST_VALUES_OF_POSITIONS: usize = 200_000;
const EVEN_TEMPERED: f64 = 0.1;

pub(super) struct Line<'l, G: Game> {
    game: &'l G,
    knowledge: &'l Knowledge<G>,
    plan: &'l Plan<G>,
    dictionary: &'l mut Dictionary,
    dice: Dice,
    player: Player,
    /// The step at which the temper is drawn anew.
    change_of_temper: usize,
    chooses_for_itself: Option<bool>,
    sight: Sight,
    offers: Vec<Offer>,
    /// How many legal plays had been made at the last look.
    looked_at: Option<usize>,
    has_ended: bool,
    looks_to_a_position: usize,
    seen: FxHashSet<u64>,
    pub(super) notes: Notes<G>,
}

/// What a case showed. Places in it are counted in legal plays.
pub(super) struct Notes<G: Game> {
    /// Each where it first showed.
    pub(super) features: Vec<(usize, Feature)>,
    /// Those where there is a choice. Of large ones, only some.
    pub(super) positions: Vec<(usize, G::Setup)>,
    /// The latest one, if it is not among those.
    pub(super) last_position: Option<(usize, G::Setup)>,
    /// How many values the largest of them has.
    pub(super) heaviest: usize,
    /// A few of the legal plays of each decision.
    pub(super) offered: Vec<(usize, Arc<Parts>)>,
    pub(super) last_view: Option<serde_json::Value>,
    pub(super) clues: Vec<(usize, Clue)>,
    pub(super) usage: Usage,
    pub(super) phrasebook: Phrasebook,
    /// The last step, if it was chosen among several.
    pub(super) chosen: Option<Arc<Parts>>,
}

impl<'l, G: Game> Line<'l, G> {
    pub(super) fn new(
        game: &'l G,
        knowledge: &'l Knowledge<G>,
        plan: &'l Plan<G>,
        dictionary: &'l mut Dictionary,
        dice: Dice,
    ) -> Self {
        Self {
            game,
            knowledge,
            plan,
            dictionary,
            dice,
            player: Player { temper: Temper::even(), made: Vec::new() },
            change_of_temper: 0,
            chooses_for_itself: None,
            sight: Sight::default(),
            offers: Vec::new(),
            looked_at: None,
            has_ended: false,
            seen: FxHashSet::default(),
            looks_to_a_position: 1,
            notes: Notes {
                features: Vec::new(),
                positions: Vec::new(),
                last_position: None,
                heaviest: 0,
                offered: Vec::new(),
                last_view: None,
                clues: Vec::new(),
                usage: Usage::default(),
                phrasebook: Phrasebook::default(),
                chosen: None,
            },
        }
    }

    fn look(&mut self, lead: &Lead<'_, G>) -> Result<(), Stop> {
        let (made, notes) = (self.player.made.len(), &mut self.notes);
        let (view, position) = lead.ask(|leader| {
            let position = leader.position().map(|position| (to_json(&position), position));
            (to_json(&leader.view()), position)
        })?;
        let recent: Vec<_> = self.player.made.iter().rev().take(3).map(|play| &**play).collect();
        self.sight.look(&view, position.as_ref().map(|(json, _)| json), &recent);
        notes.clues.extend(self.sight.changes.iter().map(|&change| (made, Clue::Change(change))));
        self.offers = self.dictionary.offers(self.game, lead.plays, &self.sight.numbers, &mut self.dice);
        self.sight.note_offers(&self.offers, forms(&self.offers), recent.first().copied());
        notes
            .features
            .extend(self.sight.features.iter().filter(|it| self.seen.insert(it.id)).map(|it| (made, *it)));
        if let Some((json, position)) = position {
            notes.heaviest = notes.heaviest.max(weight(&json).0);
            // Where there is no choice, an edit seldom makes one.
            let is_of_use = lead.plays.len() > 1 || made == 0 && !lead.plays.is_empty();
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
        notes.last_view = Some(view).filter(|_| lead.plays.is_empty() && self.knowledge.invents);
        self.looked_at = Some(made);
        Ok(())
    }

    fn note_made(&mut self, play: Arc<Parts>) {
        let clues = [Clue::of_words(&play.description)].into_iter().chain(Clue::of_move(&play.description));
        self.notes.clues.extend(clues.map(|clue| (self.player.made.len() + 1, clue)));
        self.player.made.push(play);
    }

    fn legal(&mut self, lead: &Lead<'_, G>, step: usize) -> Result<Option<G::Play>, Stop> {
        let chooses_for_itself = self.chooses_for_itself.map_or_else(|| lead.chooses_for_itself(), Ok)?;
        self.chooses_for_itself = Some(chooses_for_itself);
        if chooses_for_itself || lead.ask(|leader| leader.weights(lead.plays))?.is_some() {
            // The default goes by the weights.
            let bytes = self.dice.bytes::<256>();
            return Ok(lead.ask(|leader| leader.choose(lead.plays, &mut Unstructured::new(&bytes)))?.ok());
        }
        if let Some(play) = self.plan.script.get(self.player.made.len())
            && self.dice.chance(KEEPS_TO_THE_SCRIPT)
            && lead.lists(play)?
        {
            return Ok(Some(play.clone()));
        }
        if step >= self.change_of_temper {
            self.player.temper = match &self.plan.loved[..] {
                [] if self.dice.chance(EVEN_TEMPERED) => Temper::even(),
                [] if self.plan.most_steps <= TOO_SHORT_FOR_A_TEMPER && self.dice.chance(0.7) => {
                    Temper::even()
                }
                [] => Temper::draw(&mut self.dice),
                loved => Temper::loving(loved.to_vec(), &mut self.dice),
            };
            let stretch = self.dice.among([12, 40, 150, usize::MAX, usize::MAX]);
            self.change_of_temper = step.saturating_add(stretch);
        }
        let (Knowledge { usage, .. }, after) = (self.knowledge, self.player.made.last().map(|play| &**play));
        let length = self.knowledge.lengths.usual();
        let worth = |play: &Parts| usage.worth(&self.notes.usage, play, after, length);
        Ok(Some(lead.plays[self.offers[self.player.choose(&self.offers, &worth, &mut self.dice)].at].clone()))
    }
}

impl<G: Game> Source<G> for Line<'_, G> {
    fn next(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        let beginning = &self.plan.case.steps;
        if let Some(step) = so_far.last().filter(|step| !step.illegal) {
            let play = self.dictionary.parts(self.game, &step.play);
            if so_far.len() > beginning.len() {
                self.notes.usage.count(&play, self.player.made.last().map(|play| &**play));
            }
            self.note_made(play);
        }
        if so_far.len() < beginning.len() {
            return Fixed(beginning).next(lead, so_far);
        } else if self.looked_at != Some(self.player.made.len()) {
            self.look(lead)?;
        }
        if self.has_ended || self.player.made.len() >= self.plan.most_steps && !lead.plays.is_empty() {
            return Ok(None);
        }
        // A finished game gets one more play, which it must refuse.
        self.has_ended = lead.plays.is_empty();
        if let near_miss @ Some(_) = self.nearly_legal(lead, so_far)? {
            self.notes.chosen.take_if(|_| !self.has_ended);
            return Ok(near_miss);
        } else if self.has_ended {
            return Ok(None);
        }
        let play = self.legal(lead, so_far.len())?;
        let chosen = play.as_ref().filter(|_| lead.plays.len() > 1);
        self.notes.chosen = chosen.map(|play| self.dictionary.parts(self.game, play));
        Ok(play.map(|play| (play, Claim::Legal)))
    }

    fn failed(&mut self, lead: &Lead<'_, G>, play: &G::Play) {
        let play = self.dictionary.parts(self.game, play);
        self.note_made(play.clone());
        // An engine alone would show the fault itself, which is the same whatever its cause.
        if let Some(Ok(view)) = lead.is_a_model.then(|| lead.ask(|model| to_json(&model.view()))) {
            self.sight.look(&view, None, &[&play]);
            let made = self.player.made.len();
            self.notes.clues.extend(self.sight.changes.iter().map(|&change| (made, Clue::Change(change))));
        }
    }

    fn foreseen(&self) -> &[Step<G::Play>] {
        // Where the model runs ahead, the engine is sent the whole case anyway.
        if self.game.hosting().plans_ahead { &[] } else { &self.plan.case.steps }
    }
}

/// Stands for the set of forms on offer.
fn forms(offers: &[Offer]) -> u64 {
    let mut forms: Vec<_> = offers.iter().map(|offer| offer.parts.form).collect();
    forms.sort_unstable();
    forms.dedup();
    hash(forms)
}
