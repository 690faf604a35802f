//! One line of a buy list, such as `Duchy if Province left <= 4 and lead < 0`.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::str::FromStr;

use domination_engine::Card;
use misplay::text;

use super::Sight;
use crate::translate;

type Plain = fn(&Sight<'_>) -> i64;
type OfCard = fn(&Sight<'_>, Card) -> i64;

const PLAIN: [(&str, Plain); 8] = [
    ("coins", |sight| sight.coins().into()),
    ("actions", |sight| sight.actions().into()),
    ("buys", |sight| sight.buys().into()),
    ("turn", |sight| sight.turn().into()),
    ("cards", |sight| sight.owned(|_| true) as i64),
    ("money", |sight| sight.money().into()),
    ("lead", |sight| sight.lead()),
    ("empty piles", |sight| sight.supply().iter().filter(|pile| pile.1 == 0).count() as i64),
];

const OF_CARD: [(&str, OfCard); 3] = [
    ("owned", |sight, card| sight.owned(|owned| owned == card) as i64),
    ("left", |sight, card| sight.left(card).into()),
    ("in hand", |sight, card| sight.hand().iter().filter(|&&held| held == card).count() as i64),
];

const SIGNS: [(&str, &[Ordering]); 9] = [
    ("<", &[Less]),
    ("<=", &[Less, Equal]),
    ("≤", &[Less, Equal]),
    ("=", &[Equal]),
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    (">=", &[Greater, Equal]),
    ("≥", &[Greater, Equal]),
    (">", &[Greater]),
];

/// A card, and when it is wanted.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub(super) card: Card,
    conditions: Vec<Condition>,
}

#[derive(Clone, Debug)]
struct Condition {
    quantity: Quantity,
    holds_if: &'static [Ordering],
    number: i64,
}

#[derive(Clone, Copy, Debug)]
enum Quantity {
    Plain(Plain),
    OfCard(OfCard, Card),
}

impl Rule {
    pub(super) fn always(card: Card) -> Self {
        Self { card, conditions: Vec::new() }
    }

    #[inline]
    pub(super) fn holds(&self, sight: &Sight<'_>) -> bool {
        self.conditions.iter().all(|condition| {
            let value = match condition.quantity {
                Quantity::Plain(read) => read(sight),
                Quantity::OfCard(read, card) => read(sight, card),
            };
            condition.holds_if.contains(&value.cmp(&condition.number))
        })
    }
}

impl FromStr for Rule {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let words: Vec<_> = line.split_whitespace().collect();
        let Some(at) = words.iter().position(|word| word.eq_ignore_ascii_case("if")) else {
            return card(line).map(Self::always);
        };
        if words.iter().any(|word| word.eq_ignore_ascii_case("or")) {
            return Err("there is no `or`; write one entry for each alternative".into());
        }
        let clauses = words[at + 1..].split(|word| word.eq_ignore_ascii_case("and"));
        Ok(Self {
            card: card(&words[..at].join(" "))?,
            conditions: clauses.map(|clause| condition(&clause.join(" "))).collect::<Result<_, _>>()?,
        })
    }
}

fn card(name: &str) -> Result<Card, String> {
    name.parse().map(translate::engine_card).map_err(|error| error.to_string())
}

fn condition(clause: &str) -> Result<Condition, String> {
    let malformed = || format!("`{clause}` is not a condition, such as `coins >= 5` or `Smithy owned < 2`");
    let is_sign = |c: char| "<>=!≤≥".contains(c);
    let (name, rest) = clause.split_at(clause.find(is_sign).ok_or_else(malformed)?);
    let number = rest.trim_start_matches(is_sign);
    let sign = &rest[..rest.len() - number.len()];
    Ok(Condition {
        quantity: quantity(name.trim())?,
        holds_if: SIGNS.iter().find(|known| known.0 == sign).ok_or_else(malformed)?.1,
        number: number.trim().parse().map_err(|_| malformed())?,
    })
}

fn quantity(name: &str) -> Result<Quantity, String> {
    if let Some(&(_, read)) = PLAIN.iter().find(|plain| plain.0.eq_ignore_ascii_case(name)) {
        return Ok(Quantity::Plain(read));
    }
    for (words, read) in OF_CARD {
        if let Some(before) = name.to_ascii_lowercase().strip_suffix(words) {
            return Ok(Quantity::OfCard(read, card(&name[..before.len()])?));
        }
    }
    let of_cards = Card::ALL.iter().flat_map(|card| OF_CARD.map(|(words, _)| format!("{card} {words}")));
    let of_cards: Vec<_> = of_cards.collect();
    Err(text::unknown(
        "quantity",
        name,
        of_cards.iter().map(String::as_str).chain(PLAIN.map(|plain| plain.0)),
    ))
}
