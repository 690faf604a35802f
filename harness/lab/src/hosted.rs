//! Games that an outside program plays, with bots of its own. One request plays one whole game.

use std::collections::BTreeMap;

use misplay::protocol::Program;
use misplay::{Error, Stop, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::arena::{Arena, Deal, illegal_play};
use crate::plain::Plain;
use crate::stuck::Stuck;
use crate::{Counter, Experiment, Record, Scorecard};

/// The rule sets, bots and counters that a program has.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// Its rule sets.
    pub rule_sets: Vec<Listed>,
    /// Its bots.
    pub bots: Vec<Listed>,
    /// Its counters.
    #[serde(default)]
    pub counters: Vec<Counter>,
}

/// A rule set or a bot, in a list to choose from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listed {
    /// What it is chosen by.
    pub name: String,
    /// A line about it.
    #[serde(default)]
    pub summary: String,
    /// A rule set's number of players. Without one, it seats all the bots.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub players: Option<usize>,
}

impl Listed {
    /// An entry with no number of players.
    pub fn new(name: impl Into<String>, summary: impl Into<String>) -> Self {
        Self { name: name.into(), summary: summary.into(), players: None }
    }

    /// The index of the entry that `typed` names, or an error that offers the nearest.
    ///
    /// Letter case and spacing do not matter, and `-` or `_` stands for a space.
    pub fn find(what: &str, typed: &str, list: &[Self]) -> Result<usize, Error> {
        let loose = |name: &str| name.replace(['-', '_'], " ");
        let loosely = |name: &str| text::find(&loose(typed), [loose(name).as_str()].into_iter()).is_some();
        let names = list.iter().map(|listed| listed.name.as_str());
        let found = names.clone().position(|name| name == typed).or_else(|| names.clone().position(loosely));
        found.ok_or_else(|| Error::new(text::unknown(what, typed, names)))
    }
}

impl Offer {
    /// What is under `lab` in the program's handshake. A program with no such key is offered one rule set, its
    /// generated setups, and the bot `random`.
    pub fn of(program: &Program) -> Result<Self, Error> {
        let Some(lab) = program.handshake().other.get("lab") else { return Ok(Plain::offer()) };
        Self::deserialize(lab).map_err(|why| {
            Error::new(format_args!("`{}` describes its `lab` wrongly: {why}", program.name()))
        })
    }
}

impl Experiment {
    /// As [`Experiment::new`], with rule sets and bots that are named from the program's [`Offer`].
    pub fn hosted(program: &Program, rule_sets: &[String], bots: &[String]) -> Result<Self, Error> {
        let offer = Offer::of(program)?;
        let pick = |what, names: &[String], list: &[Listed]| -> Result<Vec<Listed>, Error> {
            names.iter().map(|name| Ok(list[Listed::find(what, name, list)?].clone())).collect()
        };
        let bots: Vec<_> = pick("bot", bots, &offer.bots)?.into_iter().map(|bot| bot.name).collect();
        let rule_sets = pick("rule set", rule_sets, &offer.rule_sets)?.into_iter();
        let rule_sets: Vec<_> = rule_sets.map(|it| (it.name, it.players.unwrap_or(bots.len()))).collect();
        let arena: Box<dyn Arena> = if program.handshake().other.contains_key("lab") {
            Box::new(Hosted {
                program: program.clone(),
                rule_sets: rule_sets.iter().map(|(name, _)| name.clone()).collect(),
                bots: bots.clone(),
                counters: offer.counters.iter().map(|counter| counter.key.clone()).collect(),
            })
        } else {
            Box::new(Plain::new(program)?)
        };
        Self::on(arena, &program.handshake().game, offer.counters, rule_sets, bots)
    }
}

struct Hosted {
    program: Program,
    rule_sets: Vec<String>,
    bots: Vec<String>,
    counters: Vec<String>,
}

/// The reply to `simulate`.
#[derive(Deserialize)]
struct Played {
    counters: Vec<BTreeMap<String, f64>>,
    #[serde(default)]
    winners: Vec<usize>,
    #[serde(default)]
    stuck: bool,
    illegal: Option<Illegal>,
    setup: Option<Value>,
    plays: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Illegal {
    seat: usize,
    play: String,
    #[serde(default)]
    why: String,
}

impl Arena for Hosted {
    fn play(&self, deal: &Deal, card: &mut Scorecard, record: Option<&mut Record>) -> Result<(), Stop> {
        let played = self.simulate(deal, record.is_some())?;
        let made = played.plays.as_ref().map(Vec::len);
        if let Some(record) = record {
            let written = played.setup.zip(played.plays);
            (record.setup, record.plays) =
                written.ok_or_else(|| self.wrong("`setup` or `plays` is missing"))?;
        }
        let seated =
            |seat: usize| deal.seats.get(seat).ok_or_else(|| self.wrong(&format!("there is no seat {seat}")));
        if let Some(Illegal { seat, play, why }) = played.illegal {
            return Err(illegal_play(&self.bots[seated(seat)?.bot], &play, &why));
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
        for seat in played.winners {
            seated(seat)?;
            card.win(seat);
        }
        card.stuck = played.stuck.then(|| self.why_stuck(deal, made));
        Ok(())
    }
}

impl Hosted {
    fn simulate(&self, deal: &Deal, record: bool) -> Result<Played, Stop> {
        let seats = deal.seats.iter().map(|seat| json!({"bot": self.bots[seat.bot], "seed": seat.seed}));
        self.program.ask(&json!({
            "op": "simulate",
            "rule_set": self.rule_sets[deal.rule_set],
            "seed": deal.seed,
            "seats": seats.collect::<Value>(),
            "max_plays": deal.most_plays,
            "record": record,
        }))
    }

    /// Only the number of plays tells, so a game that was not written down is played again for it.
    fn why_stuck(&self, deal: &Deal, made: Option<usize>) -> Stuck {
        match made.or_else(|| Some(self.simulate(deal, true).ok()?.plays?.len())) {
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
