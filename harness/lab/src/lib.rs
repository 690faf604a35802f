//! Measures a game's rules by letting bots play them. It knows no game.
//!
//! Implement [`RuleSet`], write some [`Bot`]s, and run an [`Experiment`]. Here two players take one or two
//! sticks from a heap, and whoever takes the last one wins:
//!
//! ```
//! use misplay::Refusal;
//! use misplay_lab::{Bot, Counter, Experiment, RuleSet, Scorecard};
//!
//! struct Nim;
//! struct Heap { sticks: u32, turn: usize }
//!
//! impl RuleSet for Nim {
//!     type State = Heap;
//!     type Play = u32;
//!     type Sight<'s> = u32;
//!
//!     fn name(&self) -> &str { "ten sticks" }
//!     fn seats(&self) -> usize { 2 }
//!     fn start(&self, _seed: u32) -> Heap { Heap { sticks: 10, turn: 0 } }
//!     fn to_act(&self, heap: &Heap) -> Option<usize> { (heap.sticks > 0).then_some(heap.turn) }
//!     fn plays(&self, heap: &Heap, plays: &mut Vec<u32>) { plays.extend(1..=heap.sticks.min(2)) }
//!     fn sight(&self, heap: &Heap, _seat: usize) -> u32 { heap.sticks }
//!     fn play(&self, heap: &mut Heap, &take: &u32, card: &mut Scorecard) -> Result<(), Refusal> {
//!         if !(1..=heap.sticks.min(2)).contains(&take) {
//!             return Err("take one or two of the sticks that are left".into());
//!         }
//!         card.add(heap.turn, 0, take);
//!         *heap = Heap { sticks: heap.sticks - take, turn: 1 - heap.turn };
//!         Ok(())
//!     }
//!     fn finish(&self, heap: &Heap, card: &mut Scorecard) { card.win(1 - heap.turn) }
//!     fn setup(&self, _seed: u32) -> serde_json::Value { serde_json::json!({"sticks": 10}) }
//!     fn spell(&self, take: &u32) -> String { format!("take {take}") }
//! }
//!
//! let expert = Bot::<Nim>::new("expert", |sticks, _plays, _dice| (sticks % 3).max(1));
//! let counters = vec![Counter::new("sticks", "The sticks that it took")];
//! let report = Experiment::new("nim", counters, vec![Nim], vec![expert, Bot::random()])?.games(1_000)?.run()?;
//! assert!(report.rows[0].number("wins_low") > Some(0.9));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod bot;
mod caveat;
mod choices;
mod columns;
mod counter;
mod differences;
mod experiment;
mod histogram;
mod hosted;
mod local;
mod offer;
mod plain;
mod record;
mod report;
mod run;
mod search;
mod seating;
mod seats;
mod stats;
mod stuck;
mod totals;
mod winners;

pub use self::bot::{Bot, Dice};
pub use self::choices::Choice;
pub use self::columns::{Column, Format, Section};
pub use self::counter::{Counter, Scorecard};
pub use self::differences::Difference;
pub use self::experiment::Experiment;
pub use self::histogram::Distribution;
pub use self::local::RuleSet;
pub use self::offer::{Listed, Offer};
pub use self::record::Record;
pub use self::report::{Report, Row};
pub use self::run::{Halt, Referee};
use self::search::SEARCH;
pub use self::seats::SeatWins;
