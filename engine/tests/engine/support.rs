//! Positions and plays in few words, and seeded random games.

use domination_engine::{Card, Ending, Event, Game, Label, Play, Players, Seat, Setup, Step, Verb};

pub(crate) fn holding(hand: &[Card]) -> Seat {
    Seat { hand: hand.into(), ..Seat::default() }
}

pub(crate) fn with_deck(hand: &[Card], deck: &[Card]) -> Seat {
    Seat { deck: deck.into(), ..holding(hand) }
}

pub(crate) fn setup(seats: impl Into<Vec<Seat>>) -> Setup {
    Setup::new(Players::Seats(seats.into()))
}

pub(crate) fn start(seats: impl Into<Vec<Seat>>) -> Game {
    Game::new(&setup(seats)).unwrap()
}

pub(crate) fn pick(cards: &[Card]) -> Verb {
    Verb::Pick(cards.into())
}

pub(crate) fn choose(labels: &[Label]) -> Verb {
    Verb::Choose(labels.into())
}

/// Makes a legal play, and gives its events.
#[track_caller]
pub(crate) fn play(game: &mut Game, seat: usize, verb: Verb) -> Vec<Event> {
    let mut events = Vec::new();
    game.play_with(&Play { seat, verb }, &mut |event| events.push(event)).unwrap();
    events
}

pub(crate) fn legal_plays(game: &Game, limit: usize) -> Vec<Play> {
    let mut plays = Vec::new();
    game.for_each_play(limit, |play| plays.push(play));
    plays
}

/// Xorshift. Each test fixes its seed, so a failure repeats.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 16) as usize % bound
    }

    pub(crate) fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// A mid-game position of a few kinds of card, so that they meet.
    pub(crate) fn game(&mut self) -> Game {
        let mut kinds = vec![Card::Copper, Card::Silver, Card::Estate, Card::Curse];
        kinds.extend((0..4).map(|_| self.one_of(&Card::ALL)));
        if self.below(2) == 0 {
            kinds.extend([Card::Moat, Card::SecretChamber, Card::ThroneRoom]);
        }
        let players = 1 + self.below(4);
        let mut zone = || (0..self.below(9)).map(|_| self.one_of(&kinds)).collect();
        let seat = |_| Seat { hand: zone(), deck: zone(), discard: zone(), ..Seat::default() };
        let mut setup = setup((0..players).map(seat).collect::<Vec<_>>());
        setup.kingdom = kinds.into();
        setup.supply = vec![(Card::Province, self.below(8) as u32)];
        setup.ending = self.one_of(&[Ending::Short, Ending::Long]);
        setup.actions = 3;
        Game::new(&setup).unwrap()
    }

    /// Makes up to 20 legal plays, and shows `see` the game before and after each play (`None`) and small step.
    pub(crate) fn play_on(&mut self, game: &mut Game, mut see: impl FnMut(&Game, Option<Step>, &Game)) {
        let mut plays = 0;
        while plays < 20 {
            let before = game.clone();
            let step = game.step();
            if step.is_none() {
                let legal = legal_plays(game, 30);
                if legal.is_empty() {
                    return assert!(!game.winners().is_empty(), "stuck: {game:?}");
                }
                game.submit(&self.one_of(&legal)).unwrap();
                plays += 1;
            }
            see(&before, step, game);
        }
    }
}

/// Plays random games, and shows `see` each transition.
pub(crate) fn random_games(games: usize, mut see: impl FnMut(&Game, Option<Step>, &Game)) {
    let mut random = Random(0x9E37_79B9_7F4A_7C15);
    for _ in 0..games {
        let mut game = random.game();
        random.play_on(&mut game, &mut see);
    }
}
