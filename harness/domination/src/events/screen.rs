//! A display that sees only plays and events.

use domination_engine::rules::{Bonus, Place};
use domination_engine::{Card, Event, Game, MAX_COUNT, Phase, Play, Verb};
use domination_model::{self as model, View};

use crate::translate;
use crate::verdict::{Verdict, ensure};

const OWN_PLACES: [Place; 5] = [Place::Hand, Place::Deck, Place::Discard, Place::InPlay, Place::Aside];
const DISCARDED_FROM: &[Place] = &[Place::Hand, Place::Deck, Place::InPlay, Place::Aside];
const GAINED_FROM: &[Place] = &[Place::Supply, Place::Trash];
const TRASHED_FROM: &[Place] = &[Place::Hand, Place::Aside, Place::Supply];
const EMPTY: Zone = [0; Card::ALL.len()];

/// How many of each card a place has. A display does not know the order of a deck.
type Zone = [u32; Card::ALL.len()];
/// The card that arrived with a seat, and where it may have come from.
type Arrival = (usize, Card, &'static [Place]);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Screen {
    /// `None` once the game is over.
    turn: Option<usize>,
    actions: u32,
    buys: u32,
    coins: u32,
    supply: Vec<(Card, u32)>,
    trash: Zone,
    seats: Vec<Seat>,
}

#[derive(Clone, Debug, PartialEq)]
struct Seat {
    /// In the order of [`OWN_PLACES`].
    zones: [Zone; 5],
    tokens: u32,
    chance: u32,
}

impl Screen {
    pub(super) fn of(game: &Game) -> Self {
        // Filled in place, since a seat is large to move.
        let mut seats = vec![Seat { zones: [EMPTY; 5], tokens: 0, chance: 0 }; game.players().len()];
        for (seat, player) in seats.iter_mut().zip(game.players()) {
            let zones = [player.hand(), player.deck(), player.discard(), player.in_play(), player.aside()];
            seat.zones.iter_mut().zip(zones).for_each(|(zone, cards)| put(zone, cards));
            (seat.tokens, seat.chance) = (player.tokens(), player.chance());
        }
        let mut trash = EMPTY;
        put(&mut trash, game.trash());
        Self {
            turn: (game.phase() != Phase::Over).then(|| game.turn()),
            actions: game.actions(),
            buys: game.buys(),
            coins: game.coins(),
            supply: game.supply().to_vec(),
            trash,
            seats,
        }
    }

    /// Draws a play and its events. Those that do not say where a card came from take it from a place that has
    /// more than is `wanted`.
    pub(super) fn draw(&mut self, play: &Play, told: &[Event], wanted: &Self) -> Verdict {
        let seat = play.seat;
        match play.verb {
            Verb::Play(card) => {
                ensure!(
                    told.contains(&Event::Played { seat, card }),
                    "no event tells that {card} was played"
                );
                self.actions = spend(self.actions, 1)?;
            }
            Verb::React(card) => ensure!(
                told.first() == Some(&Event::Reacted { seat, card }),
                "the first event does not tell of the reaction with {card}"
            ),
            Verb::End => ensure!(
                !told.contains(&Event::GotBonus { seat, bonus: Bonus::Coins(0) }),
                "a hand without Treasure is said to pay"
            ),
            _ => {}
        }
        let mut arrivals = Vec::new();
        for &event in told {
            arrivals.extend(self.show(event)?);
        }
        for (seat, card, sources) in arrivals {
            let source =
                sources.iter().find(|&&from| self.count(seat, from, card) > wanted.count(seat, from, card));
            self.take(seat, *source.ok_or_else(|| format!("a card comes from nowhere: {card}"))?, card)?;
        }
        Ok(())
    }

    /// The `view` of `game`, with what this screen shows in the place of all that events tell.
    pub(crate) fn drawn_over(&self, mut view: View, game: &Game) -> Result<View, String> {
        let cards = |zone: &Zone| -> Vec<_> {
            let runs = model::Card::ALL.iter().zip(zone);
            runs.flat_map(|(&card, &count)| std::iter::repeat_n(card, count as usize)).collect()
        };
        view.turn = self.turn.unwrap_or(view.turn);
        view.phase = match (self.turn, view.phase) {
            (None, _) => model::Phase::Over,
            (Some(_), model::Phase::Over) => model::Phase::Buy,
            (Some(_), phase) => phase,
        };
        [view.actions, view.buys, view.coins] =
            [self.actions, self.buys, self.coins].map(|count| self.turn.map(|_| count));
        view.supply = self.supply.iter().map(|&(card, size)| (translate::card(card), size)).collect();
        view.trash = cards(&self.trash);
        for ((shown, seat), real) in view.players.iter_mut().zip(&self.seats).zip(Self::of(game).seats) {
            let (told, had) = (seat.chance, real.chance);
            ensure!(told == had, "the shuffles and flips that were told come to {told}, and not to {had}");
            let deck;
            [shown.hand, deck, shown.discard, shown.in_play, shown.aside] = seat.zones.each_ref().map(cards);
            if seat.zones[1] != real.zones[1] {
                shown.deck = deck;
            }
            shown.score += i64::from(seat.tokens) - i64::from(real.tokens);
        }
        Ok(view)
    }

