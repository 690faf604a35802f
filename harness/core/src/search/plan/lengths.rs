//! How long a case may run. It follows the games that were seen.

use crate::random::Dice;

const FIRST_GUESS: usize = 200;
/// Shares of the games.
const GET_LONGER: f64 = 0.15;
const STAY_SHORT: f64 = 0.3;

#[derive(Default)]
pub(crate) struct Lengths {
    /// Of the games that were played from their opening.
    ended: usize,
    plays_of_the_ended: usize,
    longest: usize,
}

impl Lengths {
    pub(crate) fn learn(&mut self, plays: usize, has_ended: bool) {
        self.ended += usize::from(has_ended);
        self.plays_of_the_ended += if has_ended { plays } else { 0 };
        self.longest = self.longest.max(plays);
    }

    /// About how many plays there are to lose by ending a game early.
    pub(crate) fn usual(&self) -> f64 {
        self.longest.clamp(10, FIRST_GUESS) as f64
    }

    /// Of the games that ended.
    pub(crate) fn mean(&self) -> usize {
        self.plays_of_the_ended.checked_div(self.ended).unwrap_or(FIRST_GUESS)
    }

    /// Most games get time to end. Some get twice as long as any before, and a swarm that never ends a game does not
    /// get that every time.
    pub(crate) fn of_a_game(&self, max_plays: usize, dice: &mut Dice) -> usize {
        if self.ended == 0 && self.longest < max_plays && dice.chance(0.5) {
            // Until one has ended, there is no telling how long a game is.
            max_plays.min(5 * FIRST_GUESS.max(self.longest))
        } else if dice.chance(GET_LONGER) {
            FIRST_GUESS.max(2 * self.longest)
        } else if self.ended == 0 || dice.chance(STAY_SHORT) {
            FIRST_GUESS
        } else {
            FIRST_GUESS.max(2 * self.plays_of_the_ended / self.ended)
        }
    }
}
