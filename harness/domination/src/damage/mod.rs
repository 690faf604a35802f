//! Damaged saves, and which of them may load.

mod edits;
mod soundness;

use domination_engine::Game;
use misplay::arbitrary::Unstructured;
use misplay::generate;

pub(crate) use self::soundness::is_sound;

/// The game's save, with its bytes damaged or a field edited.
pub(crate) fn save(game: &Game, u: &mut Unstructured<'_>) -> Vec<u8> {
    if generate::one_in(u, 2) {
        return edits::edited(game, u).encode();
    }
    let mut bytes = game.encode();
    generate::damage(u, &mut bytes);
    bytes
}
