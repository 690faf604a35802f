//! Binds Domination's model and engine to misplay: generators, invariants, goals and planted faults.
//!
//! ```
//! use misplay::Check;
//! use misplay_domination::{Domination, Fault};
//!
//! let game = Domination::default().with_faults(&[Fault::WindowReopens]);
//! let report = Check::new(&game).run()?;
//! assert!(report.findings[0].case.steps.len() <= 3);
//! # Ok::<(), misplay::Error>(())
//! ```

mod agreement;
mod costly;
mod damage;
mod engine;
mod erased;
mod events;
mod faults;
mod game;
mod goals;
mod invariants;
mod knows;
pub mod lab;
mod model;
mod near_misses;
mod plays;
mod scope;
mod setups;
mod simpler;
mod translate;
mod verdict;

pub use domination_model::{Card, Ending, Play, Setup};

pub use self::engine::EngineSide;
pub use self::faults::Fault;
pub use self::game::Domination;
pub use self::model::ModelSide;
pub use self::scope::Scope;
