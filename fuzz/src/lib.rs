//! What the fuzz targets share.

mod faults;
mod invariants;
mod memory;
mod playout;

pub use faults::game_from_environment;
pub use invariants::assert_invariants;
pub use memory::in_proportion;
pub use playout::play_on;
