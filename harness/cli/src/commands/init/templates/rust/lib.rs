//! The game, for the tests, the fuzz target and the `misplay` command. Use your own engine instead of the sample.

use misplay::arbitrary::{self, Unstructured};
use misplay::{Broken, DebugView, Game, Listing, NoModel, Refusal, Rules, SerdePlay, Start};
use serde::{Deserialize, Serialize};

/// The sample: two seats take one to three stones in turn. A state needs only `Debug`.
#[derive(Debug)]
pub struct Nim {
    stones: i64,
    turn: u8,
}

/// A move needs only serde's traits. One with `Display` and `FromStr` needs no `SerdePlay` around it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    Take(i64),
}

impl Nim {
    fn moves(&self) -> Vec<Move> {
        (1..=self.stones.min(3)).map(Move::Take).collect()
    }

    fn make(&mut self, Move::Take(count): Move) -> Result<(), String> {
        if !(1..=3).contains(&count) || count > self.stones {
            return Err(format!("cannot take {count}"));
        }
        (self.stones, self.turn) = (self.stones - count, 1 - self.turn);
        Ok(())
    }
}

/// A position, or the seed of all the game's randomness.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    seed: u32,
    stones: Option<i64>,
    turn: u8,
}

pub struct MyGame;

impl Game for MyGame {
    type Setup = Setup;
    type Play = SerdePlay<Move>;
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
    fn plays(&self, plays: &mut Vec<SerdePlay<Move>>) -> Listing {
        plays.extend(self.moves().into_iter().map(SerdePlay));
        Listing::All
    }

    // misplay also sends illegal moves, which the engine must refuse. Do not filter them with
    // `self.moves()`. If your engine does not validate moves, refuse them here.
    fn play(&mut self, play: &SerdePlay<Move>) -> Result<(), Refusal> {
        Ok(self.make(play.0)?)
    }

    fn view(&self) -> DebugView {
        DebugView::of(self)
    }

    fn is_over(&self) -> Option<bool> {
        Some(self.stones == 0)
    }

    // A setup that starts a game from this state. With it, failures shrink to fewer plays.
    fn position(&self) -> Option<Setup> {
        Some(Setup { seed: 0, stones: Some(self.stones), turn: self.turn })
    }

    fn invariants(&self) -> Result<(), Broken> {
        if self.stones < 0 { Err(Broken::new("no pile is negative")) } else { Ok(()) }
    }
}
