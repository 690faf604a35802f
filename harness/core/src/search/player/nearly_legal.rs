//! When a case tries a play that should be refused, and which.

use arbitrary::Unstructured;

use super::made_up::MadeUp;
use super::{Player, forms};
use crate::case::Step;
use crate::checks::listed_as_before;
use crate::executor::{Claim, Next, Pair, Source, near_miss};
use crate::failure::Stop;
use crate::game::{Listing, Play};
use crate::policy::Word;
use crate::random::hash;

/// The share of steps that are nearly legal plays, at a kind of decision that is new and at one that is well tried.
const NEAR_MISSES: (f64, f64) = (0.5, 0.05);
const NEAR_MISSES_WHEN_INVENTED: f64 = 0.12;
/// Of the usual share. To a short run every decision is new, and near misses would take a fifth of its plays.
const NEAR_MISSES_WHEN_REMEMBERED: f64 = 0.4;
/// How often a play that was legal before the edits is tried at the start of an invented case.
const LAPSED_BY_AN_EDIT: f64 = 0.7;
const TRIES_TO_KNOW_A_DECISION: f64 = 40.0;
const MADE_UP_AT_ONCE: usize = 3;
/// Most changes give a play that is legal too.
const TRIES_TO_MAKE_UP: usize = 16;

/// Where only some cases get near misses, those get so many times as many.
const NEAR_MISSES_WHEN_LATER: f64 = 3.0;
/// Those cases are audits too, which try only the verbs on offer and would use up all the steps. They leave out this share.
const NOT_AUDITED_WHEN_LATER: f64 = 0.4;

/// A program that plays a whole case by itself cannot be given any on the way.
pub(crate) enum NearMisses {
    AtOnce,
    /// Each with the number of steps before it, for a second run.
    Later(Vec<(usize, Play, Claim)>),
    Never,
}

/// Steps that have passed, with near misses among them.
pub(crate) struct Interleaved {
    steps: Vec<Step>,
    claims: Vec<Claim>,
}

impl NearMisses {
    /// `None` if none is waiting.
    pub(crate) fn among(&self, passed: &[Step]) -> Option<Interleaved> {
        let Self::Later(later) = self else { return None };
        let mut all: Vec<_> = passed.iter().map(|step| (step.clone(), Claim::Legal)).collect();
        for (at, play, claim) in later.iter().rev() {
            all.insert(*at, (Step::illegal(play.clone()), *claim));
        }
        let (steps, claims) = all.into_iter().unzip();
        (!later.is_empty()).then_some(Interleaved { steps, claims })
    }
}

impl Source for Interleaved {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        // After a probe that turned out legal, the rest no longer fit.
        let is_on_course =
            so_far.last().is_none_or(|last| last.illegal == self.steps[so_far.len() - 1].illegal);
        let Some(step) = self.steps.get(so_far.len()).filter(|_| is_on_course) else { return Ok(None) };
        let claim = self.claims[so_far.len()];
        if claim == Claim::Legal {
            listed_as_before(lead, step)?;
        }
        Ok(Some((step.play.clone(), claim)))
    }

    fn beginning(&self) -> &[Step] {
        &self.steps
    }
}

