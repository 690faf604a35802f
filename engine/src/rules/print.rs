//! Rules in words.

use std::fmt::{self, Display, Formatter};

use super::{Bonus, Condition, Count, Filter, Op, Pick, Place, Rewrite, Rule, Target};
use crate::Label;

impl Display for Rule {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if f.alternate() { self.outline(f, 0) } else { self.line(f) }
    }
}

impl Rule {
    fn line(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            _ if self.is_nothing() => f.write_str("nothing"),
            Rule::And(parts) => list(f, parts, ", "),
            Rule::If { then: first, otherwise: second, .. } | Rule::Option { yes: first, no: second } => {
                write!(f, "{} ({first})", Heading(self))?;
                if second.is_nothing() { Ok(()) } else { write!(f, " else ({second})") }
            }
            Rule::Or(options) | Rule::PickN { options, .. } => {
                write!(f, "{}: ", Heading(self))?;
                list(f, options.iter().map(|(label, rule)| format!("`{label}` ({rule})")), " or ")
            }
            Rule::StackChoice { then: part, .. } | Rule::Aim { rule: part, .. } if !part.is_nothing() => {
                write!(f, "{} ({part})", Heading(self))
            }
            _ => Heading(self).fmt(f),
        }
    }

    fn outline(&self, f: &mut Formatter<'_>, depth: usize) -> fmt::Result {
        write!(f, "{}", Heading(self))?;
        for (at, part) in self.parts().into_iter().enumerate() {
            let role = match self {
                Rule::Or(options) | Rule::PickN { options, .. } => Some(Label::name(options[at].0)),
                _ if part.is_nothing() => continue,
                Rule::If { .. } | Rule::StackChoice { .. } => Some(["then", "else"][at]),
                Rule::Option { .. } => Some(["yes", "no"][at]),
                _ => None,
            };
            write!(f, "\n{:1$}", "", 2 * (depth + 1))?;
            role.map_or(Ok(()), |role| write!(f, "{role}: "))?;
            part.outline(f, depth + 1)?;
        }
        Ok(())
    }
}

/// A node without its parts.
struct Heading<'a>(&'a Rule);

impl Display for Heading<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            rule if rule.is_nothing() => f.write_str("nothing"),
            Rule::If { condition: Condition::InHand(filter), .. } => {
                write!(f, "if the hand has any {filter}")
            }
            Rule::If { condition: Condition::Heads, .. } => f.write_str("if a flip is heads"),
            Rule::And(_) => f.write_str("in order"),
            Rule::Or(_) => f.write_str("choose one"),
            Rule::PickN { count, .. } => write!(f, "choose {count}"),
            Rule::Option { .. } => f.write_str("may"),
            Rule::MoveFromTo(pick) => pick.fmt(f),
            Rule::GainCard { card, to } => write!(f, "gain {card} to {to}"),
            Rule::GainCards(count) => plus(f, *count, "card"),
            Rule::GainActions(count) => plus(f, *count, "action"),
            Rule::GainBuys(count) => plus(f, *count, "buy"),
            Rule::Discard(count, filter) => write!(f, "discard {}", Quantity(*count, *filter)),
            Rule::Draw { count, to: Place::Hand } => write!(f, "draw {count}"),
            Rule::Draw { count, .. } => write!(f, "set the top {count} aside"),
            Rule::GainBonus(bonus) => bonus.fmt(f),
            Rule::StackChoice { ops, .. } => {
                f.write_str("run [")?;
                list(f, ops, "; ")?;
                f.write_str("]")
            }
            Rule::Aim { target, attack, .. } => {
                write!(f, "{} {target}", if *attack { "attack" } else { "for" })
            }
            Rule::Rewrite(rewrite) => rewrite.fmt(f),
        }
    }
}

impl Display for Op {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Op::Pick(pick) | Op::PickOne(pick) => pick.fmt(f),
            Op::GainUpTo(filter, to) => write!(f, "gain 1 {filter} costing up to that to {to}"),
            Op::Ask => f.write_str("ask"),
            Op::TurnOver(to) => write!(f, "move the top card to {to}"),
            Op::Move(from, to) => write!(f, "move it from {from} to {to}"),
            Op::Follow => f.write_str("follow it"),
            Op::Draw => f.write_str("draw as many"),
            Op::GainCards => f.write_str("+1 card for each"),
            Op::GainCoins => f.write_str("+1 coin for each"),
            Op::Size(place) => write!(f, "count {place}"),
            Op::Cost => f.write_str("its cost"),
            Op::Is(filter) => write!(f, "test for {filter}"),
            Op::Add(more) => write!(f, "add {more}"),
            Op::Dup => f.write_str("dup"),
            Op::Drop => f.write_str("drop"),
            Op::StopBelow(bound) => write!(f, "stop below {bound}"),
            Op::StopAt(bound) => write!(f, "stop at {bound}"),
            Op::JumpIfZero(to) => write!(f, "if not go to {to}"),
            Op::Jump(to) => write!(f, "go to {to}"),
        }
    }
}

impl Display for Pick {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "move {}", Quantity(self.count, self.filter))?;
        if let Some(limit) = self.max_cost {
            write!(f, " costing up to {limit}")?;
        }
        write!(f, " from {} to {}{}", self.from, self.to, if self.in_order { " in order" } else { "" })
    }
}

struct Quantity(Count, Filter);

impl Display for Quantity {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(count, filter) = *self;
        let one = matches!(count, Count::Exactly(1) | Count::UpTo(1) | Count::PerEmptyPile);
        let noun = if filter == Filter::Any && !one { "cards".to_owned() } else { filter.to_string() };
        match count {
            Count::Exactly(count) => write!(f, "{count} {noun}"),
            Count::UpTo(count) => write!(f, "up to {count} {noun}"),
            Count::Any => write!(f, "any number of {noun}"),
            Count::All => write!(f, "all {noun}"),
            Count::AllBut(count) => write!(f, "all but {count} {noun}"),
            Count::PerEmptyPile => write!(f, "1 {noun} for each empty pile"),
        }
    }
}

impl Display for Filter {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Filter::Any => f.write_str("card"),
            Filter::Named(card) => card.fmt(f),
            Filter::Action => f.write_str("Action"),
            Filter::Treasure => f.write_str("Treasure"),
            Filter::TreasureExcept(card) => write!(f, "Treasure other than {card}"),
            Filter::Victory => f.write_str("Victory card"),
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Place::Hand => "hand",
            Place::Deck => "deck",
            Place::Discard => "discard",
            Place::InPlay => "play",
            Place::Aside => "aside",
            Place::Trash => "trash",
            Place::Supply => "supply",
        })
    }
}

impl Display for Bonus {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Bonus::Coins(count) => plus(f, count, "coin"),
            Bonus::Tokens(count) => plus(f, count, "point token"),
            Bonus::CoinsWithSilver(count) => write!(f, "{count} more if a Silver moves into play"),
        }
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Target::Myself => "oneself",
            Target::EveryoneElse => "everyone else",
        })
    }
}

impl Display for Rewrite {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Rewrite::SwapCardsAndCoins => "from now on swap +cards and +coins",
            Rewrite::IgnoreActions => "from now on ignore +actions",
        })
    }
}

fn plus(f: &mut Formatter<'_>, count: u32, noun: &str) -> fmt::Result {
    write!(f, "+{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn list(f: &mut Formatter<'_>, items: impl IntoIterator<Item = impl Display>, between: &str) -> fmt::Result {
    items
        .into_iter()
        .enumerate()
        .try_for_each(|(at, item)| write!(f, "{}{item}", if at == 0 { "" } else { between }))
}
