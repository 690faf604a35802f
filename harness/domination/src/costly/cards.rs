//! What the engine says of a card, against what the model says.

use domination_engine::Card;

use super::wording;
use crate::translate;
use crate::verdict::{Verdict, ensure};

pub(super) fn is_as_in_the_model(card: Card) -> Verdict {
    macro_rules! facts {
        ($card:expr) => {{
            let card = $card;
            let types = [card.is_action(), card.is_treasure(), card.is_victory()];
            (
                card.name(),
                card.cost(),
                card.worth(),
                card.points(),
                types,
                card.is_attack(),
                card.is_reaction(),
            )
        }};
    }
    let known = translate::card(card);
    let (ours, theirs) = (facts!(known), facts!(card));
    ensure!(ours == theirs, "the model has {ours:?}, and the engine {theirs:?}");
    ensure!(card.is_curse() == (known == domination_model::Card::Curse), "is {known} a Curse?");
    ensure!(
        card.rule().is_nothing() != known.is_action(),
        "{known} must have a text just if it is an Action"
    );
    let description = |card: Card| card.reaction().map(|reaction| reaction.description());
    let own = description(card);
    ensure!(own.is_some() == known.is_reaction(), "{known} must react just if it is a Reaction");
    let Some(text) = own else { return Ok(()) };
    let alike = Card::ALL.into_iter().find(|&it| it != card && it.is_reaction() && description(it) == own);
    ensure!(alike.is_none(), "{known} reads as another Reaction: {text}");
    wording::is_well_formed(text)
}