impl Player<'_> {
    pub(super) fn nearly_legal(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        let decision = hash((forms(&self.offers), self.policy.made.last().map(|play| play.verb)));
        let odds =
            NEAR_MISSES.1.max(NEAR_MISSES.0 / (1.0 + self.tries(decision) / TRIES_TO_KNOW_A_DECISION).sqrt());
        let odds = if self.plan.case.invented { odds.max(NEAR_MISSES_WHEN_INVENTED) } else { odds };
        let odds = if self.plan.line.is_some() { odds * NEAR_MISSES_WHEN_REMEMBERED } else { odds };
        let (odds, steps) = match &self.near_misses {
            NearMisses::AtOnce => (odds, so_far.len()),
            NearMisses::Later(later) => {
                (NEAR_MISSES.0.min(NEAR_MISSES_WHEN_LATER * odds), so_far.len() + later.len())
            }
            NearMisses::Never => return Ok(None),
        };
        // So a case has at most twice as many steps as legal plays, and one more.
        let is_too_often = steps > 2 * self.policy.made.len();
        let is_in_vain = lead.model.is_none() && !lead.ask(|engine| engine.refuses_illegal())?;
        if is_too_often || is_in_vain {
            return Ok(None);
        } else if steps == 0 && self.dice.chance(LAPSED_BY_AN_EDIT) {
            let mut lapsed: Vec<_> =
                self.plan.once_legal.iter().filter_map(|it| MadeUp::lapsed(it, &self.offers)).collect();
            self.dice.shuffle(&mut lapsed);
            if let lapsed @ Some(_) = self.least_tried(lead, decision, lapsed)? {
                return Ok(lapsed);
            }
        }
        let gives_way =
            matches!(self.near_misses, NearMisses::Later(_)) && self.dice.chance(NOT_AUDITED_WHEN_LATER);
        if !gives_way && let unlisted @ Some(_) = self.unlisted(lead)? {
            return Ok(unlisted);
        }
        if !self.has_ended && !self.dice.chance(odds) {
            return Ok(None);
        }
        self.notes.usage.played.add(decision, 1);
        let (given, has_several) =
            near_miss(self.game, lead, so_far, &mut Unstructured::new(&self.dice.bytes::<256>()))?;
        let takes_the_given = given.is_some() && self.dice.chance(if has_several { 0.6 } else { 0.2 });
        Ok(if takes_the_given { given } else { self.made_up(lead, decision)?.or(given) })
    }

    /// One that the audit wants tried here.
    fn unlisted(&mut self, lead: &Pair<'_>) -> Next {
        let audit = self.notes.audit.as_ref().filter(|_| claim_of_the_unlisted(lead).is_some());
        let parts =
            audit.and_then(|audit| audit.unlisted(&self.knowledge.tried, &self.offers, &mut self.dice));
        let Some(MadeUp { text, .. }) = parts.and_then(|parts| MadeUp::lapsed(parts, &self.offers)) else {
            return Ok(None);
        };
        let Some(play) = self.as_unlisted(lead, &text)? else { return Ok(None) };
        let parts = self.dictionary.parts(self.game, &play);
        self.notes.audit.iter_mut().for_each(|audit| audit.count(&parts, false));
        Ok(Some(play).zip(claim_of_the_unlisted(lead)))
    }

    /// `None` if the text is no play, or may be a listed one.
    fn as_unlisted(&self, lead: &Pair<'_>, text: &str) -> Result<Option<Play>, Stop> {
        let Some(play) = self.game.read_made_up_play(&self.plan.case.setup, text) else { return Ok(None) };
        Ok((!lead.may_list(self.game, &play)?).then_some(play))
    }

    /// In the earlier rounds and in this case.
    fn tries(&self, word: Word) -> f64 {
        self.knowledge.usage.played.of(word) + self.notes.usage.played.of(word)
    }

    /// Of a few, the kind that was least tried at such a decision.
    fn made_up(&mut self, lead: &Pair<'_>, decision: u64) -> Next {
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
    fn least_tried(&mut self, lead: &Pair<'_>, decision: u64, all: Vec<MadeUp>) -> Next {
        let Some(claim) = claim_of_the_unlisted(lead) else { return Ok(None) };
        let mut candidates = Vec::new();
        for MadeUp { text, kind } in all {
            candidates.extend(self.as_unlisted(lead, &text)?.map(|play| (hash((decision, kind)), play)));
        }
        Ok(candidates.into_iter().min_by_key(|(word, ..)| self.tries(*word) as u64).map(|(word, play)| {
            self.notes.usage.played.add(word, 1);
            (play, claim)
        }))
    }
}

/// `None` if nobody can tell whether an unlisted play is legal.
fn claim_of_the_unlisted(lead: &Pair<'_>) -> Option<Claim> {
    if lead.listing == Listing::All { Some(Claim::Illegal) } else { lead.can_judge().then_some(Claim::Probe) }
}
