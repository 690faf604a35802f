//! Domination's engine behind the least of the protocol: no plays, no `over`, no invariants.

use misplay::{Game, Listing, Rules};
use misplay_domination::{Card, Domination, EngineSide, Fault, Play, Setup};
use serde_json::{Value, json};

use super::{Quirks, Table, strict};

const SUPPORTED: [Card; 4] = [Card::Witch, Card::Moat, Card::Smithy, Card::Remodel];

struct Mock<'q> {
    quirks: Quirks<'q>,
    game: Domination,
    engine: Option<EngineSide>,
    seats: usize,
}

pub(super) fn new(quirks: Quirks<'_>) -> impl Table {
    let faults: Vec<Fault> = quirks.value("fault").iter().map(|name| name.parse().unwrap()).collect();
    let game = Domination::default().with_faults(&faults);
    Mock { quirks, game, engine: None, seats: 0 }
}

impl Table for Mock<'_> {
    fn hello(&self) -> Value {
        let mut hello = json!({"protocol": 1, "game": "domination"});
        if self.quirks.has("trusting") {
            hello["refuses_illegal"] = false.into();
        }
        hello["partial"] = ["partial", "in-flux", "blind"].iter().any(|it| self.quirks.has(it)).into();
        if self.quirks.has("limited") {
            hello["supports"] = json!({"cards": SUPPORTED, "players": [2, 3], "endings": ["short"]});
        }
        if self.quirks.has("lists") {
            hello["all_plays"] = true.into();
            hello["supports"] = json!({"cards": ["Militia", "Secret Chamber", "Pawn", "Sentry"]});
        }
        hello
    }

    fn start(&mut self, json: &Value) -> Value {
        strict::setup(json);
        let setup: Setup = serde_json::from_value(json.clone()).unwrap();
        setup.check().unwrap();
        (self.engine, self.seats) = (None, setup.players.count());
        if self.quirks.has("limited") {
            assert!(matches!(self.seats, 2 | 3) && json["ending"] != "long", "unsupported: {json}");
            strict::cards(json).into_iter().for_each(assert_supported);
        }
        if self.quirks.has("picky") && self.seats != 2 {
            return json!({"unsupported": "it takes two"});
        }
        self.engine = Some(self.game.engine(&setup));
        self.describe()
    }

    fn play(&mut self, text: &str) -> Value {
        let play = strict::play(text, self.seats);
        if self.quirks.has("limited") {
            let arguments = text.splitn(3, ' ').nth(2).unwrap_or_default();
            arguments.split(", ").filter_map(|name| name.parse().ok()).for_each(assert_supported);
        }
        let Some(engine) = &mut self.engine else { return json!({"crash": "no game is running"}) };
        let refusal = engine.play(&play).err();
        let mut reply = self.describe();
        if let Some(refusal) = refusal {
            assert!(!self.quirks.has("trusting"), "`{text}` is illegal");
            reply["refused"] = refusal.why().into();
        }
        reply
    }
}

impl Mock<'_> {
    fn describe(&mut self) -> Value {
        let engine = self.engine.as_mut().unwrap();
        while engine.step() {}
        let mut reply = json!({"view": engine.view()});
        if self.quirks.has("lists") {
            let mut plays = Vec::new();
            if engine.plays(&mut plays) != Listing::All {
                reply["all_plays"] = false.into();
            }
            reply["plays"] = plays.iter().rev().map(backwards).collect();
            reply["over"] = engine.is_over().into();
        }
        let view = &mut reply["view"];
        if self.quirks.has("backwards") {
            reverse(&mut view["trash"]);
            for player in view["players"].as_array_mut().unwrap() {
                for zone in ["hand", "discard", "in_play", "aside", "reactions"] {
                    reverse(&mut player[zone]);
                }
            }
        }
        if self.quirks.has("partial") {
            remove(view, &["trash", "asking"]);
            for player in view["players"].as_array_mut().unwrap() {
                remove(player, &["aside", "reactions", "score"]);
            }
        }
        if self.quirks.has("in-flux") && view["asking"] != view["phase"] {
            remove(view, &["players", "actions", "buys", "coins"]);
        }
        if self.quirks.has("blind") {
            *view = json!({});
        }
        reply
    }
}

fn assert_supported(card: Card) {
    assert!(SUPPORTED.contains(&card) || Card::BASIC.contains(&card), "{card} is unsupported");
}

/// The play with its cards or labels in the opposite order.
fn backwards(play: &Play) -> String {
    let text = play.to_string();
    match text.splitn(3, ' ').collect::<Vec<_>>()[..] {
        [seat, verb, list] => format!("{seat} {verb} {}", list.rsplit(", ").collect::<Vec<_>>().join(", ")),
        _ => text,
    }
}

fn reverse(list: &mut Value) {
    list.as_array_mut().unwrap().reverse();
}

fn remove(table: &mut Value, keys: &[&str]) {
    table.as_object_mut().unwrap().retain(|key, _| !keys.contains(&key.as_str()));
}
