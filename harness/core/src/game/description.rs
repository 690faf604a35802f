//! What a play is made of. It is all that the library knows about a play.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::json::plain;

/// The verb of a play that has no word for what it does, such as `e2e4` or `3 4`.
const NO_VERB: &str = "play";
const SEAT_KEYS: [&str; 7] = ["seat", "player", "playerid", "player_id", "actor", "agent", "by"];
const TURN_KEYS: [&str; 3] = ["turn", "to_act", "to_move"];
/// A longer list in a view is not taken for one by seat.
pub(crate) const MOST_SEATS: usize = 6;
const VERB_KEYS: [&str; 8] = ["verb", "type", "action", "move", "kind", "op", "command", "name"];

/// Who makes a play, what they do, and with what. See [`Game::describe`](crate::Game::describe).
///
/// ```
/// use misplay::Description;
///
/// assert_eq!(Description::guess("1 discard Estate, Duchy"), Description::new("discard").by(1).with(["Estate", "Duchy"]));
/// assert_eq!(Description::guess("e2e4"), Description::new("play").with(["e2", "e4"]));
/// assert_eq!(Description::guess(r#"{"player": 0, "type": "raise", "to": 40}"#), Description::new("raise").by(0).with([40]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Description {
    /// The seat that plays, if the play says so.
    #[serde(default)]
    pub seat: Option<usize>,
    /// What kind of play it is. A game should have few verbs: reports and faults are sorted by them.
    pub verb: String,
    /// The cards, squares and amounts that it names, in order.
    #[serde(default, deserialize_with = "as_text")]
    pub arguments: Vec<String>,
}

impl Description {
    /// A play of this kind, with no seat and no arguments.
    pub fn new(verb: impl Into<String>) -> Self {
        Self { seat: None, verb: verb.into(), arguments: Vec::new() }
    }

    /// Says who plays.
    #[must_use]
    pub fn by(self, seat: usize) -> Self {
        Self { seat: Some(seat), ..self }
    }

