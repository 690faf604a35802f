//! Whole games that programs play by themselves, with one request each.

use serde_json::Value;

use crate::error::Error;

const MULTIPLIER: u64 = 48_271;
const MODULUS: u64 = (1 << 31) - 1;

pub(crate) trait PlaysOut: Sync {
    /// Has the leader choose the plays, and the engine follow them.
    fn play_out(&self, playout: &Playout) -> Result<PlayedOut, Error>;
}

pub(crate) struct Playout {
    pub(crate) setup: Value,
    pub(crate) dice: Lehmer,
    pub(crate) most_plays: usize,
}

pub(crate) struct PlayedOut {
    /// `None` if the leader was lost before it could tell them.
    pub(crate) plays: Option<Vec<String>>,
    pub(crate) doubt: Option<Doubt>,
}

/// Why a playout has to be played again in lockstep.
pub(crate) enum Doubt {
    DigestsDiffer,
    /// The whole game had the time of one play, so this may be no hang.
    TimedOut,
    /// With the reason.
    Stopped(String),
}

/// The generator by which a leader chooses. It is exact in every language's numbers.
#[derive(Clone, Copy)]
pub(crate) struct Lehmer(pub(crate) u64);

impl Lehmer {
    pub(crate) fn new(number: u64) -> Self {
        Self(1 + number % (MODULUS - 1))
    }

    /// The index of one of so many plays.
    pub(crate) fn choose(&mut self, count: usize, weights: &[f64]) -> usize {
        self.0 = self.0 * MULTIPLIER % MODULUS;
        let (share, total, mut sum) = (self.0 as f64 / MODULUS as f64, weights.iter().sum::<f64>(), 0.0);
        let weighted = weights.iter().position(|weight| {
            sum += weight;
            sum > share * total
        });
        weighted.unwrap_or((share * count as f64) as usize)
    }
}
