//! Random games on a program that knows nothing of the lab, by the plain protocol.

use misplay::protocol::{AnyGame, Outside, Program, RandomGame, Role};
use misplay::{Error, Kind, Stop};
use serde_json::{Value, json};

use crate::arena::{Arena, Deal, illegal_play};
use crate::bot::RANDOM;
use crate::stuck::Stuck;
use crate::{Counter, Dice, Listed, Offer, Record, Scorecard};

const PLAYS: usize = 0;

pub(crate) struct Plain(Outside);

impl Plain {
    pub(crate) fn new(program: &Program) -> Result<Self, Error> {
        Outside::new(AnyGame::named(&program.handshake().game), None, Role::Program(program.clone()))
            .map(|game| Self(game.erased()))
    }

    pub(crate) fn offer() -> Offer {
        Offer {
            rule_sets: vec![Listed::new("generated", "The setups that the program generates")],
            bots: vec![Listed::new(RANDOM, "Makes any of the listed plays")],
            counters: vec![Counter::new("plays", "The plays of the whole game, by all players")],
        }
    }

    fn play_out(&self, deal: &Deal, card: &mut Scorecard, record: &mut Record) -> Result<(), Stop> {
        // Every bot is `random`, so it need not be known whose turn it is.
        let mut dice = Dice::new(deal.seats[0].seed);
        let RandomGame { case, last_view, outcome, .. } =
            self.0
                .play_at_random(deal.seed.into(), deal.most_plays as usize, &mut |plays| dice.below(plays))?;
        (record.setup, record.plays) = (json!(case.setup), case.plays());
        if let Err(Stop::Failed(failure)) = &outcome
            && failure.kind == Kind::RefusedLegal
            && let Some(play) = record.plays.pop()
        {
            return Err(illegal_play(RANDOM, &play, "the engine listed it, and then refused it"));
        }
        outcome?;
        let Some(view) = last_view else {
            card.stuck = Some(Stuck::PlayLimit);
            return Ok(());
        };
        let winners = view["winners"].as_array().into_iter().flatten().filter_map(Value::as_u64);
        for seat in winners.map(|seat| seat as usize) {
            if seat < deal.seats.len() { card.win(seat) } else { card.win_without_a_row() }
        }
        Ok(())
    }
}

impl Arena for Plain {
    fn play(&self, deal: &Deal, card: &mut Scorecard, record: Option<&mut Record>) -> Result<(), Stop> {
        let mut unwanted = Record::default();
        let record = record.unwrap_or(&mut unwanted);
        match self.play_out(deal, card, record) {
            Err(Stop::Failed(failure)) if failure.kind == Kind::Stuck => card.stuck = Some(Stuck::NoPlay),
            played => played?,
        }
        (0..deal.seats.len()).for_each(|seat| card.set(seat, PLAYS, record.plays.len() as f64));
        Ok(())
    }
}
