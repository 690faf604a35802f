//! Finds the rule faults of turn-based game engines.
//!
//! misplay plays generated games through your engine and a plain model of its rules, compares the two after
//! every play, and shrinks each failure to a position and a few plays.
//!
//! The terms are those of the manual's glossary, `docs/reference/glossary.md`. These are the main types:
//!
//! | type | what it is |
//! | --- | --- |
//! | [`Game`] | Ties an engine to its model, and generates setups |
//! | [`Rules`] | What each side implements, whether it is the engine or the model |
//! | [`Check`] | A search for faults |
//! | [`Case`] | A setup and a list of plays. Each is a [`Step`], which is either legal or must be refused |
//! | [`Failure`] | A check that did not hold in one case. Its [`Signature`] identifies it across cases |
//! | [`Finding`] | A fault as it is reported, with one shrunk case |
//! | [`Error`] | Bad input, or a program that cannot be used. It is never a fault of the game |
//!
//! # Example
//!
//! ```
//! use misplay::arbitrary::{self, Unstructured};
//! use misplay::{Check, Game, Listing, Refusal, Rules, Start};
//! use serde::{Deserialize, Serialize};
//!
//! // The game: `guard` adds 1 shield, and `hit` deals 2 damage, of which each shield stops 1.
//! #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
//! struct Hero { health: u32, shield: u32 }
//!
//! // The model says the rules as plainly as it can.
//! struct Model(Hero);
//!
//! impl Rules<Brawl> for Model {
//!     fn plays(&self, plays: &mut Vec<String>) -> Listing {
//!         if self.0.health > 0 {
//!             plays.extend(["guard".into(), "hit".into()]);
//!         }
//!         Listing::All
//!     }
//!
//!     fn play(&mut self, play: &String) -> Result<(), Refusal> {
//!         let Hero { health, shield } = &mut self.0;
//!         match play.as_str() {
//!             _ if *health == 0 => return Err("the hero has fallen".into()),
//!             "guard" => *shield += 1,
//!             _ => for _ in 0..2 {
//!                 if *shield > 0 { *shield -= 1 } else { *health = health.saturating_sub(1) }
//!             },
//!         }
//!         Ok(())
//!     }
//!
//!     fn view(&self) -> Hero { self.0.clone() }
//! }
//!
//! // The engine is the code that you ship. This one lets a last shield stop a whole hit.
//! struct Engine(Hero);
//!
//! impl Rules<Brawl> for Engine {
//!     fn plays(&self, _: &mut Vec<String>) -> Listing { Listing::Sample }
//!
//!     fn play(&mut self, play: &String) -> Result<(), Refusal> {
//!         let Hero { health, shield } = &mut self.0;
//!         match (play.as_str(), *health, *shield) {
//!             (_, 0, _) => return Err("game over".into()),
//!             ("guard", ..) => *shield += 1,
//!             (.., 0) => *health = health.saturating_sub(2),
//!             _ => *shield = shield.saturating_sub(2),
//!         }
//!         Ok(())
//!     }
//!
//!     fn view(&self) -> Hero { self.0.clone() }
//! }
//!
//! // The game ties the two together, and generates setups.
//! struct Brawl;
//!
//! impl Game for Brawl {
//!     type Setup = Hero;
//!     type Play = String;
//!     type View = Hero;
//!     type Model = Model;
//!     type Engine = Engine;
//!
//!     fn name(&self) -> &str { "brawl" }
//!
//!     fn setup(&self, u: &mut Unstructured<'_>, _: Start) -> arbitrary::Result<Hero> {
//!         Ok(Hero { health: u.int_in_range(1..=20)?, shield: u.int_in_range(0..=1)? })
//!     }
//!
//!     fn model(&self, hero: &Hero) -> Option<Model> { Some(Model(hero.clone())) }
//!
//!     fn engine(&self, hero: &Hero) -> Engine { Engine(hero.clone()) }
//! }
//!
//! // In a test, `Check::new(&Brawl).assert()` also saves the case and says how to replay it.
//! let report = Check::new(&Brawl).run()?;
//! let finding = &report.findings[0];
//! assert_eq!(finding.failure.summary, "model and engine differ at health");
//! assert!(finding.case.steps.len() <= 2);
//! println!("{}", finding.failure.explain(&finding.case));
//! # Ok::<(), misplay::Error>(())
//! ```
//!
//! # Where to go next
//!
//! | to | use |
//! | --- | --- |
//! | test an engine that has no model yet | [`NoModel`], with [`Rules::invariants`] and [`Rules::is_over`] |
//! | state one rule | [`Game::rules`] and [`Rule`] |
//! | check that both seats, or both halves of the board, have the same rules | [`Game::symmetries`] |
//! | model one part of the game | [`Game::simplified_model`] and [`SimplifiedModel`] |
//! | use a serde enum as a play | [`SerdePlay`] |
//! | use moves and states that have only `Debug` | [`DebugPlay`] and [`DebugView`] |
//! | connect an engine that calls its players | [`Dialogue`] |
//! | check undo, saves and copies | [`Rules::undo`], [`Rules::reload`] and [`Rules::copy`] |
//! | check that a damaged save is refused or safe | [`Rules::load_damaged`] |
//! | check that events are enough to keep a display up to date | [`Rules::view_from_events`] |
//! | compare prompts and refusals with the model | [`Game::costly_invariants`] |
//! | check that no seat is sent a secret | [`Rules::knows`] and [`Rules::shown`] |
//! | check that chance is fair, and have the model follow it | [`Dice`], [`Rules::drew`] and [`follow`] |
//! | check that the game can always end | [`Game::must_end`] |
//! | check that a position loses nothing | [`Game::whole_position`] |
//! | get shorter failures | [`Rules::position`] and [`Game::simpler`] |
//! | be sure that the search reached rare situations | [`Game::goals`], [`Rules::reached`] and [`generate`] |
//! | name and sort failures by your own verbs | [`Game::describe`] |
//! | check that illegal plays are refused | [`Rules::near_misses`] |
//! | keep scenarios and failures as files | [`Case`] and [`assert_replays`] |
//! | write proptest properties | `cases`, or `Machine` for proptest-state-machine |
//! | write a fuzz target | [`fuzz()`] |
//! | use the viewer, `corpus`, `diff` and `lab` | [`serve_game`] |
//! | check plays that come from a bot or a record | [`Lockstep`] |
//! | test a program in another language | [`protocol`] |
//! | try every line from a position | `Explore`, with the `explore` feature |

