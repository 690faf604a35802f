//! What a request may name.

use misplay_lab::{Counter, Experiment, Listed};
use serde::Serialize;
use serde_json::{Value, json};

use crate::output::{FAINT, Output};

#[derive(Serialize)]
pub(crate) struct Catalogue {
    pub(crate) game: String,
    pub(crate) rule_sets: Vec<Listed>,
    pub(crate) bots: Vec<Listed>,
    pub(crate) counters: Vec<Measured>,
    /// With `endings`, what a custom rule set is made of. Both are empty where there can be none.
    pub(crate) cards: Vec<&'static str>,
    pub(crate) endings: Vec<&'static str>,
    pub(crate) defaults: Defaults,
    pub(crate) limits: Value,
}

#[derive(Serialize)]
pub(crate) struct Measured {
    key: String,
    label: String,
    summary: String,
    format: misplay_lab::Format,
}

#[derive(Serialize)]
pub(crate) struct Defaults {
    pub(crate) bots: Vec<String>,
    pub(crate) rule_sets: Vec<String>,
    pub(crate) games: u64,
    pub(crate) games_with_a_search: u64,
    pub(crate) budget: u32,
    pub(crate) seed: u64,
}

impl Defaults {
    pub(crate) fn new(bots: Vec<String>, rule_sets: Vec<String>, games: u64) -> Self {
        // `search` imagines hundreds of games for each that it plays.
        Self { bots, rule_sets, games, games_with_a_search: 100, budget: Experiment::USUAL_BUDGET, seed: 0 }
    }
}

impl From<Counter> for Measured {
    fn from(counter: Counter) -> Self {
        Self { label: counter.label(), format: counter.format(), key: counter.key, summary: counter.summary }
    }
}

pub(crate) fn limits(players: usize) -> Value {
    json!({
        "games": Experiment::MOST_GAMES,
        "bots": Experiment::MOST_BOTS,
        "rule_sets": Experiment::MOST_RULE_SETS,
        "rows": Experiment::MOST_ROWS,
        "budget": Experiment::MOST_BUDGET,
        "players": players,
    })
}

impl Catalogue {
    pub(crate) fn print(&self, output: Output) {
        let section = |heading: &str, entries: Vec<(&String, &String)>| {
            output.line(format_args!("{FAINT}{heading}{FAINT:#}"));
            let width = entries.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
            for (name, summary) in entries {
                output.line(misplay::text::printable(format!("  {name:width$}  {summary}").trim_end()));
            }
        };
        section("rule sets", self.rule_sets.iter().map(|it| (&it.name, &it.summary)).collect());
        section("bots", self.bots.iter().map(|it| (&it.name, &it.summary)).collect());
        section("counters", self.counters.iter().map(|it| (&it.key, &it.summary)).collect());
        output.json(self);
    }
}
