//! What a run is to play.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use itertools::Itertools;
use misplay::Error;

use crate::arena::{Arena, Deal, Seat};
use crate::bot::seeds;
use crate::local::Local;
use crate::seating::{self, Chair, Table};
use crate::{Bot, Counter, Record, RuleSet, Scorecard};

/// Every rule set with every bot, on the same seeds, with seats rotated.
///
/// With as many bots as a rule set has seats, they sit at one table. With more, every combination has a table,
/// so that with one seat each plays alone. With fewer, the bots repeat until the seats are full.
pub struct Experiment {
    pub(crate) arena: Box<dyn Arena>,
    pub(crate) game: String,
    pub(crate) counters: Vec<Counter>,
    pub(crate) rule_sets: Vec<String>,
    pub(crate) bots: Vec<String>,
    pub(crate) tables: Vec<Table>,
    pub(crate) chairs: Vec<Chair>,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) notes: Vec<String>,
    pub(crate) most_plays: u32,
    budget: u32,
    /// By rule set, as [`Deal::open_starts`].
    open_starts: Vec<[OnceLock<bool>; Self::MOST_BOTS]>,
}

impl Experiment {
    /// The most games at each table.
    pub const MOST_GAMES: u64 = 100_000_000;
    /// The most bots, and the most seats.
    pub const MOST_BOTS: usize = 16;
    /// The most rule sets.
    pub const MOST_RULE_SETS: usize = 32;
    /// The most rows of a report.
    pub const MOST_ROWS: usize = 512;
    /// The most counters.
    pub const MOST_COUNTERS: usize = 64;
    /// The highest limit on a game's plays, which is what a case file can hold.
    pub const MOST_PLAYS: u32 = 100_000;
    /// The games that `search` imagines for each choice, unless it is given a [`budget`](Self::budget).
    pub const USUAL_BUDGET: u32 = 100;
    /// The highest budget.
    pub const MOST_BUDGET: u32 = 100_000;
    /// Choices are counted in so many games of each table, since counting takes longer than a quick game does.
    pub const GAMES_OF_CHOICES: u64 = 1_000;

    /// 10,000 games at each table, from seed 0. `game` is the name that the game's case files have.
    pub fn new<R: RuleSet>(
        game: &str,
        counters: Vec<Counter>,
        rule_sets: Vec<R>,
        bots: Vec<Bot<R>>,
    ) -> Result<Self, Error> {
        let sizes = rule_sets.iter().map(|rules| (rules.name().to_owned(), rules.seats())).collect();
        let names = bots.iter().map(|bot| bot.name.clone()).collect();
        Self::on(Box::new(Local { rule_sets, bots }), game, counters, sizes, names)
    }

    pub(crate) fn on(
        arena: Box<dyn Arena>,
        game: &str,
        counters: Vec<Counter>,
        rule_sets: Vec<(String, usize)>,
        bots: Vec<String>,
    ) -> Result<Self, Error> {
        within("bots", bots.len(), 1..=Self::MOST_BOTS)?;
        within("rule sets", rule_sets.len(), 1..=Self::MOST_RULE_SETS)?;
        within("counters", counters.len(), 0..=Self::MOST_COUNTERS)?;
        let keys = counters.iter().map(|counter| counter.key.as_str());
        if let Some(key) = keys.chain(["wins", "ties", "stuck"]).duplicates().next() {
            return Err(Error::new(format_args!("the key `{key}` is taken; give the counter another")));
        }
        let mut tables = Vec::new();
        for (index, &(_, seats)) in rule_sets.iter().enumerate() {
            within("players", seats, 1..=Self::MOST_BOTS)?;
            tables.extend(seating::tables(index, seats, bots.len()));
        }
        within("rows", tables.iter().map(|table| table.bots.len()).sum(), 1..=Self::MOST_ROWS)?;
        Ok(Self {
            arena,
            game: game.to_owned(),
            counters,
            open_starts: rule_sets.iter().map(|_| Default::default()).collect(),
            rule_sets: rule_sets.into_iter().map(|(name, _)| name).collect(),
            chairs: seating::chairs(&tables, &bots),
            bots,
            tables,
            games: 10_000,
            seed: 0,
            notes: Vec::new(),
            most_plays: 10_000,
            budget: Self::USUAL_BUDGET,
        })
    }

