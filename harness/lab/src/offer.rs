//! What a program offers to the lab, and the experiments that can be made of it.

use misplay::protocol::{AnyGame, Outside, Program, Role};
use misplay::{Error, text};
use serde::{Deserialize, Serialize};

use crate::bot::RANDOM;
use crate::hosted::Hosted;
use crate::plain::Plain;
use crate::{Counter, Experiment, SEARCH};

/// The rule sets, bots and counters that a program has.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// Its rule sets.
    pub rule_sets: Vec<Listed>,
    /// Its own bots.
    pub bots: Vec<Listed>,
    /// Its counters.
    #[serde(default)]
    pub counters: Vec<Counter>,
    /// Whether `simulate` lets misplay play some of the seats.
    #[serde(default)]
    pub(crate) open_seats: bool,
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

    /// The bot `random`.
    pub fn random() -> Self {
        Self::new(RANDOM, "Makes any legal play")
    }

    /// The bot `search`.
    pub fn search() -> Self {
        Self::new(SEARCH, "Tries each play in imagined games, and makes the one that wins most")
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

    /// Its own bots, and then those of misplay's that it can seat and has no namesake of.
    pub fn all_bots(&self) -> Vec<Listed> {
        let is_new = |bot: &Listed| self.open_seats && Listed::find("bot", &bot.name, &self.bots).is_err();
        self.bots
            .iter()
            .cloned()
            .chain([Listed::random(), Listed::search()].into_iter().filter(is_new))
            .collect()
    }
}

impl Experiment {
    /// As [`Experiment::new`], with rule sets and bots that are named from the program's [`Offer`].
    pub fn hosted(program: &Program, rule_sets: &[String], bots: &[String]) -> Result<Self, Error> {
        let (offer, name) = (Offer::of(program)?, &program.handshake().game);
        let offered = offer.all_bots();
        if bots.iter().any(|bot| bot == SEARCH) && Listed::find("bot", SEARCH, &offered).is_err() {
            return Err(Error::new(format_args!(
                "`{}` has a lab without `open_seats`, so `search` cannot join its games; update its misplay library",
                program.name()
            )));
        }
        let pick = |what, names: &[String], list: &[Listed]| -> Result<Vec<Listed>, Error> {
            names.iter().map(|name| Ok(list[Listed::find(what, name, list)?].clone())).collect()
        };
        let bots: Vec<_> = pick("bot", bots, &offered)?.into_iter().map(|bot| bot.name).collect();
        let rule_sets = pick("rule set", rule_sets, &offer.rule_sets)?;
        let seated =
            |seats| rule_sets.iter().map(|it| (it.name.clone(), it.players.unwrap_or(seats))).collect();
        let game = Outside::new(AnyGame::named(name), None, Role::Program(program.clone()))?.erased();
        if program.handshake().other.contains_key("lab") {
            let (arena, seated) = (Hosted::new(program, game, &offer, &rule_sets, &bots), seated(bots.len()));
            return Self::on(Box::new(arena), name, offer.counters, seated, bots);
        }
        let arena = Plain::new(game, &bots);
        let (seated, notes, is_lone) = (seated(arena.seats()), arena.notes(), bots == [RANDOM]);
        let experiment = Self::on(Box::new(arena), name, offer.counters, seated, bots)?;
        Ok(notes.into_iter().fold(if is_lone { experiment.with_one_row() } else { experiment }, Self::note))
    }
}
