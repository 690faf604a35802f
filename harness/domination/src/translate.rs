//! The model's words in the engine's, and back. The two crates share no type.

use domination_engine as engine;
use domination_model as model;

// Each side numbers its cards and labels in the order of their names, which the test below holds them to.

#[inline]
pub(crate) fn card(card: engine::Card) -> model::Card {
    model::Card::ALL[card as usize]
}

#[inline]
pub(crate) fn engine_card(card: model::Card) -> engine::Card {
    engine::Card::ALL[card as usize]
}

pub(crate) fn engine_setup(setup: &model::Setup) -> engine::Setup {
    let cards = |cards: &[model::Card]| cards.iter().copied().map(engine_card).collect();
    let seat = |seat: &model::Seat| engine::Seat {
        hand: cards(&seat.hand),
        deck: cards(&seat.deck),
        discard: cards(&seat.discard),
        in_play: cards(&seat.in_play),
        tokens: seat.tokens,
        chance: seat.chance,
    };
    let mut translated = engine::Setup::new(match &setup.players {
        model::Players::Deal(count) => engine::Players::Deal(*count),
        model::Players::Seats(seats) => engine::Players::Seats(seats.iter().map(seat).collect()),
    });
    translated.seed = setup.seed;
    translated.kingdom = cards(&setup.kingdom);
    translated.supply = setup.supply.iter().map(|(&card, &size)| (engine_card(card), size)).collect();
    translated.trash = cards(&setup.trash);
    translated.ending = match setup.ending {
        model::Ending::Short => engine::Ending::Short,
        model::Ending::Long => engine::Ending::Long,
    };
    (translated.turn, translated.actions) = (setup.turn, setup.actions);
    (translated.buys, translated.coins) = (setup.buys, setup.coins);
    translated
}

macro_rules! plays {
    ($name:ident, $from:ident => $to:ident, $card:ident) => {
        #[inline]
        pub(crate) fn $name(play: &$from::Play) -> $to::Play {
            let verb = match &play.verb {
                $from::Verb::Play(named) => $to::Verb::Play($card(*named)),
                $from::Verb::Buy(named) => $to::Verb::Buy($card(*named)),
                $from::Verb::End => $to::Verb::End,
                $from::Verb::React(named) => $to::Verb::React($card(*named)),
                $from::Verb::Done => $to::Verb::Done,
                $from::Verb::Pick(named) => $to::Verb::Pick(named.iter().copied().map($card).collect()),
                $from::Verb::Choose(labels) => {
                    $to::Verb::Choose(labels.iter().map(|&label| $to::Label::ALL[label as usize]).collect())
                }
                $from::Verb::Yes => $to::Verb::Yes,
                $from::Verb::No => $to::Verb::No,
            };
            $to::Play { seat: play.seat, verb }
        }
    };
}

plays!(play, engine => model, card);
plays!(engine_play, model => engine, engine_card);

#[inline]
pub(crate) fn phase(phase: engine::Phase) -> model::Phase {
    match phase {
        engine::Phase::Action => model::Phase::Action,
        engine::Phase::Buy => model::Phase::Buy,
        engine::Phase::Over => model::Phase::Over,
    }
}

#[inline]
pub(crate) fn asking(asking: engine::Asking) -> model::Asking {
    match asking {
        engine::Asking::Action => model::Asking::Action,
        engine::Asking::Buy => model::Asking::Buy,
        engine::Asking::React => model::Asking::React,
        engine::Asking::Pick => model::Asking::Pick,
        engine::Asking::Choose => model::Asking::Choose,
        engine::Asking::YesNo => model::Asking::YesNo,
        engine::Asking::Nothing => model::Asking::Nothing,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sides_number_their_names_alike() {
        let cards: Vec<_> = model::Card::ALL.iter().map(|card| card.name()).collect();
        assert_eq!(cards, engine::Card::ALL.map(engine::Card::name));
        let labels: Vec<_> = model::Label::ALL.iter().map(|label| label.name()).collect();
        assert_eq!(labels, engine::Label::ALL.map(engine::Label::name));
    }
}
