//! What the engine says of a card that turned up in a hand, against what the model says.

use std::collections::{BTreeMap, BTreeSet};

use domination_engine::Card;

use crate::{translate, wording};

#[derive(Default)]
pub(crate) struct CardsMet {
    cards: BTreeSet<Card>,
    by_reaction: BTreeMap<&'static str, Card>,
}

impl CardsMet {
    pub(crate) fn meet(&mut self, card: Card) {
        if !self.cards.insert(card) {
            return;
        }
        macro_rules! facts {
            ($card:expr) => {{
                let card = $card;
                let types = [card.is_action(), card.is_treasure(), card.is_victory()];
                let numbers = (card.cost(), card.worth(), card.points());
                (card.to_string(), numbers, types, card.is_attack(), card.is_reaction())
            }};
        }
        let known = translate::card(card);
        assert_eq!(facts!(card), facts!(known));
        assert_eq!(card.is_curse(), known == domination_model::Card::Curse, "{known} is a Curse");
        assert_eq!(!card.rule().is_nothing(), known.is_action(), "{known} has a text");
        assert_eq!(card.reaction().is_some(), known.is_reaction(), "{known} has a reaction");
        if let Some(description) = card.reaction().map(|reaction| reaction.description()) {
            wording::is_well_formed(description);
            assert_eq!(self.by_reaction.insert(description, card), None, "{known} reads as another reaction");
        }
    }
}
