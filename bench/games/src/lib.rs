//! Small games with sound rules and planted faults: three with ten faults each, and two with 14 deep ones.
//!
//! The benchmark is only fair while whoever works on the search does not know the faults. This file is safe
//! to read, and the faults' public names say nothing. The games' folders and `tests/witnesses` give them away.

mod belote;
mod cards;
mod faults;
mod fords;
mod holdem;
mod minichess;
mod wharf;

use serde_json::Value;

/// A game, and the faults that can be switched on in it.
pub struct Subject {
    pub name: &'static str,
    pub faults: &'static [Fault],
    /// A real game's start, as a JSON object.
    pub opening: fn(seed: u32) -> Value,
    /// The sound game, or the game with the named fault. A setup gets the same verdict from both.
    #[expect(clippy::type_complexity, reason = "the signature is clearer in place than behind an alias")]
    pub start: fn(setup: &Value, fault: Option<&str>) -> Result<Box<dyn Table>, String>,
}

pub struct Fault {
    pub name: &'static str,
    /// Kept for the final measurement, and not for tuning.
    pub held_out: bool,
}

/// A game in progress.
pub trait Table: Send {
    /// All legal plays. Empty just when the game is over.
    fn plays(&self) -> Vec<String>;
    /// Refuses any text that `plays` does not list, and then changes nothing.
    fn play(&mut self, play: &str) -> Result<(), String>;
    fn view(&self) -> Value;
    /// A setup from which `start` continues in just this state. `None` once the game is over.
    fn position(&self) -> Option<Value>;
}

pub const SUBJECTS: [Subject; 3] = [minichess::SUBJECT, holdem::SUBJECT, belote::SUBJECT];

/// Games whose faults take uniformly random play seconds to meet.
pub const DEEP_SUBJECTS: [Subject; 2] = [wharf::SUBJECT, fords::SUBJECT];

fn require(holds: bool, why: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(why.to_owned()) }
}
