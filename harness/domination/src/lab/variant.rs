//! A rule set of Domination. Its games are played on the engine alone, with no allocation for a play.

use std::iter::once_with;

use domination_engine::{self as engine, Asking, MAX_PLAYERS, Play, Verb};
use domination_model::{Card, Ending, Players, Setup};
use misplay::{Description, Error, Refusal};
use misplay_lab::{Dice, RuleSet, Scorecard};
use serde_json::Value;

use super::Sight;
use super::counters::Tally;
use super::redeal::redealt;
use crate::translate;

/// A pick can have more answers than could ever be listed. A bot chooses among this many.
const MOST_PICKS_LISTED: usize = 1024;

const BASIC: [Card; 7] =
    [Card::Copper, Card::Silver, Card::Gold, Card::Estate, Card::Duchy, Card::Province, Card::Curse];

/// The cards that have a pile only if a kingdom names them.
pub fn kingdom_cards() -> impl Iterator<Item = Card> {
    Card::ALL.iter().copied().filter(|card| !BASIC.contains(card))
}

/// A kingdom, an ending and a number of players.
#[derive(Clone, Debug)]
pub struct Variant {
    name: String,
    setup: Setup,
    engine_setup: engine::Setup,
}

/// One game of a [`Variant`].
pub struct Running {
    game: engine::Game,
    /// Read once after each play, for all who need it.
    asking: Asking,
    tally: Tally,
}

impl Variant {
    /// Fails unless there are 1 to 6 players.
    pub fn new(
        name: impl Into<String>,
        players: usize,
        kingdom: &[Card],
        ending: Ending,
    ) -> Result<Self, Error> {
        if !(1..=MAX_PLAYERS).contains(&players) {
            return Err(Error::new(format_args!("a game has 1 to {MAX_PLAYERS} players, not {players}")));
        }
        let mut setup = Setup::new(Players::Deal(players));
        setup.kingdom = kingdom_cards().filter(|card| kingdom.contains(card)).collect();
        setup.ending = ending;
        Ok(Self { name: name.into(), engine_setup: translate::engine_setup(&setup), setup })
    }
}

impl RuleSet for Variant {
    type State = Running;
    type Play = Play;
    type Sight<'s> = Sight<'s>;

    fn name(&self) -> &str {
        &self.name
    }

    fn seats(&self) -> usize {
        self.setup.players.count()
    }

    fn start(&self, seed: u32) -> Running {
        let mut setup = self.engine_setup.clone();
        setup.seed = seed;
        let game = engine::Game::new(&setup).expect("`new` checked the setup");
        Running { asking: game.asking(), game, tally: Tally::default() }
    }

    #[inline]
    fn to_act(&self, running: &Running) -> Option<usize> {
        match running.asking {
            Asking::Action | Asking::Buy => Some(running.game.turn()),
            _ => running.game.to_act(),
        }
    }

    #[inline]
    fn plays(&self, running: &Running, plays: &mut Vec<Play>) {
        // The two common plays are built in the list. `push` would build them on the stack byte by byte and
        // copy them at once, which stalls the processor for a tenth of the whole run.
        running.game.for_each_play(
            MOST_PICKS_LISTED,
            #[inline(always)]
            |Play { seat, verb }| match verb {
                Verb::Buy(card) => plays.extend(once_with(|| Play { seat, verb: Verb::Buy(card) })),
                Verb::End => plays.extend(once_with(|| Play { seat, verb: Verb::End })),
                verb => plays.push(Play { seat, verb }),
            },
        );
    }

    #[inline]
    fn sight<'s>(&self, running: &'s Running, seat: usize) -> Sight<'s> {
        Sight { game: &running.game, seat, asking: running.asking, turn: running.tally.turns[seat] + 1 }
    }

    #[inline]
    fn play(&self, running: &mut Running, play: &Play, card: &mut Scorecard) -> Result<(), Refusal> {
        running.tally.play(&mut running.game, play, card)?;
        running.asking = running.game.asking();
        Ok(())
    }

    fn finish(&self, running: &Running, card: &mut Scorecard) {
        running.tally.finish(&running.game, card);
    }

    fn setup(&self, seed: u32) -> Value {
        let mut setup = self.setup.clone();
        setup.seed = seed;
        serde_json::to_value(setup).expect("a setup has only text keys")
    }

    fn spell(&self, play: &Play) -> String {
        translate::play(play).to_string()
    }

    fn describe(&self, play: &Play) -> Description {
        // A guess from the text would take Throne Room for two names.
        let of_cards =
            |verb, cards: &[engine::Card]| Description::new(verb).with(cards.iter().map(|it| it.name()));
        match &play.verb {
            Verb::Play(card) => of_cards("play", &[*card]),
            Verb::Buy(card) => of_cards("buy", &[*card]),
            Verb::React(card) => of_cards("react", &[*card]),
            Verb::Pick(cards) => of_cards("pick", cards),
            Verb::End => Description::new("end"),
            _ => Description::guess(&self.spell(play)),
        }
    }

    fn redeal(&self, running: &Running, seat: usize, dice: &mut Dice) -> Option<Running> {
        let game = redealt(&running.game, seat, dice);
        Some(Running { asking: game.asking(), game, tally: running.tally.clone() })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use domination_engine::internals::{GameInternals, PlayerInternals};

    use super::*;

    /// A player's hand and deck, in order.
    fn cards(running: &Running, owner: usize) -> [Vec<engine::Card>; 2] {
        let player = &running.game.players()[owner];
        [player.hand().to_vec(), player.deck().to_vec()]
    }

    fn duel() -> Variant {
        Variant::new("duel", 2, &[], Ending::default()).unwrap()
    }

    #[test]
    fn a_redeal_keeps_the_own_hand_and_draws_the_rest_anew() {
        let (variant, real) = (duel(), duel().start(1));
        let sorted = |zones: [Vec<_>; 2]| {
            let mut all = zones.concat();
            all.sort_unstable();
            all
        };
        for seat in 0..2 {
            let mut dice = Dice::new(0);
            let worlds: Vec<_> = (0..20).map(|_| variant.redeal(&real, seat, &mut dice).unwrap()).collect();
            for world in &worlds {
                assert_eq!(cards(world, seat)[0], cards(&real, seat)[0]);
                assert_eq!(sorted(cards(world, 1 - seat)), sorted(cards(&real, 1 - seat)));
            }
            let hands: BTreeSet<_> = worlds.iter().map(|world| cards(world, 1 - seat)[0].clone()).collect();
            assert!(hands.len() > 1);
        }
    }

    #[test]
    fn games_that_look_alike_to_a_seat_have_the_same_redeal() {
        let variant = duel();
        let secrets = |mut running: Running| {
            let chances = [0, 1].map(|owner| *running.game.table_mut().players[owner].chance_mut());
            (cards(&running, 0), cards(&running, 1), chances)
        };
        for seat in 0..2 {
            let hand = cards(&variant.start(1), seat)[0].clone();
            let alike = (0..2_000).map(|seed| variant.start(seed)).filter(|it| cards(it, seat)[0] == hand);
            let (mut real, mut redealt) = (BTreeSet::new(), BTreeSet::new());
            for game in alike {
                redealt.insert(secrets(variant.redeal(&game, seat, &mut Dice::new(7)).unwrap()));
                real.insert(secrets(game));
            }
            assert!(real.len() > 5, "too few games look alike to tell");
            assert_eq!(redealt.len(), 1);
        }
    }
}
