//! Games that an outside program plays, with bots of its own. One request plays one whole game.
//!
//! A seat of `search` is left open. The program then stops at that seat's turn, and is asked for the game again with one
//! more play given. So it keeps nothing between two requests.

mod imagined;

use std::collections::BTreeMap;

use misplay::protocol::{Outside, Program};
use misplay::{Error, Stop, text};
use serde::Deserialize;
use serde_json::{Value, json};

use self::imagined::Imagined;
use crate::arena::{Arena, Deal, illegal_play};
use crate::search::{Line, Searcher};
use crate::stuck::Stuck;
use crate::{Dice, Listed, Offer, Record, SEARCH, Scorecard, winners};

pub(crate) struct Hosted {
    program: Program,
    /// The same program, to describe its plays.
    game: Outside,
    rule_sets: Vec<String>,
    bots: Vec<String>,
    /// For each of those, whether the program has it. misplay plays the others.
    are_own: Vec<bool>,
    counters: Vec<String>,
}

/// The reply to `simulate`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Played {
    counters: Vec<BTreeMap<String, f64>>,
    winners: Value,
    stuck: bool,
    illegal: Option<Illegal>,
    unsupported: Option<Value>,
    setup: Option<Value>,
    plays: Option<Vec<String>>,
    /// Beside `plays`.
    offers: Vec<Decision>,
    /// Where it has stopped for want of a play.
    waiting: Option<Decision>,
    sight: Value,
    position: Option<Value>,
}

#[derive(Deserialize)]
struct Decision {
    seat: usize,
    plays: Vec<String>,
}

#[derive(Deserialize)]
struct Illegal {
    seat: usize,
    play: String,
    #[serde(default)]
    why: String,
}

impl Arena for Hosted {
    fn play(&self, deal: &Deal<'_>, card: &mut Scorecard, record: Option<&mut Record>) -> Result<(), Stop> {
        let (is_wanted, mut unwanted) = (record.is_some(), Record::default());
        let record = record.unwrap_or(&mut unwanted);
        let played = self.play_to_the_end(deal, is_wanted, card, record)?;
        let made = played.plays.as_ref().map(Vec::len);
        if let Some(log) = &mut card.log {
            for (Decision { seat, plays }, chosen) in played.offers.iter().zip(played.plays.iter().flatten())
            {
                log.note(*seat, plays.iter().map(|it| self.game.describe(it)), &self.game.describe(chosen));
            }
        }
        if is_wanted {
            Line { setup: record.setup, plays: record.plays, .. } = self.line_of(&played)?;
        }
        if let Some(Illegal { seat, play, why }) = played.illegal {
            return Err(illegal_play(&self.bots[self.bot_in(deal, seat)?], &play, &why));
        }
        if played.counters.len() != deal.seats.len() {
            return Err(self.wrong("`counters` must have one entry for each seat"));
        }
        for (seat, counted) in played.counters.iter().enumerate() {
            for (key, &value) in counted {
                let unknown =
                    || self.wrong(&text::unknown("counter", key, self.counters.iter().map(String::as_str)));
                card.set(
                    seat,
                    self.counters.iter().position(|known| known == key).ok_or_else(unknown)?,
                    value,
                );
            }
        }
        let winners = winners::read(&played.winners);
        winners.iter().flatten().try_for_each(|&seat| self.bot_in(deal, seat).map(drop))?;
        card.tell(winners);
        card.stuck = played.stuck.then(|| self.why_stuck(deal, made));
        Ok(())
    }

    fn has_a_search(&self) -> bool {
        self.bots.iter().zip(&self.are_own).any(|(bot, is_own)| bot == SEARCH && !is_own)
    }
}

impl Hosted {
    pub(crate) fn new(
        program: &Program,
        game: Outside,
        offer: &Offer,
        rule_sets: &[Listed],
        bots: &[String],
    ) -> Self {
        Self {
            program: program.clone(),
            game,
            rule_sets: rule_sets.iter().map(|rule_set| rule_set.name.clone()).collect(),
            bots: bots.to_vec(),
            are_own: bots.iter().map(|bot| offer.bots.iter().any(|own| own.name == *bot)).collect(),
            counters: offer.counters.iter().map(|counter| counter.key.clone()).collect(),
        }
    }

    /// Makes the plays of the open seats, and returns the last reply.
    fn play_to_the_end(
        &self,
        deal: &Deal<'_>,
        is_wanted: bool,
        card: &mut Scorecard,
        record: &mut Record,
    ) -> Result<Played, Stop> {
        let has_open_seats = deal.seats.iter().any(|seat| !self.are_own[seat.bot]);
        let mut request = self.request(deal, is_wanted || has_open_seats);
        request["offers"] = card.log.is_some().into();
        let mut dice: Vec<_> = deal.seats.iter().map(|seat| Dice::new(seat.seed)).collect();
        let (mut searchers, mut given) = (Searcher::for_each_seat(deal), Vec::new());
        loop {
            let played = self.simulate(&request)?;
            let Some(Decision { seat, plays }) = &played.waiting else { return Ok(played) };
            let (bot, real) = (self.bot_in(deal, *seat)?, self.line_of(&played)?);
            if self.are_own[bot] || plays.is_empty() || real.plays.len() < given.len() {
                return Err(self.wrong(
                    "it may be `waiting` only at an open seat that has plays, once all `given` are made",
                ));
            }
            let chosen = if self.bots[bot] == SEARCH {
                let found = searchers[*seat].choose(&Imagined { hosted: self, deal }, &real, plays, card);
                found.map_err(|trouble| trouble.written_into(record))?
            } else {
                dice[*seat].below(plays.len())
            };
            given.push(plays[chosen].clone());
            request["given"] = json!(given);
        }
    }

    fn request(&self, deal: &Deal<'_>, record: bool) -> Value {
        let name = |bot: usize| self.are_own[bot].then_some(&self.bots[bot]);
        let seats = deal.seats.iter().map(|seat| json!({"bot": name(seat.bot), "seed": seat.seed}));
        json!({
            "op": "simulate",
            "rule_set": self.rule_sets[deal.rule_set],
            "seed": deal.seed,
            "seats": seats.collect::<Value>(),
            "max_plays": deal.most_plays,
            "record": record,
        })
    }

    fn simulate(&self, request: &Value) -> Result<Played, Stop> {
        self.program.ask(request)
    }

    fn line_of(&self, played: &Played) -> Result<Line, Stop> {
        let written = played.setup.clone().zip(played.plays.clone());
        let (setup, plays) = written.ok_or_else(|| self.wrong("`setup` or `plays` is missing"))?;
        Ok(Line { setup, plays, skipped: None })
    }

    fn bot_in(&self, deal: &Deal<'_>, seat: usize) -> Result<usize, Stop> {
        deal.seats.get(seat).map(|it| it.bot).ok_or_else(|| self.wrong(&format!("there is no seat {seat}")))
    }

    /// Only the number of plays tells, so a game that was not written down is played again for it.
    fn why_stuck(&self, deal: &Deal<'_>, made: Option<usize>) -> Stuck {
        match made.or_else(|| Some(self.simulate(&self.request(deal, true)).ok()?.plays?.len())) {
            Some(made) if made < deal.most_plays as usize => Stuck::NoPlay,
            Some(_) => Stuck::PlayLimit,
            None => Stuck::Untold,
        }
    }

    fn wrong(&self, why: &str) -> Stop {
        Stop::Unusable(Error::new(format_args!(
            "`{}` answered `simulate` wrongly: {why}",
            self.program.name()
        )))
    }
}
