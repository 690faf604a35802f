//! The rewrites that cards apply to other cards.

use serde::{Deserialize, Serialize};

use super::{Bonus, Op, Rule};

/// A change to the trees of the cards that are followed later in the action phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rewrite {
    /// Chameleon's: "+N cards" becomes "+N coins", and the reverse. A second one undoes the first.
    SwapCardsAndCoins,
    /// Snowy Village's: "+N actions" is removed.
    IgnoreActions,
}

impl Rewrite {
    const ALL: [Rewrite; 2] = [Rewrite::SwapCardsAndCoins, Rewrite::IgnoreActions];

    /// Rewrites a whole tree.
    pub fn apply(self, tree: &mut Rule) {
        tree.rewrite(&mut match self {
            Rewrite::SwapCardsAndCoins => swap_cards_and_coins,
            Rewrite::IgnoreActions => ignore_actions,
        });
    }

    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

fn swap_cards_and_coins(rule: &mut Rule) {
    match rule {
        Rule::GainCards(count) => *rule = Rule::GainBonus(Bonus::Coins(*count)),
        Rule::GainBonus(Bonus::Coins(count)) => *rule = Rule::GainCards(*count),
        Rule::StackChoice { ops, .. } => {
            for op in ops {
                *op = match *op {
                    Op::GainCards => Op::GainCoins,
                    Op::GainCoins => Op::GainCards,
                    other => other,
                };
            }
        }
        _ => {}
    }
}

fn ignore_actions(rule: &mut Rule) {
    match rule {
        Rule::GainActions(_) => *rule = Rule::NOTHING,
        Rule::And(parts) => parts.retain(|part| !part.is_nothing()),
        _ => {}
    }
}

/// The rewrites in force. They commute, so a set says all that a history of them would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rewrites(u8);

impl Rewrites {
    /// The cards as printed.
    pub const NONE: Self = Self(0);
    /// How many different sets there are.
    pub(crate) const SETS: usize = 1 << Rewrite::ALL.len();

    /// Every set, by ascending [`index`](Self::index).
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..Self::SETS as u8).map(Self)
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Whether `rewrite` is in force.
    pub fn contains(self, rewrite: Rewrite) -> bool {
        self.0 & rewrite.bit() != 0
    }

    /// The set that has the effect of these rewrites and then `rewrite`.
    pub fn then(self, rewrite: Rewrite) -> Self {
        match rewrite {
            Rewrite::SwapCardsAndCoins => Self(self.0 ^ rewrite.bit()),
            Rewrite::IgnoreActions => Self(self.0 | rewrite.bit()),
        }
    }

    pub(crate) fn apply(self, tree: &mut Rule) {
        Rewrite::ALL
            .into_iter()
            .filter(|&rewrite| self.contains(rewrite))
            .for_each(|rewrite| rewrite.apply(tree));
    }
}
