//! Holds the list of plays to the validator, by trying each play beside each fact of the view.
//!
//! A listed play that is refused, or an unlisted one that is taken, shows only if that very play is tried. Mostly one value decides it,
//! such as a pile that is just full. So in an *audit* each play is the one with the most pairs of itself and a fact that no case has
//! tried, as in pairwise testing. At a position that looks new, all its plays have many.

use crate::policy::Parts;
use crate::random::{Dice, hash};

/// Pairs share counters, so memory is flat.
const COUNTERS: usize = 1 << 20;
/// Of a larger view, a sample counts.
const MOST_FACTS: usize = 64;

/// How often each pair was tried.
#[derive(Default)]
pub(crate) struct Tried(Vec<u8>);

/// Of one case.
#[derive(Default)]
pub(crate) struct Audit {
    /// Of the position: a hash of each path with its value.
    facts: Vec<u64>,
    tried: Vec<u32>,
}

impl Tried {
    pub(crate) fn absorb(&mut self, audit: Audit) {
        self.0.resize(COUNTERS, 0);
        audit.tried.into_iter().for_each(|at| self.0[at as usize] = self.0[at as usize].saturating_add(1));
    }
}

impl Audit {
    pub(super) fn look(&mut self, facts: &[u64], dice: &mut Dice) {
        let share = MOST_FACTS as f64 / facts.len() as f64;
        self.facts = facts.iter().copied().filter(|_| share >= 1.0 || dice.chance(share)).collect();
    }

    /// The index of the one to try, which is then counted. Each play has a weight of its own.
    pub(super) fn choose(
        &mut self,
        run: &Tried,
        plays: &[(&Parts, f64)],
        is_listed: bool,
        dice: &mut Dice,
    ) -> Option<usize> {
        let worth = |(play, weight): &(&Parts, f64)| {
            let tries =
                self.pairs(play, is_listed).map(|at| run.0.get(at as usize).map_or(0.0, |it| f64::from(*it)));
            weight * (tries.map(|tries| (1.0 + tries).powi(-2)).sum::<f64>() + f64::EPSILON)
        };
        // Nearly always the best. Cases of one round know the same, and must not all play alike.
        let odds: Vec<_> = plays.iter().map(|play| worth(play).powi(4)).collect();
        let best = odds.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let at = dice.weighted(odds.iter().map(|odds| odds / best))?;
        let pairs: Vec<_> = self.pairs(plays[at].0, is_listed).collect();
        self.tried.extend(pairs);
        Some(at)
    }

    fn pairs(&self, play: &Parts, is_listed: bool) -> impl Iterator<Item = u32> {
        let play = hash((play.verb, &play.description.arguments, is_listed));
        self.facts.iter().map(move |fact| (hash((play, fact)) % COUNTERS as u64) as u32)
    }
}
