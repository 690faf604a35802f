//! Seeded bytes and dice, and hashes that every thread agrees on.

use std::hash::{BuildHasher, Hash};

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rustc_hash::FxBuildHasher;

/// The stream of one case. It depends on nothing but these two numbers, so any thread can run any case.
fn stream(seed: u64, case: u64) -> SplitMix64 {
    let run = SplitMix64::seed_from_u64(seed).next_u64();
    SplitMix64::seed_from_u64(SplitMix64::seed_from_u64(run ^ case).next_u64())
}

/// The first bytes of a stream.
pub(crate) fn bytes<const N: usize>(seed: u64, case: u64) -> [u8; N] {
    let mut bytes = [0; N];
    stream(seed, case).fill_bytes(&mut bytes);
    bytes
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    SplitMix64::seed_from_u64(FxBuildHasher.hash_one(value)).next_u64()
}

/// Chance for what misplay decides by itself. A game's own generators get bytes.
pub(crate) struct Dice(SplitMix64);

impl Dice {
    pub(crate) fn new(seed: u64, case: u64) -> Self {
        Self(stream(seed, case))
    }

    pub(crate) fn number(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub(crate) fn bytes<const N: usize>(&mut self) -> [u8; N] {
        bytes(self.number(), 0)
    }

    pub(crate) fn fill(&mut self, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.0.fill_bytes(&mut bytes);
        bytes
    }

    /// 0 if `bound` is.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.number()) * bound as u128) >> 64) as usize
    }

    pub(crate) fn chance(&mut self, odds: f64) -> bool {
        share(self.number()) < odds
    }

    pub(crate) fn any<'i, T>(&mut self, items: &'i [T]) -> Option<&'i T> {
        items.get(self.below(items.len()))
    }

    pub(crate) fn among<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        items[self.below(N)]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }

    pub(crate) fn weighted(&mut self, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
        weighted(self.number(), weights)
    }
}

/// A random number as a share from 0 up to 1.
pub(crate) fn share(number: u64) -> f64 {
    (number >> 11) as f64 / (1u64 << 53) as f64
}

/// The index that a random number picks. `None` if no weight is above 0.
pub(crate) fn weighted(number: u64, weights: impl Iterator<Item = f64> + Clone) -> Option<usize> {
    let likely = weights.enumerate().filter(|(_, weight)| *weight > 0.0);
    let (mut left, mut picked) = (share(number) * likely.clone().map(|(_, it)| it).sum::<f64>(), None);
    for (at, weight) in likely {
        (left, picked) = (left - weight, Some(at));
        if left < 0.0 {
            break;
        }
    }
    picked
}