    /// The only bot still plays every seat, but just the first seat has a row.
    pub(crate) fn with_one_row(mut self) -> Self {
        self.tables.iter_mut().for_each(|table| table.bots.truncate(1));
        Self { chairs: seating::chairs(&self.tables, &self.bots), ..self }
    }

    /// How many games each table plays.
    pub fn games(self, games: u64) -> Result<Self, Error> {
        Ok(Self { games: within("games", games, 1..=Self::MOST_GAMES)?, ..self })
    }

    /// Decides every game. A longer run with the same seed starts with the games of a shorter one.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A game that is not over after this many plays counts as stuck. 10,000 by default.
    pub fn most_plays(self, plays: u32) -> Result<Self, Error> {
        Ok(Self { most_plays: within("plays a game", plays, 1..=Self::MOST_PLAYS)?, ..self })
    }

    /// How many games the bot `search` imagines for each of its choices. Its time grows in step.
    pub fn budget(self, games: u32) -> Result<Self, Error> {
        Ok(Self { budget: within("games in a budget", games, 2..=Self::MOST_BUDGET)?, ..self })
    }

    /// Whether `search` is among the bots, which makes each game far slower.
    pub fn has_a_search(&self) -> bool {
        self.arena.has_a_search()
    }

    /// Adds a line to the report's notes.
    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// For each row of the report, the number of its table. Rows of one table share their games.
    pub fn tables_of_rows(&self) -> impl Iterator<Item = usize> {
        self.chairs.iter().map(|chair| chair.table)
    }

    /// Plays one game of one row again, and writes it down. Both are counted from 0.
    pub fn record(&self, row: usize, game: u64) -> Result<Record, Error> {
        let (last_row, last_game) = (self.chairs.len() - 1, self.games - 1);
        let missing = |what, asked: &dyn Display, last: &dyn Display| {
            Error::new(format_args!("there is no {what} {asked}; the run has {what}s 0 to {last}"))
        };
        let chair = self.chairs.get(row).ok_or_else(|| missing("row", &row, &last_row))?;
        if game > last_game {
            return Err(missing("game", &game, &last_game));
        }
        let abandoned = AtomicBool::new(false);
        let deal = self.deal(&self.tables[chair.table], game, &abandoned);
        let mut record = self.blank_record(&deal, game);
        self.play(&deal, &mut Scorecard::new(&self.counters), Some(&mut record)).map_err(Error::new)?;
        Ok(record)
    }

    pub(crate) fn deal<'d>(&'d self, table: &Table, game: u64, abandoned: &'d AtomicBool) -> Deal<'d> {
        let mut seeds = seeds(self.seed, game);
        let seed = seeds.next().unwrap_or_default();
        let bots = table.bots.iter().cycle().take(table.seats);
        let mut seats: Vec<_> = bots.zip(seeds).map(|(&bot, seed)| Seat { bot, seed }).collect();
        seats.rotate_right(table.seat_of(0, game));
        Deal {
            rule_set: table.rule_set,
            seed,
            seats,
            most_plays: self.most_plays,
            budget: self.budget,
            open_starts: &self.open_starts[table.rule_set],
            abandoned,
        }
    }

    pub(crate) fn play(
        &self,
        deal: &Deal<'_>,
        card: &mut Scorecard,
        mut record: Option<&mut Record>,
    ) -> Result<(), misplay::Stop> {
        card.reset(deal.seats.len());
        self.arena.play(deal, card, record.as_deref_mut())?;
        if let Some(record) = record {
            record.stuck = card.stuck.map(|why| why.in_full(deal.most_plays));
        }
        Ok(())
    }

    pub(crate) fn blank_record(&self, deal: &Deal<'_>, game: u64) -> Record {
        let bots = deal.seats.iter().map(|seat| &self.bots[seat.bot]).join(", ");
        let title = format!("Game {game} of seed {}, {}: {bots}", self.seed, self.rule_sets[deal.rule_set]);
        Record { game: self.game.clone(), title, ..Record::default() }
    }
}

fn within<N: PartialOrd + Display>(what: &str, number: N, range: RangeInclusive<N>) -> Result<N, Error> {
    if range.contains(&number) {
        return Ok(number);
    }
    let (least, most) = range.into_inner();
    Err(Error::new(format_args!("the limit is {least} to {most} {what}, and this run has {number}")))
}
