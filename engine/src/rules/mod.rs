//! Cards as data: trees that can be printed, inspected and rewritten.
//!
//! ```
//! use domination_engine::Card;
//! use domination_engine::rules::Rewrite;
//!
//! let mut festival = Card::Festival.rule().clone();
//! assert_eq!(festival.to_string(), "+2 actions, +1 buy, +2 coins");
//!
//! Rewrite::SwapCardsAndCoins.apply(&mut festival);
//! assert_eq!(festival.to_string(), "+2 actions, +1 buy, +2 cards");
//! ```

pub(crate) mod book;
mod cards;
mod op;
mod pick;
mod print;
pub(crate) mod rewrite;
mod tree;

pub(crate) use book::{Node, NodeId, Rulebook};
pub use op::Op;
pub use pick::{Count, Filter, Pick, Place};
pub use rewrite::Rewrite;
pub(crate) use rewrite::Rewrites;
pub use tree::{Bonus, Condition, Reaction, Rule, Target};
