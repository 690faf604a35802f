//! Finds the rule faults of turn-based game engines.
//!
//! misplay plays generated games through your engine and a plain model of its rules, compares the two after
//! every play, and shrinks each failure to a position and a few plays.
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
//! // The game ties the two together, and draws start positions.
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
//! | get shorter failures | [`Rules::position`] and [`Game::simpler`] |
//! | be sure that the search got to the corners | [`Game::goals`], [`Rules::reached`] and [`generate`] |
//! | check that illegal plays are refused | [`Rules::near_misses`] |
//! | keep scenarios and failures as files | [`Case`] and [`assert_replays`] |
//! | write proptest properties | [`cases`], or [`Machine`] for proptest-state-machine |
//! | write a fuzz target | [`fuzz()`] |
//! | check plays that come from a bot or a record | [`Lockstep`] |
//! | test a program in another language | [`protocol`] |
//! | try every line from a position | `Explore`, with the `explore` feature |

mod case;
mod diff;
mod disagreement;
mod error;
#[cfg(feature = "explore")]
mod explore;
mod failure;
mod finding;
mod fuzz;
mod game;
pub mod generate;
mod goals;
mod guard;
mod lockstep;
mod machine;
pub mod protocol;
mod random;
mod render;
mod replay;
mod rules;
mod runner;
mod search;
mod shrink;
mod side;
mod source;
mod strategy;
mod testing;
pub mod text;

pub use arbitrary;
pub use proptest;
pub use proptest_state_machine;

pub use self::case::{Case, Step, case_files};
pub use self::diff::Difference;
pub use self::error::{Error, Invalid};
#[cfg(feature = "explore")]
pub use self::explore::{Explorable, Explore, Explored};
pub use self::failure::{Failure, Kind, Stop};
pub use self::finding::Finding;
pub use self::fuzz::fuzz;
pub use self::game::{Game, Start};
pub use self::goals::Reached;
pub use self::guard::guard;
pub use self::lockstep::Lockstep;
pub use self::machine::{Machine, Reference, Transition};
pub use self::render::Explanation;
pub use self::replay::{Frame, Replay};
pub use self::rules::{Broken, Listing, NoModel, Refusal, Rules};
pub use self::search::{Check, Goal, Monitor, Report};
pub use self::strategy::{CaseTree, Cases, cases};
pub use self::testing::{FAILURES_FOLDER, assert_replays};
