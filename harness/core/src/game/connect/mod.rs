//! Wrappers for engines that do not fit the two traits as they stand.

mod by_debug;
mod by_serde;
mod debug_tree;
mod dialogue;

pub use self::by_debug::{DebugPlay, DebugView};
pub use self::by_serde::SerdePlay;
pub use self::dialogue::{Asker, Dialogue};
