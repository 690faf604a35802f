//! The game of the conformance suite, as ../README.md has it.

use std::sync::LazyLock;
use std::{env, io, process};

use misplay::arbitrary::{self, Unstructured};
use misplay::{Broken, Game, Invalid, Listing, NoModel, Refusal, Rule, Rules, Start, assume, protocol};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

static FAULT: LazyLock<String> = LazyLock::new(|| env::args().nth(1).unwrap_or_default());
const PLAYS: [&str; 3] = ["take 1", "take 2", r#"{"count":3,"verb":"scoop"}"#];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
struct Jar {
    left: i64,
    turn: i64,
    note: String,
}

impl Default for Jar {
    fn default() -> Self {
        Self { left: 9, turn: 0, note: String::new() }
    }
}

struct JarGame;

impl Game for JarGame {
    type Setup = Jar;
    type Play = String;
    type View = Value;
    type Model = NoModel;
    type Engine = Jar;

    fn name(&self) -> &str {
        "jar"
    }

    fn setup(&self, u: &mut Unstructured<'_>, _: Start) -> arbitrary::Result<Jar> {
        let seed = i64::from(u.arbitrary::<u32>()?);
        Ok(Jar { left: 8 + seed % 13, turn: seed % 2, note: "née".into() })
    }

    fn check_setup(&self, jar: &Jar) -> Result<(), Invalid> {
        let is_a_jar = (0..=30).contains(&jar.left) && (0..=1).contains(&jar.turn);
        if is_a_jar { Ok(()) } else { Err(Invalid::new("", "no such jar")) }
    }

    fn model(&self, _: &Jar) -> Option<NoModel> {
        None
    }

    fn engine(&self, jar: &Jar) -> Jar {
        println!("a new jar");
        jar.clone()
    }

    fn rules(&self) -> Vec<Rule<Self>> {
        vec![Rule::new("a take passes the turn", |before: &Value, play: &String, _: &Value| {
            assume(play.starts_with("take"))?;
            Ok(json!({"turn": i64::from(before["turn"] == 0)}))
        })]
    }
}

fn spill() {
    panic!("the jar broke");
}

impl Rules<JarGame> for Jar {
    fn plays(&self, plays: &mut Vec<String>) -> Listing {
        plays.extend(PLAYS.into_iter().take(self.left as usize).map(String::from));
        Listing::All
    }

    fn play(&mut self, play: &String) -> Result<(), Refusal> {
        let mut count = PLAYS.iter().position(|known| known == play).map_or(0, |index| index as i64 + 1);
        if (FAULT.as_str(), count, self.left) == ("accepts", 2, 1) {
            count = 1;
        }
        let fault = if (count, self.left) == (2, 5) { FAULT.as_str() } else { "sound" };
        if count == 0 || count > self.left || fault == "refuses" {
            return Err("not in the jar".into());
        }
        match fault {
            "crash" => spill(),
            "exit" => process::exit(3),
            "invariant" => (self.left, self.turn) = (31, 1 - self.turn),
            "rule" => self.left -= count,
            _ => (self.left, self.turn) = (self.left - count, 1 - self.turn),
        }
        Ok(())
    }

    fn picture(&self) -> Option<String> {
        Some(format!("({})\n糖", "o".repeat(usize::try_from(self.left).ok()?)))
    }

    fn view(&self) -> Value {
        let Self { left, turn, note } = self;
        json!({
            "left": left,
            "turn": turn,
            "note": note,
            "empty": *left == 0,
            "winner": (*left == 0).then_some(1 - turn),
            "weight": *left as f64 + 0.1,
            "serial": 9_007_199_254_740_993 + left + i64::from(*FAULT == "view" && *left == 4),
            "label": "crème 糖 🍬 \"q\" \\ \n\t\u{1}",
            "shelf": {"rows": [[left, -1], []], "lid": {}},
        })
    }

    fn is_over(&self) -> Option<bool> {
        Some(self.left == 0)
    }

    fn position(&self) -> Option<Jar> {
        Some(self.clone())
    }

    fn invariants(&self) -> Result<(), Broken> {
        if self.left > 30 { Err(Broken::new("the jar holds at most 30")) } else { Ok(()) }
    }
}

fn main() -> io::Result<()> {
    let (requests, replies) = protocol::channel()?;
    protocol::serve(&JarGame, "jar", |jar| JarGame.engine(jar), requests, replies)
}
