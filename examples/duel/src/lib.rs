//! A small two-player duel, and the example of `docs/how-to/rust.md`.
//!
//! Each fighter has up to 20 life and up to 5 cards. On a turn, one either casts a card, which uses it up, or
//! rests and draws two. Cards are drawn at random from an endless deck. A shield takes damage before life does.
//! The duel ends when a card leaves a fighter with no life.
//!
//! | card | text |
//! | --- | --- |
//! | Strike | Deal 3 damage. |
//! | Mend | Heal 4. |
//! | Drain | Deal 2 damage, then heal 2. |
//! | Ward | Your shield becomes 3. |
//! | Gamble | Flip a coin. Heads: deal 6 damage. Tails: take 2 damage. |
//! | Rally | If you have less life than your foe, heal 5 and draw a card. Otherwise deal 1 damage. |
//! | Hex | The next card that your foe casts damages them wherever it would heal them. |

mod binding;
mod dice;
mod engine;
mod model;
mod play;
mod rule;
mod state;

pub use binding::Duel;
pub use dice::Dice;
pub use engine::Engine;
pub use model::Model;
pub use play::{Card, Play};
pub use rule::{Rewrite, Rule, Target, healing_harms};
pub use state::{FULL_HAND, FULL_LIFE, Fighter, State};