    /// Adds arguments.
    #[must_use]
    pub fn with(mut self, arguments: impl IntoIterator<Item = impl ToString>) -> Self {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.to_string()));
        self
    }

    /// Reads the text of a play as words, coordinates, numbers or JSON.
    ///
    /// The verb is the first word, or `play` if there is none. A leading number is a seat unless another number
    /// follows it. In a JSON object, the usual keys such as `player` and `type` give the seat and the verb.
    pub fn guess(text: &str) -> Self {
        match text.trim_start().starts_with(['{', '[']).then(|| serde_json::from_str(text).ok()).flatten() {
            Some(Value::Object(table)) => Self::of_table(&table),
            Some(list) => Self::of_tokens(leaves(&list)),
            None => Self::of_tokens(tokens(text)),
        }
    }

    /// What tells this play from others of its verb. Amounts have too many values to say much, so numbers
    /// count only where a play has nothing else.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let arguments = self.arguments.iter().map(String::as_str);
        let is_all_numbers = !self.has_a_verb() && arguments.clone().all(is_number);
        arguments.filter(move |argument| is_all_numbers || !is_number(argument))
    }

    /// The names that may each stand for a rule, as a card's does. Squares and playing cards are too many for that.
    pub(crate) fn words(&self) -> impl Iterator<Item = &str> {
        self.names().filter(|name| is_word(name))
    }

    /// Orders plays by how well they stand in for this one; the least is the closest. `None` if `other` has no
    /// more in common with it than the seat.
    pub(crate) fn distance(&self, other: &Self) -> Option<impl Ord + use<>> {
        let mut unmatched: Vec<_> = self.arguments.iter().collect();
        let (mut shared_names, mut shared_numbers, mut others) = (0, 0, 0);
        for argument in &other.arguments {
            match unmatched.iter().position(|own| *own == argument).map(|at| unmatched.swap_remove(at)) {
                Some(_) if is_number(argument) && self.has_a_verb() => shared_numbers += 1,
                Some(_) => shared_names += 1,
                None => others += 1,
            }
        }
        let same_verb = self.verb == other.verb;
        shared_names += i32::from(same_verb && self.has_a_verb());
        shared_numbers += i32::from(self.seat == other.seat);
        others += i32::from(!same_verb);
        let in_place = self.arguments.iter().zip(&other.arguments);
        let gap = |(own, its): (&String, &String)| match own.parse::<i64>().ok().zip(its.parse().ok()) {
            Some((own, its)) => own.abs_diff(its),
            None => 0,
        };
        let gaps = in_place.map(gap).fold(0, u64::saturating_add);
        (shared_names > 0).then_some((-shared_names, -shared_numbers, others, gaps))
    }

    pub(crate) fn has_a_verb(&self) -> bool {
        self.verb != NO_VERB || self.seat.is_some() && self.arguments.iter().any(|argument| is_word(argument))
    }

    fn of_tokens(mut tokens: Vec<String>) -> Self {
        let seat = match &tokens[..] {
            [first, second, ..] if !is_number(second) => first.parse().ok(),
            _ => None,
        };
        tokens.drain(..usize::from(seat.is_some()));
        let verb = tokens.iter().position(|token| is_word(token)).map(|at| tokens.remove(at));
        Self { seat, verb: verb.unwrap_or_else(|| NO_VERB.into()), arguments: tokens }
    }

    fn of_table(table: &Map<String, Value>) -> Self {
        // Sorted, so that the order in which an engine writes its keys does not matter.
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| *key);
        let mut take = |keys: &[&str], fits: fn(&str) -> bool| {
            let at = keys.iter().find_map(|wanted| {
                entries
                    .iter()
                    .position(|(key, value)| key.eq_ignore_ascii_case(wanted) && fits(&plain(value)))
            })?;
            Some(plain(entries.remove(at).1))
        };
        let seat = take(&SEAT_KEYS, |text| text.parse::<usize>().is_ok()).and_then(|seat| seat.parse().ok());
        // With no key for the verb, the keys themselves say what kind of play it is: `{"pass": true}`.
        let verb = take(&VERB_KEYS, is_word).unwrap_or_else(|| match &entries[..] {
            [(only, _)] if !VERB_KEYS.contains(&only.as_str()) => (*only).clone(),
            _ => NO_VERB.into(),
        });
        Self { seat, verb, arguments: entries.into_iter().flat_map(|(_, value)| leaves(value)).collect() }
    }
}

fn as_text<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(Vec::<Value>::deserialize(deserializer)?.iter().map(plain).collect())
}

fn leaves(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        Value::Object(table) => table.values().flat_map(leaves).collect(),
        leaf => vec![plain(leaf)],
    }
}

fn tokens(text: &str) -> Vec<String> {
    let is_gap = |c: char| c.is_whitespace() || c.is_ascii_punctuation() && !matches!(c, '_' | '\'' | '-');
    let mut tokens = Vec::new();
    for chunk in text.split(is_gap).filter(|chunk| !chunk.is_empty()) {
        if is_number(chunk) || !chunk.contains(|c: char| c.is_ascii_digit()) {
            tokens.push(chunk);
        } else {
            chunk.split('-').for_each(|part| split_at_digits(part, &mut tokens));
        }
    }
    if tokens.is_empty() {
        tokens.extend(text.split_whitespace());
    }
    tokens.into_iter().map(str::to_owned).collect()
}

/// `e7e8q` is two squares and a piece, and `raise40` is a word and an amount.
fn split_at_digits<'t>(mut rest: &'t str, tokens: &mut Vec<&'t str>) {
    while let Some(digits) = rest.find(|c: char| c.is_ascii_digit()) {
        let is_verb = digits > 3 && !rest.starts_with(char::is_uppercase) || digits > 4;
        let after = rest[digits..].find(|c: char| !c.is_ascii_digit()).map_or(rest.len(), |at| digits + at);
        // In `10H`, the letters belong to the number.
        let end = match digits {
            0 if !rest[after..].contains(|c: char| c.is_ascii_digit()) => rest.len(),
            _ if is_verb => digits,
            _ => after,
        };
        tokens.push(&rest[..end]);
        rest = &rest[end..];
    }
    tokens.extend(Some(rest).filter(|rest| !rest.is_empty()));
}

