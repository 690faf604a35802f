//! Chooses among the legal plays of a game that it knows nothing about: first a verb, and then a play of that verb.

mod habit;
mod spelling;
mod swarm;
mod weights;
mod words;

use std::sync::Arc;

pub(crate) use self::spelling::{Sort, occurrences};
pub(crate) use self::swarm::Swarm;
pub(crate) use self::weights::{CasePolicy, Chooser, Weights};
pub(crate) use self::words::{Dictionary, Offer, Parts, Word};
use crate::random::Dice;

/// How often an amount is the least or the most that is allowed. Off-by-one faults live there.
pub(super) const AT_AN_END: f64 = 0.3;

/// Plays one game.
pub(crate) struct Policy {
    pub(crate) swarm: Swarm,
    /// The legal plays of the game so far.
    pub(crate) made: Vec<Arc<Parts>>,
}

impl Policy {
    /// The index of one of `offers`, which is not empty. Each play's `worth` is weighed with the swarm.
    pub(crate) fn choose(&self, offers: &[Offer], worth: &dyn Fn(&Parts) -> f64, dice: &mut Dice) -> usize {
        if let Some(at) = self.swarm.habit.and_then(|habit| habit.choose(offers, &self.made, dice)) {
            return at;
        }
        let weights: Vec<_> =
            offers.iter().map(|offer| worth(&offer.parts) * self.swarm.liking(&offer.parts)).collect();
        // A verb weighs what its best play does, however many plays it has.
        let mut verbs = Vec::<(Word, f64)>::new();
        for (offer, &weight) in offers.iter().zip(&weights) {
            match verbs.iter_mut().find(|(verb, _)| *verb == offer.parts.verb) {
                Some((_, best)) => *best = best.max(weight),
                None => verbs.push((offer.parts.verb, weight)),
            }
        }
        let verb = verbs[dice.weighted(verbs.iter().map(|(_, weight)| *weight)).unwrap_or(0)].0;
        let of_the_verb =
            offers.iter().zip(&weights).map(|(it, &weight)| if it.parts.verb == verb { weight } else { 0.0 });
        let chosen = dice.weighted(of_the_verb).unwrap_or(0);
        self.with_its_amount(offers, chosen, dice)
    }

    /// Among the plays that differ from the chosen one only in their numbers.
    fn with_its_amount(&self, offers: &[Offer], chosen: usize, dice: &mut Dice) -> usize {
        let alike = (0..offers.len()).filter(|&at| offers[at].parts.key == offers[chosen].parts.key);
        let by_amount = |a: &usize, b: &usize| offers[*a].parts.amount.total_cmp(&offers[*b].parts.amount);
        let wants_the_most = match self.swarm.wants_the_most {
            _ if offers[chosen].parts.amount.is_nan() => return chosen,
            Some(most) if dice.chance(0.8) => most,
            _ if dice.chance(AT_AN_END) => dice.chance(0.5),
            _ => return chosen,
        };
        if wants_the_most { alike.max_by(by_amount) } else { alike.min_by(by_amount) }.unwrap_or(chosen)
    }
}
