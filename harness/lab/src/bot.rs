//! Bots, and their randomness.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{RuleSet, SEARCH};

pub(crate) const RANDOM: &str = "random";

type Choose<R> = dyn Fn(&<R as RuleSet>::Sight<'_>, &[<R as RuleSet>::Play], &mut Dice) -> <R as RuleSet>::Play
    + Send
    + Sync;

type Shortcut<R> = dyn Fn(&<R as RuleSet>::Sight<'_>) -> Option<<R as RuleSet>::Play> + Send + Sync;

/// A function from what a player sees and the legal plays to a play.
pub struct Bot<R: RuleSet> {
    pub(crate) name: String,
    /// `None` for `search`, which needs more than a sight.
    pub(crate) choose: Option<Box<Choose<R>>>,
    pub(crate) shortcut: Option<Box<Shortcut<R>>>,
}

impl<R: RuleSet> Bot<R> {
    /// `choose` is never given an empty list. It must depend on nothing but its arguments.
    pub fn new(
        name: impl Into<String>,
        choose: impl Fn(&R::Sight<'_>, &[R::Play], &mut Dice) -> R::Play + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), choose: Some(Box::new(choose)), shortcut: None }
    }

    /// Asks `shortcut` first. Where it gives a play, the legal ones are not listed; the game still judges that one.
    #[doc(hidden)]
    #[must_use]
    pub fn with_shortcut(
        self,
        shortcut: impl Fn(&R::Sight<'_>) -> Option<R::Play> + Send + Sync + 'static,
    ) -> Self {
        Self { shortcut: Some(Box::new(shortcut)), ..self }
    }

    /// The bot `random`, to which every legal play is as good as any other.
    pub fn random() -> Self {
        Self::new(RANDOM, |_, plays, dice| plays[dice.below(plays.len())].clone())
    }

    /// The bot `search`, which tries each play in games that it imagines, and makes the one that wins most.
    ///
    /// It plays any game. One with chance or secrets should implement [`RuleSet::redeal`] for it.
    pub fn search() -> Self {
        Self { name: SEARCH.into(), choose: None, shortcut: None }
    }
}

/// One bot's randomness in one game. Rolling it changes neither the game's chance nor another bot's.
#[derive(Clone, Debug)]
pub struct Dice(SplitMix64);

impl Dice {
    /// The same seed gives the same rolls, so a test of a bot or a redeal can repeat them.
    pub fn new(seed: u32) -> Self {
        Self(SplitMix64::seed_from_u64(seed.into()))
    }

    /// A whole number from 0 to `bound` − 1.
    ///
    /// # Panics
    ///
    /// If `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// A seed for other chance. It is below 2³¹, so that any language's integers hold it.
    pub fn seed(&mut self) -> u32 {
        self.below(1 << 31) as u32
    }

    /// Puts the items in any order, each as likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// An index below `count`, by its odds if there are any.
    pub(crate) fn pick(&mut self, count: usize, odds: Option<&[f64]>) -> usize {
        let Some(odds) = odds.filter(|odds| odds.iter().any(|&it| it > 0.0)) else {
            return self.below(count);
        };
        let mut lot = odds.iter().sum::<f64>() * f64::from(self.seed()) / f64::from(1u32 << 31);
        let is_drawn = |its: &f64| {
            lot -= its;
            lot < 0.0
        };
        odds.iter().position(is_drawn).unwrap_or(count - 1)
    }
}

/// The seeds of one game of a run: first the game's own, then one for each bot. They depend on nothing but
/// these two numbers, so any thread can play any game.
pub(crate) fn seeds(seed: u64, game: u64) -> impl Iterator<Item = u32> {
    let mix = |state| SplitMix64::seed_from_u64(state).next_u64();
    let mut stream = SplitMix64::seed_from_u64(mix(mix(seed) ^ game));
    std::iter::repeat_with(move || stream.next_u64() as u32)
}
