//! When a game is over, and who has won.

use serde::{Deserialize, Serialize};

use crate::table::Table;
use crate::{Card, Phase, Player};

/// The condition that ends a game. It is checked when a buy phase ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ending {
    /// The Provinces or the Colonies are gone, or three piles are (four with 5 or 6 players).
    #[default]
    Short,
    /// The supply has no Victory card left, or too few points for anyone to catch the leader.
    Long,
}

impl Table {
    pub(crate) fn meets_ending(&self) -> bool {
        let piles = self.supply.piles();
        match self.ending {
            Ending::Short => match self.supply.empty_piles() {
                0 => false,
                empty => {
                    piles.iter().any(|pile| matches!(pile, (Card::Province | Card::Colony, 0)))
                        || empty >= if self.players.len() >= 5 { 4 } else { 3 }
                }
            },
            Ending::Long => {
                let at_stake = piles.iter().map(|&(card, size)| card.points().abs() * i64::from(size)).sum();
                piles.iter().all(|&(card, size)| size == 0 || !card.is_victory())
                    || self.margin().is_some_and(|margin| margin > at_stake)
            }
        }
    }

    /// How far the leader is ahead of the runner-up, if there is one.
    fn margin(&self) -> Option<i64> {
        let (mut leader, mut runner_up) = (None, None);
        for score in self.players.iter().map(|player| Some(player.score())) {
            runner_up = runner_up.max(score.min(leader));
            leader = leader.max(score);
        }
        Some(leader? - runner_up?)
    }

    pub(crate) fn winners(&self) -> Vec<usize> {
        if self.phase != Phase::Over {
            return Vec::new();
        }
        // Those seated after the last turn have had a turn fewer, which breaks a tie.
        let rank = |(seat, player): (usize, &Player)| (player.score(), seat > self.turn);
        let seats = self.players.iter().enumerate();
        let best = seats.clone().map(rank).max();
        seats.filter(|&seat| Some(rank(seat)) == best).map(|(seat, _)| seat).collect()
    }
}
