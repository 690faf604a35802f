//! Keyed chance: each shuffle or flip is a function of the seed, the seat and how many came before.

use crate::Card;

/// The SplitMix64 generator of one chance event.
pub(crate) struct Chance(u64);

impl Chance {
    /// Starts a player's next chance event, and counts it in `events`.
    pub(crate) fn begin(seed: u32, seat: usize, events: &mut u32) -> Self {
        let key = ((seat as u64) << 24) + u64::from(*events);
        *events = events.wrapping_add(1);
        Self((u64::from(seed) << 32).wrapping_add(key))
    }

    pub(crate) fn shuffle(mut self, cards: &mut [Card]) {
        for i in (1..cards.len()).rev() {
            cards.swap(i, (self.next() % (i as u64 + 1)) as usize);
        }
    }

    pub(crate) fn heads(mut self) -> bool {
        self.next() % 2 == 1
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ (z >> 31)
    }
}

#[cfg(test)]
mod tests {
    use super::Chance;

    #[test]
    fn state_zero_yields_the_check_value() {
        assert_eq!(Chance::begin(0, 0, &mut 0).next(), 0xE220_A839_7B1D_CDAF);
    }
}