mod error;
mod json;
mod random;
#[doc(hidden)]
pub mod shell;
pub mod text;

// The eight concepts of `docs/architecture.md`.
mod case;
mod checks;
mod executor;
mod failure;
mod game;
mod search;
mod triage;
mod variation;

mod drivers;
mod policy;
pub mod protocol;
#[doc(hidden)]
pub mod releases;
#[cfg(test)]
mod specimen;

pub use arbitrary;
#[cfg(feature = "proptest")]
pub use {proptest, proptest_state_machine};

pub use self::case::{Case, Finding, Replay, Standing, Step, case_files};
#[cfg(feature = "proptest")]
pub use self::drivers::{CaseTree, Cases, Machine, Reference, Transition, cases};
#[cfg(feature = "explore")]
pub use self::drivers::{Explorable, Explore, Explored};
pub use self::drivers::{FAILURES_FOLDER, Lockstep, assert_replays, fuzz};
pub use self::error::{Error, Invalid};
pub use self::failure::{Difference, Explanation, Failure, Kind, Signature, Stop, guard};
pub use self::game::{
    AnyOf, Asker, Broken, DebugPlay, DebugView, Description, Dialogue, Dice, Draw, Game, Listing, NoModel,
    Reached, Refusal, Rule, Rules, SerdePlay, SideTuning, Simplified, SimplifiedModel, Snapshot, Start,
    Symmetry, Testable, Tuning, Unmodelled, assume, follow, generate,
};
pub use self::protocol::serve_game;
pub use self::search::{Check, Goal, Modelled, Monitor, Report};

#[doc(hidden)]
pub use self::{case::recording, search::covers};

/// How often the search does what, for the benchmark's peers to do the same.
#[doc(hidden)]
pub mod rates {
    pub use crate::executor::STEPS_TO_A_NEAR_MISS;
    pub use crate::search::CASES_TO_A_THOROUGH_ONE;
}
