//! misplay's end of the protocol: outside programs in the place of a model or an engine.

mod any_game;
mod compared;
mod cover;
mod descriptions;
mod forms;
mod frames;
mod greeting;
mod group;
mod handshake;
mod history;
mod host;
mod link;
mod outside;
mod pipes;
mod pool;
mod process;
mod program;
mod programs;
mod reply;
mod session;
mod sets;
mod spelling;
mod state;
mod summary;
mod tally;
mod trace;

pub use self::any_game::AnyGame;
pub use self::handshake::Handshake;
pub(crate) use self::host::{Held, Host, Patience};
pub use self::outside::{Erased, Outside, RandomGame, Role};
pub use self::process::kill_all_and_exit;
pub use self::program::{Limits, Program};
pub(crate) use self::programs::Programs;
pub(crate) use self::summary::{Doubt, summarize};
pub use self::tally::Covered;
