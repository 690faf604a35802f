//! Finds the rule faults of turn-based game engines.

mod case;
mod diff;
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
