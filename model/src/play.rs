//! A play, and its text form.

use std::{fmt, str::FromStr};

use crate::names::{ParseError, look_up, quote};
use crate::{Card, Cards, Labels};

/// One move by one player, written as `1 pick Estate, Duchy`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Play {
    /// Who plays.
    pub seat: usize,
    /// What they do.
    pub verb: Verb,
}

/// What a player does.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verb {
    /// Play an Action from the hand.
    Play(Card),
    /// Buy a card.
    Buy(Card),
    /// End the phase.
    End,
    /// Use an entry of the reaction window.
    React(Card),
    /// Empty the reaction window.
    Done,
    /// Name cards. Where order matters, the first ends on top.
    Pick(Cards),
    /// Name options.
    Choose(Labels),
    /// Accept.
    Yes,
    /// Decline.
    No,
}

const VERBS: &[&str] = &["play", "buy", "end", "react", "done", "pick", "choose", "yes", "no"];

impl FromStr for Play {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Play, ParseError> {
        let (seat, rest) = first_word(text);
        let (verb, rest) = first_word(rest);
        let Some(seat) = seat.parse().ok().filter(|_| !seat.starts_with('+')) else {
            let found = if seat.is_empty() { "nothing".into() } else { quote(seat) };
            return Err(ParseError(format!(
                "a play starts with a seat number, as in `0 end`; found {found}"
            )));
        };
        let verb = match (look_up("verb", verb, VERBS, |verb| verb)?, rest) {
            ("end", "") => Verb::End,
            ("done", "") => Verb::Done,
            ("yes", "") => Verb::Yes,
            ("no", "") => Verb::No,
            ("pick", "") => return Err(ParseError("`pick` needs cards, or `nothing`".into())),
            ("choose", "") => return Err(ParseError("`choose` needs a label".into())),
            (verb, "") => return Err(ParseError(format!("`{verb}` needs a card"))),
            ("play", card) => Verb::Play(card.parse()?),
            ("buy", card) => Verb::Buy(card.parse()?),
            ("react", card) => Verb::React(card.parse()?),
            ("pick", cards) if cards.eq_ignore_ascii_case("nothing") => Verb::Pick(Cards::new()),
            ("pick", cards) => Verb::Pick(cards.split(',').map(str::parse).collect::<Result<_, _>>()?),
            ("choose", labels) => Verb::Choose(labels.split(',').map(str::parse).collect::<Result<_, _>>()?),
            (verb, rest) => {
                return Err(ParseError(format!("`{verb}` takes no argument; found {}", quote(rest))));
            }
        };
        Ok(Play { seat, verb })
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.seat, self.verb)
    }
}

impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Verb::Play(card) => write!(f, "play {card}"),
            Verb::Buy(card) => write!(f, "buy {card}"),
            Verb::End => f.write_str("end"),
            Verb::React(card) => write!(f, "react {card}"),
            Verb::Done => f.write_str("done"),
            Verb::Pick(cards) if cards.is_empty() => f.write_str("pick nothing"),
            Verb::Pick(cards) => write_list(f, "pick", cards),
            Verb::Choose(labels) => write_list(f, "choose", labels),
            Verb::Yes => f.write_str("yes"),
            Verb::No => f.write_str("no"),
        }
    }
}

fn write_list(f: &mut fmt::Formatter<'_>, verb: &str, items: &[impl fmt::Display]) -> fmt::Result {
    f.write_str(verb)?;
    items.iter().enumerate().try_for_each(|(i, item)| write!(f, "{} {item}", if i == 0 { "" } else { "," }))
}
