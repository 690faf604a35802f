//! When a line tries a play that should be refused, and which.

use std::sync::Arc;

use arbitrary::Unstructured;

use super::{Line, forms};
use crate::failure::guard;
use crate::game::{Game, Listing, Step};
use crate::lockstep::{Claim, Lead, Next, near_miss};
use crate::player::{Parts, Word};
use crate::random::hash;
use crate::search::learning::made_up::MadeUp;

/// The share of steps that are nearly legal plays, at a kind of decision that is new and at one that is well tried.
const NEAR_MISSES: (f64, f64) = (0.5, 0.05);
const NEAR_MISSES_WHEN_INVENTED: f64 = 0.12;
/// How often a play that is no longer legal is tried: among the made-up ones, and at the start of an invented case.
const LAPSED_OF_LATE: f64 = 0.35;
const LAPSED_BY_AN_EDIT: f64 = 0.7;
const TRIES_TO_KNOW_A_DECISION: f64 = 40.0;
const MADE_UP_AT_ONCE: usize = 3;
/// Most changes give a play that is legal too.
const TRIES_TO_MAKE_UP: usize = 16;
const RECENT_OFFERS: usize = 30;

impl<G: Game> Line<'_, G> {
    pub(super) fn nearly_legal(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        let decision = hash((forms(&self.offers), self.player.made.last().map(|play| play.verb)));
        let odds =
            NEAR_MISSES.1.max(NEAR_MISSES.0 / (1.0 + self.tries(decision) / TRIES_TO_KNOW_A_DECISION).sqrt());
        let odds = if self.plan.case.invented { odds.max(NEAR_MISSES_WHEN_INVENTED) } else { odds };
        // So a case has at most twice as many steps as legal plays, and one more.
        let is_too_often = so_far.len() > 2 * self.player.made.len();
        let is_in_vain = !lead.is_a_model && !lead.ask(|engine| engine.refuses_illegal())?;
        if is_too_often || is_in_vain {
            return Ok(None);
        } else if so_far.is_empty() && self.dice.chance(LAPSED_BY_AN_EDIT) {
            let mut lapsed: Vec<_> =
                self.plan.once_legal.iter().filter_map(|it| MadeUp::lapsed(it, &self.offers)).collect();
            self.dice.shuffle(&mut lapsed);
            if let lapsed @ Some(_) = self.least_tried(lead, decision, lapsed)? {
                return Ok(lapsed);
            }
        }
        if !self.has_ended && !self.dice.chance(odds) {
            return Ok(None);
        }
        self.notes.usage.played.add(decision, 1);
        let (bytes, mut listed) = (self.dice.bytes::<256>(), Vec::new());
        let given = near_miss(lead, so_far, &mut Unstructured::new(&bytes), &mut listed)?;
        let takes_the_given = given.is_some() && self.dice.chance(if listed.is_empty() { 0.2 } else { 0.6 });
        Ok(if takes_the_given { given } else { self.made_up(lead, decision)?.or(given) })
    }

    /// In the earlier rounds and in this case.
    fn tries(&self, word: Word) -> f64 {
        self.knowledge.usage.played.of(word) + self.notes.usage.played.of(word)
    }

    /// Of a few, the kind that was least tried at such a decision.
    fn made_up(&mut self, lead: &Lead<'_, G>, decision: u64) -> Next<G> {
        let recent = &self.notes.offered[self.notes.offered.len().saturating_sub(RECENT_OFFERS)..];
        let candidates: Vec<_> = if self.dice.chance(LAPSED_OF_LATE) {
            let alike = |play: &&(usize, Arc<Parts>)| {
                self.offers.iter().any(|it| it.parts.verb == play.1.verb)
                    && self.offers.iter().all(|it| it.parts.text != play.1.text)
            };
            let recent: Vec<_> = recent.iter().filter(alike).collect();
            (0..MADE_UP_AT_ONCE)
                .filter_map(|_| MadeUp::lapsed(&self.dice.any(&recent)?.1, &self.offers))
                .collect()
        } else {
            Vec::new()
        };
        if let lapsed @ Some(_) = self.least_tried(lead, decision, candidates)? {
            return Ok(lapsed);
        }
        let make_up = |_| {
            // The words of this very game are likelier to name something that is there.
            let book =
                if self.dice.chance(0.6) { &self.notes.phrasebook } else { &self.knowledge.phrasebook };
            book.make_up(&self.offers, &self.knowledge.phrasebook, &mut self.dice)
        };
        let is_unlisted = |it: &MadeUp| self.offers.iter().all(|offer| offer.parts.text != it.text);
        let candidates =
            (0..TRIES_TO_MAKE_UP).filter_map(make_up).filter(is_unlisted).take(MADE_UP_AT_ONCE).collect();
        self.least_tried(lead, decision, candidates)
    }

    /// Of those that can be tried as illegal plays.
    fn least_tried(&mut self, lead: &Lead<'_, G>, decision: u64, all: Vec<MadeUp>) -> Next<G> {
        let claim = match lead.listing {
            Listing::All => Claim::Illegal,
            _ if lead.can_judge() => Claim::Probe,
            _ => return Ok(None),
        };
        let mut candidates = Vec::new();
        for made_up in all {
            // A game may describe only the plays that it knows, and a report must be able to.
            let read = || {
                self.game
                    .read_play(&self.plan.case.setup, &made_up.text)
                    .inspect(|it| _ = self.game.describe(it))
            };
            if let Ok(Ok(play)) = guard("game", read)
                && !lead.may_list(&play)?
            {
                candidates.push((hash((decision, made_up.kind)), play));
            }
        }
        Ok(candidates.into_iter().min_by_key(|(word, ..)| self.tries(*word) as u64).map(|(word, play)| {
            self.notes.usage.played.add(word, 1);
            (play, claim)
        }))
    }
}
