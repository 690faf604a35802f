//! The engine's events. The game under test has no listener, so a copy from before each play takes it again with one.

mod screen;

use domination_engine::{self as engine, Event, Game};
use domination_model::Play;

use self::screen::Screen;
use crate::translate;

#[derive(Clone, Debug)]
pub(crate) struct Listener {
    /// The copy, and the plays that it has yet to take.
    game: Game,
    behind: Vec<engine::Play>,
    screen: Screen,
    last: Option<Heard>,
}

/// A legal play, taken in one advance with a listener.
#[derive(Clone, Debug)]
pub(crate) struct Heard {
    pub before: Game,
    pub play: engine::Play,
    pub told: Vec<Event>,
    /// Whether that gave the same game as the small steps did.
    pub agrees: bool,
}

impl Listener {
    pub(crate) fn new(game: &Game) -> Self {
        Self { game: game.clone(), behind: Vec::new(), screen: Screen::of(game), last: None }
    }

    #[cold]
    pub(crate) fn note(&mut self, play: &Play) {
        self.behind.push(translate::engine_play(play));
    }

    /// The play that the last [`Listener::catch_up`] ended with, if it had any.
    pub(crate) fn last(&self) -> Option<&Heard> {
        self.last.as_ref()
    }

    /// Draws the plays that have led to `game`. Returns the screen only if it is wrong, since a view is dear to build.
    pub(crate) fn catch_up(&mut self, game: &Game) -> Result<Option<Screen>, String> {
        self.last = None;
        let mut is_right = true;
        for play in std::mem::take(&mut self.behind) {
            let (before, mut told) = (self.game.clone(), Vec::new());
            let played = self.game.play_with(&play, &mut |event| told.push(event));
            played.map_err(|why| format!("with a listener the play is refused: {why}"))?;
            let wanted = Screen::of(&self.game);
            self.screen.draw(&play, &told, &wanted).map_err(|why| format!("{why}\nin {told:?}"))?;
            is_right = self.screen == wanted;
            self.last = Some(Heard { before, play, told, agrees: self.game == *game });
        }
        Ok((!is_right).then(|| self.screen.clone()))
    }
}

#[cfg(test)]
mod tests {
    use domination_engine::{Card, Verb};
    use domination_model::{Players, Seat, Setup};
    use misplay::{Game as _, Rules};

    use super::*;
    use crate::Domination;

    #[test]
    fn an_event_that_is_lost_shows_in_the_view() {
        let mut seat = Seat::default();
        seat.hand.push(translate::card(Card::Village));
        seat.deck.push(translate::card(Card::Gold));
        let setup = Setup::new(Players::Seats(vec![seat]));
        let mut side = Domination::default().engine(&setup);
        let (before, play) = (side.unplanted().unwrap().0.clone(), Verb::Play(Card::Village));
        let play = engine::Play { seat: 0, verb: play };
        assert_eq!(side.view_from_events(), Ok(None));
        side.play(&translate::play(&play)).unwrap();
        while side.step() {}
        assert_eq!(side.view_from_events(), Ok(None));

        let (game, heard) = side.unplanted().unwrap();
        let without = |is_lost: fn(&Event) -> bool| {
            let (mut screen, mut told) = (Screen::of(&before), heard.unwrap().told.clone());
            told.retain(|event| !is_lost(event));
            screen.draw(&play, &told, &Screen::of(game))?;
            screen.drawn_over(side.view(), game)
        };
        assert_eq!(without(|_| false), Ok(side.view()));
        assert_eq!(without(|event| matches!(event, Event::GotActions(_))).unwrap().actions, Some(0));
        assert_eq!(without(|event| matches!(event, Event::Drew { .. })).unwrap().players[0].hand, []);
        assert!(without(|event| matches!(event, Event::Played { .. })).is_err());
    }
}
