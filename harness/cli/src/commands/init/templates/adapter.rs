//! Serves a game to `misplay check`. Use your own engine in the place of the sample.

use std::fmt;
use std::str::FromStr;

use misplay::arbitrary::{self, Unstructured};
use misplay::{Broken, DebugView, Game, Listing, NoModel, Refusal, Rules, Start};
use serde::{Deserialize, Serialize};

/// The sample: two seats take one to three stones in turn. A state needs only `Debug`.
#[derive(Debug)]
struct Nim {
    stones: i64,
    turn: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Take(i64);

impl Nim {
    fn moves(&self) -> Vec<Take> {
        (1..=self.stones.min(3)).map(Take).collect()
    }

    fn make(&mut self, Take(count): Take) -> Result<(), String> {
        if !(1..=3).contains(&count) || count > self.stones {
            return Err(format!("cannot take {count}"));
        }
        (self.stones, self.turn) = (self.stones - count, 1 - self.turn);
        Ok(())
    }
}

// A move is written as text, and must be read back from it even if it is illegal.
impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "take {}", self.0)
    }
}

impl FromStr for Take {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.strip_prefix("take ").and_then(|count| count.parse().ok()).map(Take).ok_or("it is no move")
    }
}

/// A seed, from which all chance must come, or else a position.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Setup {
    seed: u32,
    stones: Option<i64>,
    turn: u8,
}

struct MyGame;

impl Game for MyGame {
    type Setup = Setup;
    type Play = Take;
    type View = DebugView;
    type Model = NoModel;
    type Engine = Nim;

    fn name(&self) -> &str {
        "my-game"
    }

    fn setup(&self, u: &mut Unstructured<'_>, _: Start) -> arbitrary::Result<Setup> {
        Ok(Setup { seed: u.arbitrary()?, ..Setup::default() })
    }

    fn model(&self, _: &Setup) -> Option<NoModel> {
        None
    }

    fn engine(&self, setup: &Setup) -> Nim {
        Nim { stones: setup.stones.unwrap_or(5 + i64::from(setup.seed % 16)), turn: setup.turn }
    }

    // Checks that a game which starts from a position plays like the one that gave it.
    fn whole_position(&self) -> bool {
        true
    }
}

// `undo`, `reload`, `copy`, `knows`, `shown` and `drew` each find another kind of fault.
impl Rules<MyGame> for Nim {
    fn plays(&self, plays: &mut Vec<Take>) -> Listing {
        plays.extend(self.moves());
        Listing::All
    }

    // Illegal moves come here too, to test the engine's own validator. A guard with `self.moves()` would hide
    // its faults. Only for an engine that trusts its caller, guard here, as `DebugPlay::among` does.
    fn play(&mut self, play: &Take) -> Result<(), Refusal> {
        Ok(self.make(*play)?)
    }

    fn view(&self) -> DebugView {
        DebugView::of(self)
    }

    fn is_over(&self) -> Option<bool> {
        Some(self.stones == 0)
    }

    // A setup that starts a game from right here. It makes failures short.
    fn position(&self) -> Option<Setup> {
        Some(Setup { seed: 0, stones: Some(self.stones), turn: self.turn })
    }

    fn invariants(&self) -> Result<(), Broken> {
        if self.stones < 0 { Err(Broken::new("no pile is negative")) } else { Ok(()) }
    }
}

fn main() -> std::io::Result<()> {
    let (requests, replies) = misplay::protocol::channel()?;
    misplay::protocol::serve(&MyGame, "my engine", |setup| MyGame.engine(setup), requests, replies)
}
