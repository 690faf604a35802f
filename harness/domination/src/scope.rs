//! The part of Domination that a run keeps to.

use domination_model::{Card, Ending, Players, Setup};
use misplay::Error;
use serde::Deserialize;
use serde_json::{Map, Value};

/// Which cards, numbers of players and endings to use. By default, all of them.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Scope {
    cards: Option<Vec<Card>>,
    players: Option<Vec<usize>>,
    endings: Option<Vec<Ending>>,
}

impl Scope {
    /// Reads the `supports` of a program's handshake.
    pub fn from_handshake(supports: &Map<String, Value>) -> Result<Self, Error> {
        Self::deserialize(supports)
            .map_err(|error| Error::new(format_args!("`supports` is wrong: {error}")))?
            .checked()
    }

    /// Only these cards, and the seven basic ones.
    #[must_use]
    pub fn cards(self, cards: &[Card]) -> Self {
        Self { cards: Some(common(self.cards, cards)), ..self }
    }

    /// Only these numbers of players.
    #[must_use]
    pub fn players(self, players: &[usize]) -> Self {
        Self { players: Some(common(self.players, players)), ..self }
    }

    /// Only these endings.
    #[must_use]
    pub fn endings(self, endings: &[Ending]) -> Self {
        Self { endings: Some(common(self.endings, endings)), ..self }
    }

    /// What both scopes have. It is an error if that leaves no game to play.
    pub fn and(mut self, other: &Self) -> Result<Self, Error> {
        if let Some(cards) = &other.cards {
            self = self.cards(cards);
        }
        self.players(&other.player_counts()).endings(&other.ending_kinds()).checked()
    }

    fn checked(self) -> Result<Self, Error> {
        match (self.player_counts().is_empty(), self.ending_kinds().is_empty()) {
            (true, _) => Err(Error::new("no number of players from 1 to 6 is supported")),
            (_, true) => Err(Error::new("no ending is supported")),
            _ => Ok(self),
        }
    }

    pub(crate) fn has(&self, card: Card) -> bool {
        Card::BASIC.contains(&card) || allows(&self.cards, &card)
    }

    pub(crate) fn player_counts(&self) -> Vec<usize> {
        (1..=Setup::MAX_PLAYERS).filter(|count| allows(&self.players, count)).collect()
    }

    pub(crate) fn ending_kinds(&self) -> Vec<Ending> {
        [Ending::Short, Ending::Long].into_iter().filter(|ending| allows(&self.endings, ending)).collect()
    }

    pub(crate) fn admits(&self, setup: &Setup) -> bool {
        let seats = match &setup.players {
            Players::Deal(_) => &[][..],
            Players::Seats(seats) => seats,
        };
        let held = seats.iter().flat_map(|seat| [&seat.hand, &seat.deck, &seat.discard, &seat.in_play]);
        allows(&self.players, &setup.players.count())
            && allows(&self.endings, &setup.ending)
            && (self.cards.is_none()
                || held.chain([&setup.kingdom, &setup.trash]).flatten().all(|&card| self.has(card)))
    }
}

fn allows<T: PartialEq>(only: &Option<Vec<T>>, item: &T) -> bool {
    only.as_ref().is_none_or(|only| only.contains(item))
}

fn common<T: PartialEq + Copy>(only: Option<Vec<T>>, wanted: &[T]) -> Vec<T> {
    wanted.iter().copied().filter(|item| allows(&only, item)).collect()
}
