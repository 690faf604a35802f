//! What misplay may send. Anything else kills the mock, and so fails the test that ran it.

use misplay_domination::{Card, Play};
use serde_json::Value;

const SETUP_KEYS: [&str; 10] =
    ["players", "seed", "kingdom", "supply", "trash", "ending", "turn", "actions", "buys", "coins"];
const SEAT_KEYS: [&str; 6] = ["hand", "deck", "discard", "in_play", "tokens", "chance"];

pub(super) fn request(request: &Value) {
    let argument = match request["op"].as_str().unwrap() {
        "hello" => "protocol",
        "start" => "setup",
        "play" | "describe" => "play",
        "generate" => "seed",
        other => panic!("there is no request `{other}`"),
    };
    keys_among(request, &["op", argument]);
    assert!(request.get("protocol").is_none_or(|version| version == 1));
    assert!(leaves(request).iter().all(|leaf| !leaf.is_null()), "a null in {request}");
}

pub(super) fn setup(setup: &Value) {
    keys_among(setup, &SETUP_KEYS);
    setup["players"].as_array().into_iter().flatten().for_each(|seat| keys_among(seat, &SEAT_KEYS));
}

pub(super) fn play(text: &str, seats: usize) -> Play {
    let play: Play = text.parse().unwrap();
    assert_eq!(text, play.to_string(), "not the canonical spelling");
    assert!(play.seat < seats, "`{text}` names a seat that is not there");
    play
}

/// The cards that a setup lists.
pub(super) fn cards(setup: &Value) -> Vec<Card> {
    leaves(setup).iter().filter_map(|leaf| leaf.as_str()?.parse().ok()).collect()
}

fn keys_among(object: &Value, allowed: &[&str]) {
    for key in object.as_object().unwrap().keys() {
        assert!(allowed.contains(&key.as_str()), "the key `{key}` in {object}");
    }
}

fn leaves(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        Value::Object(table) => table.values().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}
