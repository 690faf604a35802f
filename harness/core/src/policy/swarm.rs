//! The likes and dislikes of one case.
//!
//! Even choices never make fifty quiet moves, or a deck of one card. Leaving some words out and piling others on does,
//! as in swarm testing. Which words those are follows from a hash, so a swarm needs no list of them.

use super::habit::Habit;
use super::{Parts, Word};
use crate::random::{Dice, hash, share};

/// A shunned play is still made where there is no other.
const SHUNNED: f64 = 1e-5;
/// Shares of the swarms.
const MINDS_VERBS: f64 = 0.4;
const MINDS_NAMES: f64 = 0.6;
const HAS_A_HABIT: f64 = 0.25;
const SPREADS: [f64; 3] = [1.0, 1.9, 2.8];
const WANTS_THE_MOST: [Option<bool>; 4] = [None, None, Some(false), Some(true)];

#[derive(Clone, Default)]
pub(crate) struct Swarm {
    salt: u64,
    /// Whether each seat has a swarm of its own.
    is_by_seat: bool,
    /// The shares of the verbs that are shunned and loved, and the same for the names.
    verbs: (f64, f64),
    names: (f64, f64),
    /// Names that are loved whatever their hash.
    pub(crate) loved: Vec<Word>,
    /// How much likelier a loved word makes a play, and how likely a play is that names nothing loved.
    love: f64,
    indifference: f64,
    /// Each word is also liked or disliked by a random factor, whose logarithm has about this deviation.
    spread: f64,
    pub(super) wants_the_most: Option<bool>,
    pub(super) habit: Option<Habit>,
}

impl Swarm {
    pub(crate) fn even() -> Self {
        Self { love: 1.0, indifference: 1.0, ..Self::default() }
    }

    pub(crate) fn draw(dice: &mut Dice) -> Self {
        let mut swarm = Self { salt: dice.number(), love: dice.among([5.0, 30.0, 200.0]), ..Self::even() };
        swarm.is_by_seat = dice.chance(0.25);
        if dice.chance(MINDS_VERBS) {
            swarm.verbs = dice.among([(0.3, 0.0), (0.3, 0.0), (0.5, 0.0), (0.0, 0.3), (0.25, 0.25)]);
        }
        if dice.chance(MINDS_NAMES) {
            swarm.names = dice.among([(0.0, 0.1), (0.0, 0.2), (0.0, 0.35), (0.5, 0.0), (0.3, 0.2)]);
            swarm.indifference = if swarm.names.1 > 0.0 { dice.among([1.0, 0.2]) } else { 1.0 };
        }
        swarm.wants_the_most = dice.among(WANTS_THE_MOST);
        swarm.habit = dice.chance(HAS_A_HABIT).then(|| Habit::draw(dice));
        swarm
    }

    /// One in which no word is shunned or loved, and no two are liked alike. It suits a game that is to get far in several ways at once.
    pub(crate) fn spread(dice: &mut Dice) -> Self {
        let (salt, spread) = (dice.number(), dice.among(SPREADS));
        Self { salt, spread, wants_the_most: dice.among(WANTS_THE_MOST), ..Self::even() }
    }

    /// The factor of a verb, of a name, or of the two together.
    pub(super) fn whim(&self, word: Word) -> f64 {
        // The sum of three even shares is nearly normal.
        let normal = (0..3u8).map(|part| 2.0 * share(hash((self.salt, word, part))) - 1.0).sum::<f64>();
        (self.spread * normal).exp()
    }

    /// One that keeps to these names, and otherwise leans a little.
    pub(crate) fn loving(loved: Vec<Word>, dice: &mut Dice) -> Self {
        let (love, indifference) = (dice.among([10.0, 100.0, 1000.0]), dice.among([1.0, 0.2, 0.02]));
        let drawn = if dice.chance(0.3) { Self::draw(dice) } else { Self::even() };
        Self { loved, love, indifference, ..drawn }
    }

    /// Of one word, as a verb or as a name.
    pub(super) fn feeling(&self, seat: Option<usize>, word: Word, is_a_verb: bool) -> f64 {
        let (shunned, loved) = if is_a_verb { self.verbs } else { self.names };
        match share(hash((self.salt, seat.filter(|_| self.is_by_seat), word))) {
            lot if lot >= 1.0 - loved || self.loved.contains(&word) => self.love,
            lot if lot < shunned => SHUNNED,
            _ if is_a_verb => 1.0,
            _ => self.indifference,
        }
    }

    pub(crate) fn liking(&self, play: &Parts) -> f64 {
        let feeling = |word, is_a_verb| self.feeling(play.description.seat, word, is_a_verb);
        feeling(play.verb, true)
            * play.names.iter().map(|&name| feeling(name, false)).reduce(f64::max).unwrap_or(1.0)
    }
}
