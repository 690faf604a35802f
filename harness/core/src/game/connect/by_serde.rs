//! Plays for a type that has serde's traits, and no text of its own.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use crate::json;

/// A [`Game::Play`](crate::Game::Play) for a move that derives `Serialize` and `Deserialize`. Its text is its JSON, or
/// the bare name of a variant with no fields. Unlike a [`DebugPlay`](crate::DebugPlay), it is read back even if it is
/// illegal, so the engine's own validator is tested.
///
/// The move's own type stays as it is, and may come from another crate. The wrapper is needed because a bound in Rust cannot
/// ask for either `Display` or `Serialize`.
///
/// ```
/// use misplay::SerdePlay;
///
/// #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// enum Move { Pass, Bid { coins: u8 } }
///
/// assert_eq!(SerdePlay(Move::Pass).to_string(), "Pass");
/// assert_eq!(SerdePlay(Move::Bid { coins: 2 }).to_string(), r#"{"Bid":{"coins":2}}"#);
/// assert_eq!("Pass".parse::<SerdePlay<Move>>()?.0, Move::Pass);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SerdePlay<Move>(pub Move);

impl<Move: Serialize + Debug> Display for SerdePlay<Move> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = json::to_value(&self.0);
        write(value.unwrap_or_else(|why| panic!("the play {:?} cannot be written as JSON: {why}", self.0)), f)
    }
}

impl<Move: DeserializeOwned> FromStr for SerdePlay<Move> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let value = if is_bare(text) { Value::from(text) } else { json::parse(text.as_bytes())? };
        Move::deserialize(json::Lenient(&value)).map(Self).map_err(|why| why.to_string())
    }
}

fn write(mut value: Value, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    // A play has one text, whatever the order of a `HashMap` and the features of serde_json.
    value.sort_all_objects();
    match value {
        Value::String(name) if is_bare(&name) => f.write_str(&name),
        value => write!(f, "{value}"),
    }
}

/// Whether it can do without quotes. `true` cannot.
fn is_bare(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|it| it.is_alphanumeric() || "_-".contains(it))
        && serde_json::from_str::<IgnoredAny>(text).is_err()
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use serde::Deserialize;

    use super::*;
    use crate::Description;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Move {
        Pass,
        #[serde(rename = "true")]
        Yes,
        Step(i8, i8),
        Trade(HashMap<String, u8>),
    }

    #[test]
    fn a_play_has_one_text_and_is_read_back_from_it() {
        let goods = HashMap::from([("wool".into(), 1), ("ore".into(), 2), ("clay".into(), 3)]);
        for (own, text) in [
            (Move::Pass, "Pass"),
            (Move::Yes, r#""true""#),
            (Move::Step(1, -1), r#"{"Step":[1,-1]}"#),
            (Move::Trade(goods), r#"{"Trade":{"clay":3,"ore":2,"wool":1}}"#),
        ] {
            let play = SerdePlay(own);
            assert_eq!(play.to_string(), text);
            assert_eq!(text.parse::<SerdePlay<Move>>().unwrap(), play);
        }
    }

    #[test]
    fn the_variant_is_the_verb() {
        let verb = |own| Description::guess(&SerdePlay(own).to_string()).verb;
        assert_eq!([Move::Pass, Move::Step(0, 1)].map(verb), ["Pass", "Step"]);
    }

    #[test]
    fn a_wrong_name_is_told_beside_the_right_ones() {
        let error = "Pas".parse::<SerdePlay<Move>>().unwrap_err();
        assert_eq!(error, "unknown name `Pas`; did you mean `Pass`?");
    }

    #[test]
    #[should_panic(expected = "the play Resign cannot be written as JSON")]
    fn a_play_with_no_json_is_named() {
        #[derive(Debug, Serialize)]
        enum Move {
            #[serde(skip)]
            Resign,
        }
        SerdePlay(Move::Resign).to_string();
    }

    #[test]
    fn what_plain_json_cannot_hold_is_read_back_too() {
        let play = SerdePlay((HashMap::from([((0u8, 1u8), 2u8)]), u128::MAX, f64::INFINITY));
        assert_eq!(play.to_string().parse(), Ok(play));
    }
}
