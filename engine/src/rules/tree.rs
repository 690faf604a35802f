//! The nodes of a rules tree.

use super::{Count, Filter, Op, Pick, Place, Rewrite};
use crate::{Card, ChoiceKind, Label};

/// A card's text, or a part of it. `{}` prints it on one line, and `{:#}` as an indented tree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
// A plain tag is quicker to dispatch on than one folded into a field.
#[repr(u8)]
pub enum Rule {
    /// Does `then` if `condition` holds, and `otherwise` if not.
    If { condition: Condition, then: Box<Rule>, otherwise: Box<Rule> },
    /// Does each part in full before the next.
    And(Vec<Rule>),
    /// The player chooses one option.
    Or(Vec<(Label, Rule)>),
    /// The player chooses `count` different `options`, which are done in the order listed.
    PickN { count: usize, options: Vec<(Label, Rule)> },
    /// The player is asked, and does `yes` or `no`.
    Option { yes: Box<Rule>, no: Box<Rule> },
    /// The player picks cards, and they move.
    MoveFromTo(Pick),
    /// Moves `card` from the supply `to` a place of the player, if one is left.
    GainCard { card: Card, to: Place },
    /// "+N cards".
    GainCards(u32),
    /// "+N actions".
    GainActions(u32),
    /// "+N buys".
    GainBuys(u32),
    /// The player picks cards in the hand, and discards them.
    Discard(Count, Filter),
    /// Moves `count` cards off the deck `to` the hand or aside. It is not "+N cards", so no rewrite touches it.
    Draw { count: u32, to: Place },
    /// Adds a bonus.
    GainBonus(Bonus),
    /// Runs the program `ops`, and does `then` unless the program stopped early.
    StackChoice { ops: Vec<Op>, then: Box<Rule> },
    /// Puts `rule` on the queue of each player in `target`. An `attack` opens their reaction windows.
    Aim { target: Target, attack: bool, rule: Box<Rule> },
    /// Rewrites the cards that are followed later in this action phase.
    Rewrite(Rewrite),
}

/// What an [`If`](Rule::If) tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// The hand has such a card.
    InHand(Filter),
    /// A flip, which is a chance event, comes up heads.
    Heads,
}

/// What a [`GainBonus`](Rule::GainBonus) adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bonus {
    /// "+N coins".
    Coins(u32),
    /// Point tokens, kept for the game.
    Tokens(u32),
    /// Coins at the end of the action phase, if a Silver then moves into play.
    CoinsWithSilver(u32),
}

/// Who carries out a rule, seen from the player who aims it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// That player. A rule outside any [`Aim`](Rule::Aim) has this target.
    Myself,
    /// Every other player.
    EveryoneElse,
}

/// What a Reaction card does when its entry in the window is used.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line covers its fields")]
pub enum Reaction {
    /// Cancels the attack for this victim and empties the window.
    BlockAttack { description: &'static str },
    /// Carries out `rule` in full, ahead of the attack.
    ReactWithChoice { description: &'static str, rule: Rule },
}

impl Rule {
    /// The rule that does nothing.
    pub const NOTHING: Rule = Rule::And(Vec::new());

    /// Whether this is [`Rule::NOTHING`].
    #[inline]
    pub fn is_nothing(&self) -> bool {
        matches!(self, Rule::And(parts) if parts.is_empty())
    }

    /// The kind of choice that it becomes on a queue.
    #[inline]
    pub fn kind(&self) -> ChoiceKind {
        match self {
            Rule::If { .. } => ChoiceKind::If,
            Rule::And(_) => ChoiceKind::And,
            Rule::Or(_) => ChoiceKind::Or,
            Rule::PickN { .. } => ChoiceKind::PickN,
            Rule::Option { .. } => ChoiceKind::Option,
            Rule::MoveFromTo(_) => ChoiceKind::MoveFromTo,
            Rule::GainCard { .. } => ChoiceKind::GainCard,
            Rule::GainCards(_) => ChoiceKind::GainCards,
            Rule::GainActions(_) => ChoiceKind::GainActions,
            Rule::GainBuys(_) => ChoiceKind::GainBuys,
            Rule::Discard(..) => ChoiceKind::Discard,
            Rule::Draw { .. } => ChoiceKind::Draw,
            Rule::GainBonus(_) => ChoiceKind::GainBonus,
            Rule::StackChoice { .. } => ChoiceKind::StackChoice,
            Rule::Aim { .. } => ChoiceKind::Aim,
            Rule::Rewrite(_) => ChoiceKind::Rewrite,
        }
    }

    /// The rules directly below this one, in the order in which they are written.
    pub fn parts(&self) -> Vec<&Rule> {
        match self {
            Rule::If { then: first, otherwise: second, .. } | Rule::Option { yes: first, no: second } => {
                vec![first, second]
            }
            Rule::And(parts) => parts.iter().collect(),
            Rule::Or(options) | Rule::PickN { options, .. } => options.iter().map(|(_, rule)| rule).collect(),
            Rule::StackChoice { then: only, .. } | Rule::Aim { rule: only, .. } => vec![only],
            _ => Vec::new(),
        }
    }

    /// Lets `change` alter every node of the tree, parts before the whole.
    pub fn rewrite(&mut self, change: &mut impl FnMut(&mut Rule)) {
        match self {
            Rule::If { then: first, otherwise: second, .. } | Rule::Option { yes: first, no: second } => {
                first.rewrite(change);
                second.rewrite(change);
            }
            Rule::And(parts) => parts.iter_mut().for_each(|part| part.rewrite(change)),
            Rule::Or(options) | Rule::PickN { options, .. } => {
                options.iter_mut().for_each(|(_, rule)| rule.rewrite(change));
            }
            Rule::StackChoice { then: only, .. } | Rule::Aim { rule: only, .. } => only.rewrite(change),
            _ => {}
        }
        change(self);
    }
}

impl Target {
    pub(crate) fn includes(self, seat: usize, aimer: usize) -> bool {
        match self {
            Target::Myself => seat == aimer,
            Target::EveryoneElse => seat != aimer,
        }
    }
}

impl Reaction {
    /// One line for a display.
    pub fn description(&self) -> &'static str {
        match self {
            Reaction::BlockAttack { description } | Reaction::ReactWithChoice { description, .. } => {
                description
            }
        }
    }
}
