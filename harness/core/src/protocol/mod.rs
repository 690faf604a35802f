//! Engines and models in any language: programs that speak one JSON object a line.
//!
//! [`Program`] starts one, [`Outside`] puts it in the place of a game's model or engine, and [`serve`] is the
//! other end, for a model or engine in Rust.

mod any_game;
mod coverage;
mod glance;
mod outside;
mod player;
mod pool;
mod process;
mod program;
mod reply;
mod server;
mod session;
mod trace;

pub use self::any_game::AnyGame;
pub use self::outside::{Outside, Role};
pub use self::process::kill_all_and_exit;
pub use self::program::{Handshake, Limits, Program};
pub use self::server::serve;

const VERSION: u64 = 1;
