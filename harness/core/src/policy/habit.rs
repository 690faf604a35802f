//! Ways of playing that go by the plays just made. They lead back to views just seen, and to long quiet runs.

use std::sync::Arc;

use super::{Offer, Parts};
use crate::random::{Dice, hash};

/// A habit is broken now and then, or a game that allows it would show nothing else.
const LAPSE: f64 = 0.03;

#[derive(Clone, Copy)]
pub(super) enum Habit {
    /// Makes the play of this many plays ago again, or else takes back that of half as many.
    Cycle(usize),
    /// Goes on from where a recent play went, as with one piece on a board.
    Follow,
    /// Always prefers the same play, in an order that this salt gives.
    Stubborn(u64),
}

impl Habit {
    pub(super) fn draw(dice: &mut Dice) -> Self {
        match dice.below(5) {
            0..=2 => Self::Cycle(dice.among([1, 2, 2, 3, 4, 4, 4, 4, 6, 8])),
            3 => Self::Follow,
            _ => Self::Stubborn(dice.number()),
        }
    }

    /// `None` leaves the choice to the swarm.
    pub(super) fn choose(self, offers: &[Offer], made: &[Arc<Parts>], dice: &mut Dice) -> Option<usize> {
        let ago = |plays: usize| made.get(made.len().checked_sub(plays)?);
        let find = |fits: &dyn Fn(&Parts) -> bool| offers.iter().position(|offer| fits(&offer.parts));
        match self {
            _ if dice.chance(LAPSE) => None,
            Self::Cycle(period) => {
                let again = ago(period).and_then(|old| {
                    find(&|it| it.text == old.text).or_else(|| find(&|it| it.key == old.key))
                });
                again.or_else(|| ago(period / 2).and_then(|old| find(&|it| reverses(it, old))))
            }
            Self::Follow => {
                let recent = || made.iter().rev().take(4).filter(|old| old.names.len() > 1);
                let follows = |it: &Offer| recent().any(|old| it.parts.names.first() == old.names.last());
                dice.weighted(offers.iter().map(|offer| f64::from(u8::from(follows(offer)))))
            }
            Self::Stubborn(salt) => (0..offers.len()).max_by_key(|&at| hash((salt, offers[at].parts.key))),
        }
    }
}

/// `e4e2` after `e2e4`, or `move 3 4 1 2` after `move 1 2 3 4`.
fn reverses(play: &Parts, old: &Parts) -> bool {
    let (own, its) = (&play.description.arguments, &old.description.arguments);
    let (from, to) = its.split_at(its.len() / 2);
    play.verb == old.verb
        && its.len() > 1
        && (own.iter().eq(its.iter().rev()) || own.iter().eq(to.iter().chain(from)))
}
