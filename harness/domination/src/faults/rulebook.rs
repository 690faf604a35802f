//! Faults in the rules tree.

use std::sync::LazyLock;

use domination_engine::Card;
use domination_engine::internals::Rulebook;
use domination_engine::rules::{Op, Place, Rule};

use super::{Fault, FaultSet};

pub(super) fn with(faults: FaultSet) -> &'static Rulebook {
    static LOOPING: LazyLock<&Rulebook> = LazyLock::new(|| Rulebook::edited(loop_on_last_card));
    if faults.has(Fault::DrawLoopsOnLastCard) { *LOOPING } else { Rulebook::standard() }
}

/// Library takes the cards aside for cards still to draw, and so goes round again when the deck yields none.
fn loop_on_last_card(card: Card, text: &mut Rule) {
    if let (Card::Library, Rule::And(parts)) = (card, text) {
        let ops =
            vec![Op::Size(Place::Hand), Op::StopAt(7), Op::Size(Place::Aside), Op::StopBelow(1), Op::Jump(0)];
        parts.insert(1, Rule::StackChoice { ops, then: Rule::NOTHING.into() });
    }
}