/// Whether this key of a play in JSON is one that holds its seat.
pub(crate) fn names_a_seat(key: &str) -> bool {
    SEAT_KEYS.iter().any(|usual| usual.eq_ignore_ascii_case(key))
}

/// Whether this key of a view may hold the seat that is to play.
pub(crate) fn names_the_mover(key: &str) -> bool {
    names_a_seat(key) || TURN_KEYS.contains(&key)
}

/// Two letters are a word in `up` and `no`, and a card in `AS` and `Td`.
pub(crate) fn is_word(token: &str) -> bool {
    let letters = token.chars().filter(|c| c.is_alphabetic());
    token.chars().all(|c| c.is_alphabetic() || matches!(c, '_' | '\'' | '-' | ' '))
        && (letters.clone().count() > 2 || letters.filter(|c| !c.is_uppercase()).count() == 2)
}

fn is_number(token: &str) -> bool {
    token.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
        && token.parse::<f64>().is_ok_and(|_| !token.contains(['e', 'E']))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(text: &str) -> String {
        let Description { seat, verb, arguments } = Description::guess(text);
        format!("{} {verb} [{}]", seat.map_or("_".into(), |seat| seat.to_string()), arguments.join("|"))
    }

    #[test]
    fn a_guess_reads_words_coordinates_numbers_and_json() {
        for (text, expected) in [
            ("0 play Moat", "0 play [Moat]"),
            ("1 no", "1 no []"),
            ("end-turn", "_ end-turn []"),
            ("move(3, -1)", "_ move [3|-1]"),
            ("raise40", "_ raise [40]"),
            ("e2e4", "_ play [e2|e4]"),
            ("1 e7-e8q", "1 play [e7|e8|q]"),
            ("Nbxd7+", "_ play [Nbxd7]"),
            ("O-O", "_ play [O-O]"),
            ("10H Td AS", "_ play [10H|Td|AS]"),
            ("11-15", "_ play [11|15]"),
            ("3 4", "_ play [3|4]"),
            ("7", "_ play [7]"),
            ("+", "_ play [+]"),
            ("", "_ play []"),
            ("[2, 5]", "_ play [2|5]"),
            (r#"[1, "draw", 2]"#, "1 draw [2]"),
            (r#"{"to": "e4", "from": "e2"}"#, "_ play [e2|e4]"),
            (r#"{"type": "bid", "playerID": "2", "args": [3, "Hearts"]}"#, "2 bid [3|Hearts]"),
            (r#"{"Place": {"x": 1, "y": 2}}"#, "_ Place [1|2]"),
            (r#"{"move": "e2e4"}"#, "_ play [e2e4]"),
            ("Place { x: 1, y: 2 }", "_ Place [x|1|y|2]"),
        ] {
            assert_eq!(parts(text), expected, "{text}");
        }
    }

    #[test]
    fn numbers_tell_plays_apart_only_where_there_is_nothing_else() {
        let names = |text| Description::guess(text).names().collect::<Vec<_>>().join(" ");
        assert_eq!(["3 4", "raise 40", "0 play Moat", "e2e4"].map(names), ["3 4", "", "Moat", "e2 e4"]);
    }

    #[test]
    fn the_closest_play_shares_most_and_is_nearest_in_its_numbers() {
        let closest = |wanted: &str, legal: &[&'static str]| {
            let distance =
                |play| Some((Description::guess(wanted).distance(&Description::guess(play))?, play));
            legal.iter().copied().filter_map(distance).min().map(|(_, play)| play)
        };
        assert_eq!(closest("e2e4", &["a2a3", "e2e3", "g1f3"]), Some("e2e3"));
        assert_eq!(closest("3 4", &["1 2", "3 9", "3 5"]), Some("3 5"));
        assert_eq!(closest("raise 40", &["fold", "raise 10", "raise 35"]), Some("raise 35"));
        assert_eq!(closest("0 play Moat", &["0 end", "0 play Smithy"]), Some("0 play Smithy"));
        assert_eq!(closest("0 buy Gold", &["0 end"]), None);
        assert_eq!(closest("3 4", &["1 2"]), None);
    }
}
