//! A display that sees only plays and events must keep up with the game.

use domination_engine::rules::{Bonus, Place};
use domination_engine::{Card, Event, Game, Phase, Play, Verb};
use domination_model::{Model, Note};

const OWN_PLACES: [Place; 5] = [Place::Hand, Place::Deck, Place::Discard, Place::InPlay, Place::Aside];
const DISCARDED_FROM: &[Place] = &[Place::Hand, Place::Deck, Place::InPlay, Place::Aside];
const GAINED_FROM: &[Place] = &[Place::Supply, Place::Trash];
const TRASHED_FROM: &[Place] = &[Place::Hand, Place::Aside, Place::Supply];

/// The events of one play, drawn over the screen from before it, give the screen after it.
pub(crate) fn tell_what_changed(before: &Game, play: &Play, told: &[Event], after: &Game) {
    let (mut screen, mut wanted) = (Screen::of(before), Screen::of(after));
    let seat = play.seat;
    match play.verb {
        Verb::Play(card) => {
            assert!(told.contains(&Event::Played { seat, card }), "{play:?} is not among {told:?}");
            screen.actions -= 1;
        }
        Verb::React(card) => assert_eq!(told.first(), Some(&Event::Reacted { seat, card })),
        Verb::End => assert!(
            !told.contains(&Event::GotBonus { seat, bonus: Bonus::Coins(0) }),
            "a hand without Treasure is said to pay"
        ),
        _ => {}
    }
    // Some events do not say where their card came from. It must be a place that is left with one too many.
    let arrivals: Vec<_> = told.iter().filter_map(|&event| screen.show(event)).collect();
    for (seat, card, sources) in arrivals {
        let source =
            sources.iter().find(|&&from| screen.count(seat, from, card) > wanted.count(seat, from, card));
        screen.take(seat, *source.unwrap_or_else(|| panic!("{card} came from nowhere in {told:?}")), card);
    }
    screen.sort();
    wanted.sort();
    assert_eq!(screen, wanted, "after {told:?}");
}

/// Events that move nothing are held to what the model noted of the same play.
pub(crate) fn agree_with_the_model(told: &[Event], model: &Model) {
    let agree = |note, is_it: fn(&Event) -> bool| {
        assert_eq!(told.iter().any(is_it), model.notes().contains(note), "{note:?} in {told:?}");
    };
    agree(Note::Block, |event| matches!(event, Event::Blocked { .. }));
    agree(Note::Heads, |event| matches!(event, Event::Flipped { heads: true, .. }));
    agree(Note::Tails, |event| matches!(event, Event::Flipped { heads: false, .. }));
    if model.players().len() > 1 {
        agree(Note::AttackLands, |event| matches!(event, Event::Attacked { .. }));
    }
}

#[derive(Debug, PartialEq)]
struct Screen {
    /// `None` once the game is over.
    turn: Option<usize>,
    actions: u32,
    buys: u32,
    coins: u32,
    supply: Vec<(Card, u32)>,
    trash: Vec<Card>,
    seats: Vec<Seat>,
}

#[derive(Debug, PartialEq)]
struct Seat {
    /// In the order of [`OWN_PLACES`].
    zones: [Vec<Card>; 5],
    tokens: u32,
    chance: u32,
}

impl Screen {
    fn of(game: &Game) -> Self {
        let seats = game.players().iter().map(|player| Seat {
            zones: [player.hand(), player.deck(), player.discard(), player.in_play(), player.aside()]
                .map(<[Card]>::to_vec),
            tokens: player.tokens(),
            chance: player.chance(),
        });
        Self {
            turn: (game.phase() != Phase::Over).then(|| game.turn()),
            actions: game.actions(),
            buys: game.buys(),
            coins: game.coins(),
            supply: game.supply().to_vec(),
            trash: game.trash().to_vec(),
            seats: seats.collect(),
        }
    }

    /// Returns the card that arrived, and where it may have come from, if the event leaves that open.
    fn show(&mut self, event: Event) -> Option<(usize, Card, &'static [Place])> {
        let (seat, card, to, sources) = match event {
            Event::Discarded { seat, card } => (seat, card, Place::Discard, DISCARDED_FROM),
            Event::Trashed { seat, card } => (seat, card, Place::Trash, TRASHED_FROM),
            Event::Gained { seat, card, to } => {
                assert!(OWN_PLACES.contains(&to), "{event:?} gives the player nothing");
                (seat, card, to, GAINED_FROM)
            }
            _ => {
                self.show_exactly(event);
                return None;
            }
        };
        self.zone(seat, to).push(card);
        Some((seat, card, sources))
    }

    fn show_exactly(&mut self, event: Event) {
        match event {
            Event::Drew { seat, card } => self.shift(seat, card, Place::Deck, Place::Hand),
            Event::Moved { seat, card, from, to } => {
                let has_a_name = GAINED_FROM.contains(&from)
                    || matches!((from, to), (_, Place::Trash | Place::Discard) | (Place::Deck, Place::Hand));
                assert!(!has_a_name, "{event:?} has an event of its own");
                self.shift(seat, card, from, to);
            }
            Event::Shuffled { seat } => {
                let mut shuffled = std::mem::take(self.zone(seat, Place::Discard));
                self.zone(seat, Place::Deck).append(&mut shuffled);
                self.seats[seat].chance += 1;
            }
            Event::Flipped { seat, .. } => self.seats[seat].chance += 1,
            Event::Bought { card, .. } => (self.buys, self.coins) = (self.buys - 1, self.coins - card.cost()),
            Event::GotActions(more) => self.actions += more,
            Event::GotBuys(more) => self.buys += more,
            Event::GotBonus { bonus: Bonus::Coins(more), .. } => self.coins += more,
            Event::GotBonus { seat, bonus: Bonus::Tokens(more) } => self.seats[seat].tokens += more,
            Event::TurnBegan { seat } => {
                (self.turn, self.actions, self.buys, self.coins) = (Some(seat), 1, 1, 0);
            }
            Event::GameOver => (self.turn, self.actions, self.buys, self.coins) = (None, 0, 0, 0),
            _ => {}
        }
    }

    fn shift(&mut self, seat: usize, card: Card, from: Place, to: Place) {
        self.take(seat, from, card);
        self.zone(seat, to).push(card);
    }

    fn take(&mut self, seat: usize, from: Place, card: Card) {
        if from == Place::Supply {
            self.supply.iter_mut().find(|pile| pile.0 == card).expect("the card has a pile").1 -= 1;
        } else {
            let zone = self.zone(seat, from);
            let at = zone.iter().position(|&held| held == card);
            zone.remove(at.unwrap_or_else(|| panic!("an event takes {card} from {from:?}, which has none")));
        }
    }

    fn count(&mut self, seat: usize, place: Place, card: Card) -> usize {
        if place == Place::Supply {
            self.supply.iter().find(|pile| pile.0 == card).map_or(0, |pile| pile.1 as usize)
        } else {
            self.zone(seat, place).iter().filter(|&&held| held == card).count()
        }
    }

    fn zone(&mut self, seat: usize, place: Place) -> &mut Vec<Card> {
        match OWN_PLACES.iter().position(|&own| own == place) {
            Some(at) => &mut self.seats[seat].zones[at],
            None => &mut self.trash,
        }
    }

    /// A display does not know the order of a deck.
    fn sort(&mut self) {
        let zones = self.seats.iter_mut().flat_map(|seat| &mut seat.zones);
        zones.chain([&mut self.trash]).for_each(|zone| zone.sort_unstable());
    }
}
