//! A game that misplay has no code for. A play, `take 2 from 0`, takes up to three stones from a heap.

use std::process;

use serde_json::{Value, json};

use super::{Quirks, Table};

pub(super) struct Nim<'q> {
    quirks: Quirks<'q>,
    heaps: Vec<u64>,
    taken: Vec<u64>,
    games: u64,
    has_rules: bool,
}

impl<'q> Nim<'q> {
    pub(super) fn new(quirks: Quirks<'q>) -> Self {
        Self { quirks, heaps: Vec::new(), taken: Vec::new(), games: 0, has_rules: false }
    }

    fn describe(&self) -> Value {
        let (mut plays, mut illegal) = (Vec::new(), Vec::new());
        for (heap, &size) in self.heaps.iter().enumerate() {
            let most = if self.quirks.has("lists-too-few") { 2 } else { 3 };
            plays.extend((1..=size.min(most)).map(|stones| format!("take {stones} from {heap}")));
            illegal.push(format!("take {} from {heap}", size.min(3) + 1));
        }
        let mut taken = self.taken.clone();
        if self.quirks.has("backwards") {
            taken.reverse();
        }
        let mut reply = json!({"view": {"heaps": self.heaps, "taken": taken}, "illegal": illegal});
        if plays.is_empty() && !self.quirks.has("never-ends") {
            reply["over"] = true.into();
        }
        if !self.quirks.has("lists-nothing") {
            reply["plays"] = plays.into();
        }
        if self.heaps.contains(&0) {
            reply["reached"] = json!(["an empty heap"]);
        }
        if self.quirks.has("hoards") && self.taken.contains(&3) {
            reply["broken"] = json!(["no stone is lost"]);
        }
        if self.quirks.has("drifts") {
            reply["view"]["game"] = self.games.into();
        }
        reply
    }
}

impl Table for Nim<'_> {
    fn hello(&self) -> Value {
        let can = Vec::from_iter(self.quirks.value("describes").map(|_| "describe"));
        json!({
            "protocol": 1, "game": "nim", "generate": true, "all_plays": true, "any_order": ["taken"], "can": can,
        })
    }

    fn describe_play(&self) -> Value {
        json!({"verb": self.quirks.value("describes").filter(|verb| !verb.is_empty()), "arguments": [1, "heap"]})
    }

    fn generate(&self, seed: u64) -> Value {
        let heaps: Vec<_> = (0..2 + seed % 4).map(|heap| 1 + (seed >> (4 * heap + 2)) % 12).collect();
        json!({"setup": {"heaps": heaps, "rules": "usual", "cloth": {"colour": "green", "width": 90}}})
    }

    fn start(&mut self, setup: &Value) -> Value {
        let Ok(heaps) = serde_json::from_value(setup["heaps"].clone()) else {
            let key = if self.quirks.has("own-errors") { "error" } else { "crash" };
            return json!({key: "KeyError: 'heaps'"});
        };
        (self.heaps, self.taken, self.games) = (heaps, Vec::new(), self.games + 1);
        self.has_rules = setup.get("rules").is_some();
        self.describe()
    }

    fn play(&mut self, play: &str) -> Value {
        let (stones, heap) = play.strip_prefix("take ").unwrap().split_once(" from ").unwrap();
        let (mut stones, heap): (u64, usize) = (stones.parse().unwrap(), heap.parse().unwrap());
        let size = self.heaps.get(heap).copied().unwrap_or(0);
        let is_the_corner = (stones, size) == (3, 5);
        if self.quirks.has("raises") {
            assert_or_exit(self.has_rules, 10, "KeyError: 'rules'");
            assert_or_exit(!is_the_corner, 20, "ValueError: three from five");
        }
        if stones == 0 || stones > size || (stones > 3 && !self.quirks.has("lenient")) {
            if self.quirks.has("fines") {
                self.taken.push(0);
            }
            let mut reply = self.describe();
            if self.quirks.has("curt") {
                reply = json!({"view": reply["view"]});
            }
            reply["refused"] = "too many".into();
            return reply;
        }
        stones -= u64::from(is_the_corner && self.quirks.has("miscounts"));
        self.heaps[heap] -= stones;
        self.taken.push(stones);
        self.describe()
    }
}

/// Dies as Python does of any exception: with a trace, and always the same status.
fn assert_or_exit(holds: bool, line: u32, exception: &str) {
    if !holds {
        eprintln!("Traceback (most recent call last):\n  File \"nim.py\", line {line}, in play\n{exception}");
        process::exit(1);
    }
}
