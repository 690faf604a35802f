//! The keys of a state that nobody will read in a game, and that a program may therefore leave out.

use super::{Program, scope};

/// Which keys about secrets a game of the search needs. Every other game gets whole states.
#[derive(Clone, Copy)]
pub(super) struct Sparing {
    pub(super) needs_knows: bool,
    pub(super) needs_shown: bool,
}

/// The key of `start` that names them, if there is to be one.
pub(super) fn omitted(program: &Program, leads: bool) -> String {
    let Some(sparing) = scope::sparing().filter(|_| program.omits) else { return String::new() };
    let of_a_follower = if leads { "" } else { r#","illegal","position","weights""# };
    let knows = if sparing.needs_knows { "" } else { r#","knows""# };
    let shown = if !leads && sparing.needs_shown { "" } else { r#","shown""# };
    format!(r#","omit":["inspect"{of_a_follower}{knows}{shown}]"#)
}
