//! Choices, and the queue in which each player's wait.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Card;
use crate::block::Block;
use crate::machine::Stack;
use crate::rules::NodeId;

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident,)*) => {
        /// The kind of a choice: one for each variant of [`Rule`](crate::rules::Rule).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum ChoiceKind {
            $($(#[$doc])* $kind,)*
        }

        impl ChoiceKind {
            /// Every kind, in the order of their declaration.
            pub const ALL: [ChoiceKind; [$(stringify!($kind)),*].len()] = [$(ChoiceKind::$kind),*];

            /// The name of the variant.
            pub const fn name(self) -> &'static str {
                match self {
                    $(ChoiceKind::$kind => stringify!($kind),)*
                }
            }
        }
    };
}

kinds! {
    /// Tests a condition and takes one of two branches.
    If,
    /// Does its parts in order.
    And,
    /// The player chooses one option.
    Or,
    /// The player chooses several different options.
    PickN,
    /// The player says yes or no.
    Option,
    /// The player picks cards in one place, and they move to another.
    MoveFromTo,
    /// Gains a named card.
    GainCard,
    /// "+N cards".
    GainCards,
    /// "+N actions".
    GainActions,
    /// "+N buys".
    GainBuys,
    /// The player picks cards in the hand to discard.
    Discard,
    /// Takes cards off the deck, whatever rewrite is in force.
    Draw,
    /// Adds coins, tokens or a promise of coins.
    GainBonus,
    /// Runs a stack program.
    StackChoice,
    /// Hands a choice to its target, perhaps as an attack.
    Aim,
    /// Rewrites the cards played after it.
    Rewrite,
}

impl fmt::Display for ChoiceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A queued choice, described for a viewer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChoiceSummary {
    /// The card whose text it is part of.
    pub card: Card,
    /// Its kind.
    pub kind: ChoiceKind,
    /// Whether it is an attack, or part of one.
    pub attack: bool,
    /// What is left of it to do, in one line.
    pub text: String,
}

/// A node of a rules tree that one player has yet to carry out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Choice {
    /// What to do.
    pub node: NodeId,
    /// Whether it is an attack, or part of one. This never changes.
    pub attack: bool,
    /// The next instruction, if it is a stack program.
    pub next_op: u8,
    /// A program's values; or the answer to an Or, PickN or Option, until the next step unfolds it.
    pub stack: Stack,
}

impl Choice {
    pub(crate) fn new(node: NodeId, attack: bool) -> Self {
        Self { node, attack, next_op: 0, stack: Stack::default() }
    }
}

/// A player's choices. The head is stored last, because that is the end at which they come and go.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Queue(pub(crate) Block<Choice, 5>);

impl Queue {
    #[inline]
    pub(crate) fn head(&self) -> Option<&Choice> {
        self.0.last()
    }

    #[inline]
    pub(crate) fn head_mut(&mut self) -> Option<&mut Choice> {
        self.0.last_mut()
    }

    #[inline]
    pub(crate) fn push_head(&mut self, choice: Choice) {
        self.0.push(choice);
    }

    #[inline]
    pub(crate) fn pop_head(&mut self) {
        self.0.pop();
    }

    /// The choices, head first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Choice> {
        self.0.iter().rev()
    }
}
