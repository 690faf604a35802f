//! The engine's cards, as trees that can be rewritten.

use crate::Card;

/// Whom a rule is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Whoever cast the card.
    Caster,
    /// The other fighter.
    Foe,
}

/// What a card does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Takes from the shield, then from life.
    Damage(Target, usize),
    /// Adds to the caster's life.
    Heal(usize),
    /// Sets the caster's shield.
    Shield(usize),
    /// The caster draws a card.
    Draw,
    /// The foe's next card is rewritten.
    Hex,
    /// Each in turn.
    All(Vec<Rule>),
    /// The first on heads, the second on tails.
    Flip(Box<[Rule; 2]>),
    /// The first if the caster has less life than the foe, otherwise the second.
    IfBehind(Box<[Rule; 2]>),
}

impl Rule {
    /// The tree of a card.
    pub fn of(card: Card) -> Self {
        use Rule::*;
        use Target::*;
        match card {
            Card::Strike => Damage(Foe, 3),
            Card::Mend => Heal(4),
            Card::Drain => All(vec![Damage(Foe, 2), Heal(2)]),
            Card::Ward => Shield(3),
            Card::Gamble => Flip([Damage(Foe, 6), Damage(Caster, 2)].into()),
            Card::Rally => IfBehind([All(vec![Heal(5), Draw]), Damage(Foe, 1)].into()),
            Card::Hex => Hex,
        }
    }
}

/// Turns one tree into another.
pub type Rewrite = fn(Rule) -> Rule;

/// What Hex does to a card.
pub fn healing_harms(rule: Rule) -> Rule {
    match rule {
        Rule::Heal(amount) => Rule::Damage(Target::Caster, amount),
        Rule::All(rules) => Rule::All(rules.into_iter().map(healing_harms).collect()),
        Rule::Flip(rules) => Rule::Flip(rules.map(healing_harms).into()),
        Rule::IfBehind(rules) => Rule::IfBehind(rules.map(healing_harms).into()),
        leaf @ (Rule::Damage(..) | Rule::Shield(_) | Rule::Draw | Rule::Hex) => leaf,
    }
}
