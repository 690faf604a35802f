//! Engines and models in any language: programs that speak one JSON object a line.
//!
//! [`Program`] starts one, [`Outside`] puts it in the place of a game's model or engine, and [`serve`] is the
//! other end, for a model or engine in Rust.

mod channel;
mod client;
mod server;

pub use self::channel::channel;
pub use self::client::{AnyGame, Handshake, Limits, Outside, Program, Role, kill_all_and_exit};
pub(crate) use self::client::{Held, Host, Patience, Programs, Summarized, renamed, summarize};

#[doc(hidden)]
pub use self::client::{Course, Covered, Erased, Guide, Lens, Turn};
pub use self::server::{serve, serve_game};

const VERSION: u64 = 1;
const SOCKET_VARIABLE: &str = "MISPLAY_SOCKET";
const TOKEN_VARIABLE: &str = "MISPLAY_TOKEN";