    fn show(&mut self, event: Event) -> Result<Option<Arrival>, String> {
        let (seat, card, to, sources) = match event {
            Event::Discarded { seat, card } => (seat, card, Place::Discard, DISCARDED_FROM),
            Event::Trashed { seat, card } => (seat, card, Place::Trash, TRASHED_FROM),
            Event::Gained { seat, card, to } => {
                ensure!(OWN_PLACES.contains(&to), "a gain gives the player nothing: {event:?}");
                (seat, card, to, GAINED_FROM)
            }
            _ => return self.show_exactly(event).map(|()| None),
        };
        self.zone_mut(seat, to)[card as usize] += 1;
        Ok(Some((seat, card, sources)))
    }

    fn show_exactly(&mut self, event: Event) -> Verdict {
        match event {
            Event::Drew { seat, card } => self.shift(seat, card, Place::Deck, Place::Hand)?,
            Event::Moved { seat, card, from, to } => {
                let has_a_name = GAINED_FROM.contains(&from)
                    || matches!((from, to), (_, Place::Trash | Place::Discard) | (Place::Deck, Place::Hand));
                ensure!(!has_a_name, "this move has an event of its own: {event:?}");
                self.shift(seat, card, from, to)?;
            }
            Event::Shuffled { seat } => {
                let shuffled = std::mem::replace(self.zone_mut(seat, Place::Discard), EMPTY);
                let deck = self.zone_mut(seat, Place::Deck);
                deck.iter_mut().zip(shuffled).for_each(|(count, more)| *count += more);
                self.count_chance(seat);
            }
            Event::Flipped { seat, .. } => self.count_chance(seat),
            Event::Bought { card, .. } => {
                (self.buys, self.coins) = (spend(self.buys, 1)?, spend(self.coins, card.cost())?);
            }
            Event::GotActions(more) => add(&mut self.actions, more),
            Event::GotBuys(more) => add(&mut self.buys, more),
            Event::GotBonus { bonus: Bonus::Coins(more), .. } => add(&mut self.coins, more),
            Event::GotBonus { seat, bonus: Bonus::Tokens(more) } => add(&mut self.seats[seat].tokens, more),
            Event::TurnBegan { seat } => {
                (self.turn, self.actions, self.buys, self.coins) = (Some(seat), 1, 1, 0);
            }
            Event::GameOver => (self.turn, self.actions, self.buys, self.coins) = (None, 0, 0, 0),
            _ => {}
        }
        Ok(())
    }

    fn count_chance(&mut self, seat: usize) {
        self.seats[seat].chance = self.seats[seat].chance.wrapping_add(1);
    }

    fn shift(&mut self, seat: usize, card: Card, from: Place, to: Place) -> Verdict {
        self.take(seat, from, card)?;
        self.zone_mut(seat, to)[card as usize] += 1;
        Ok(())
    }

    fn take(&mut self, seat: usize, from: Place, card: Card) -> Verdict {
        let count = match from {
            Place::Supply => self.supply.iter_mut().find(|pile| pile.0 == card).map(|pile| &mut pile.1),
            _ => Some(&mut self.zone_mut(seat, from)[card as usize]),
        };
        let missing = || format!("a card is taken from where there is none: {card} from {from}");
        *count.filter(|count| **count > 0).ok_or_else(missing)? -= 1;
        Ok(())
    }

    fn count(&self, seat: usize, place: Place, card: Card) -> u32 {
        match (place, own(place)) {
            (Place::Supply, _) => self.supply.iter().find(|pile| pile.0 == card).map_or(0, |pile| pile.1),
            (_, Some(at)) => self.seats[seat].zones[at][card as usize],
            (_, None) => self.trash[card as usize],
        }
    }

    fn zone_mut(&mut self, seat: usize, place: Place) -> &mut Zone {
        match own(place) {
            Some(at) => &mut self.seats[seat].zones[at],
            None => &mut self.trash,
        }
    }
}

fn own(place: Place) -> Option<usize> {
    OWN_PLACES.iter().position(|&own| own == place)
}

fn put(zone: &mut Zone, cards: &[Card]) {
    cards.iter().for_each(|&card| zone[card as usize] += 1);
}

fn add(count: &mut u32, more: u32) {
    *count = count.saturating_add(more).min(MAX_COUNT);
}

fn spend(count: u32, price: u32) -> Result<u32, String> {
    count.checked_sub(price).ok_or_else(|| format!("more is spent than there is: {price} of {count}"))
}
