//! Games on a program that knows nothing of the lab, by the plain protocol. misplay plays every seat.

mod imagined;
mod turns;

use misplay::protocol::{Course, Outside};
use misplay::{Kind, Stop};

use self::turns::Turns;
use crate::arena::{Arena, Deal, illegal_play};
use crate::search::{Line, Searcher};
use crate::stuck::Stuck;
use crate::winners::Told;
use crate::{Counter, Dice, Listed, Offer, Record, SEARCH, Scorecard};

const PLAYS: usize = 0;

pub(crate) struct Plain {
    game: Outside,
    turns: Turns,
    bots: Vec<String>,
}

impl Plain {
    pub(crate) fn new(game: Outside, bots: &[String]) -> Self {
        Self { turns: Turns::learn(&game, bots.len()), game, bots: bots.to_vec() }
    }

    pub(crate) fn offer() -> Offer {
        Offer {
            rule_sets: vec![Listed::new("generated", "The setups that the program generates")],
            bots: vec![Listed::random()],
            counters: vec![Counter::new("plays", "The plays of the whole game, by all players")],
            open_seats: true,
        }
    }

    pub(crate) fn seats(&self) -> usize {
        self.turns.seats
    }

    pub(crate) fn notes(&self) -> Option<String> {
        self.turns.note()
    }

    fn play_out(&self, deal: &Deal<'_>, card: &mut Scorecard, record: &mut Record) -> Result<(), Stop> {
        record.setup = self.game.opening(deal.seed)?;
        let mut dice: Vec<_> = deal.seats.iter().map(|seat| Dice::new(seat.seed)).collect();
        // The game's own chance comes from the same seed, and must not go in step with this.
        let mut chance = Dice::new(!deal.seed);
        let (mut searchers, mut real) = (Searcher::for_each_seat(deal), Line::starting(record.setup.clone()));
        let (mut mover, mut trouble) = (0, None);
        let course = Course { setup: &record.setup, plays: &[], onward: None, is_checked: true };
        let (made, outcome) = self.game.play_guided(course, &mut |turn, made| {
            let mut plays = turn.plays()?;
            if plays.is_empty() || made == deal.most_plays as usize {
                card.stuck = (!plays.is_empty()).then_some(Stuck::PlayLimit);
                card.tell(self.turns.winners(&turn.view()?));
                return Ok(None);
            }
            let chosen = if let Some(odds) = turn.odds()? {
                chance.pick(plays.len(), Some(&odds))
            } else {
                mover = self.turns.mover(&self.game, turn, &mut plays, made)?;
                let chosen = if self.bots[deal.seats[mover].bot] == SEARCH {
                    let found = searchers[mover].choose(self, &real, &plays, card);
                    found.map_err(|met| trouble.insert(met).stop.clone())?
                } else {
                    dice[mover].below(plays.len())
                };
                if let Some(log) = &mut card.log {
                    log.note(
                        mover,
                        plays.iter().map(|it| self.game.describe(it)),
                        &self.game.describe(&plays[chosen]),
                    );
                }
                chosen
            };
            real.plays.push(plays[chosen].clone());
            Ok(Some(plays.swap_remove(chosen)))
        });
        record.plays = made;
        let outcome = trouble.map_or(outcome, |trouble| Err(trouble.written_into(record)));
        if let Err(Stop::Failed(failure)) = &outcome
            && failure.kind == Kind::RefusedLegal
            && let Some(play) = record.plays.pop()
        {
            let bot = &self.bots[deal.seats[mover].bot];
            return Err(illegal_play(bot, &play, "the engine listed it, and then refused it"));
        }
        outcome
    }
}

impl Arena for Plain {
    fn play(&self, deal: &Deal<'_>, card: &mut Scorecard, record: Option<&mut Record>) -> Result<(), Stop> {
        let mut unwanted = Record::default();
        let record = record.unwrap_or(&mut unwanted);
        match self.play_out(deal, card, record) {
            Err(Stop::Failed(failure)) if failure.kind == Kind::Stuck => {
                (card.stuck, card.told) = (Some(Stuck::NoPlay), Told::No);
            }
            played => played?,
        }
        (0..deal.seats.len()).for_each(|seat| card.set(seat, PLAYS, record.plays.len() as f64));
        Ok(())
    }

    fn has_a_search(&self) -> bool {
        self.bots.iter().any(|bot| bot == SEARCH)
    }
}
