//! The ways in: `cargo test`, proptest, proptest-state-machine, libFuzzer, Stateright and plays from elsewhere.

mod abort;
mod cargo_test;
#[cfg(feature = "explore")]
mod explore;
mod fuzz;
mod lockstep;
#[cfg(feature = "proptest")]
mod machine;
#[cfg(feature = "proptest")]
mod machine_test;
#[cfg(feature = "proptest")]
mod strategy;
mod test_runner;
mod watchdog;

pub use self::cargo_test::{FAILURES_FOLDER, assert_replays};
#[cfg(feature = "explore")]
pub use self::explore::{Explorable, Explore, Explored};
pub use self::fuzz::fuzz;
pub use self::lockstep::Lockstep;
#[cfg(feature = "proptest")]
pub use self::machine::{Machine, Reference, Transition};
#[cfg(feature = "proptest")]
pub use self::strategy::{CaseTree, Cases, cases};
