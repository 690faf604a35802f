//! What the lab counts in Domination. The engine holds no statistics: they come from its events.

use domination_engine::{Card, Event, Game, MAX_PLAYERS, Phase, Play, Verb};
use misplay::Refusal;
use misplay_lab::{Counter, Scorecard};

use super::sight::cards;

const SCORE: usize = 0;
const TURNS: usize = 1;
const TURNS_TO_FOUR_PROVINCES: usize = 2;
const ACTIONS_PLAYED: usize = 3;
const UNSPENT_COINS: usize = 4;
const ATTACKS_MET: usize = 5;
const BLOCKS: usize = 6;
const CURSES: usize = 7;

/// What is counted for each player of each game.
pub fn counters() -> Vec<Counter> {
    vec![
        Counter::new("score", "Points at the end"),
        Counter::new("turns", "Turns finished"),
        Counter::new(
            "turns_to_four_provinces",
            "The turn of the fourth Province, in the games that have one",
        )
        .optional(),
        Counter::new("actions_played", "Action cards followed; Throne Room's counts twice"),
        Counter::new("unspent_coins", "Coins left when a turn ended, over all turns"),
        Counter::new("attacks_met", "Attacks that landed on the player, blocked or not"),
        Counter::new("blocks", "Attacks that the player blocked"),
        Counter::new("curses", "Curses owned at the end"),
    ]
}

/// What counting must remember from one play to the next.
#[derive(Clone, Default)]
pub(super) struct Tally {
    pub(super) turns: [u32; MAX_PLAYERS],
    provinces_gained: [u32; MAX_PLAYERS],
}

impl Tally {
    #[inline]
    pub(super) fn play(&mut self, game: &mut Game, play: &Play, card: &mut Scorecard) -> Result<(), Refusal> {
        let (ends_turn, coins) = (matches!(play.verb, Verb::End) && game.phase() == Phase::Buy, game.coins());
        game.play_with(
            play,
            &mut listener(
                #[inline(always)]
                |event| self.count(event, card),
            ),
        )?;
        if ends_turn {
            self.turns[play.seat] += 1;
            card.add(play.seat, UNSPENT_COINS, coins);
        }
        Ok(())
    }

    // Inlined into each place that tells an event, this leaves no trace of the events that it ignores.
    #[inline(always)]
    fn count(&mut self, event: Event, card: &mut Scorecard) {
        match event {
            Event::Played { seat, .. } => card.add(seat, ACTIONS_PLAYED, 1),
            Event::Attacked { victim, .. } => card.add(victim, ATTACKS_MET, 1),
            Event::Blocked { seat } => card.add(seat, BLOCKS, 1),
            Event::Gained { seat, card: Card::Province, .. } => {
                self.provinces_gained[seat] += 1;
                if self.provinces_gained[seat] == 4 {
                    card.set(seat, TURNS_TO_FOUR_PROVINCES, self.turns[seat] + 1);
                }
            }
            _ => {}
        }
    }

    pub(super) fn finish(&self, game: &Game, card: &mut Scorecard) {
        for (seat, player) in game.players().iter().enumerate() {
            card.set(seat, SCORE, game.score(seat) as f64);
            card.set(seat, TURNS, self.turns[seat]);
            card.set(seat, CURSES, cards(player).filter(|&card| card == Card::Curse).count() as f64);
        }
        game.winners().into_iter().for_each(|seat| card.win(seat));
    }
}

/// A closure can have an attribute only where it is an argument.
fn listener(closure: impl FnMut(Event)) -> impl FnMut(Event) {
    closure
}
