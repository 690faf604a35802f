//! misplay's end of the protocol: outside programs in the place of a model or an engine.

mod any_game;
mod compared;
mod cover;
mod descriptions;
mod forms;
mod greeting;
mod group;
mod history;
mod key_paths;
mod link;
mod omit;
mod outside;
mod pipes;
mod playouts;
mod pool;
mod process;
mod program;
mod reply;
mod scope;
mod session;
mod sets;
mod side;
mod spelling;
mod state;
mod tally;
mod trace;

pub use self::any_game::AnyGame;
pub use self::outside::{Outside, Role};
pub use self::process::kill_all_and_exit;
pub use self::program::{Handshake, Limits, Program};
pub use self::tally::Covered;
