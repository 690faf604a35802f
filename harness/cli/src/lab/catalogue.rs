//! What a request may name.

use misplay_lab::{Counter, Experiment, Listed, Offer};
use serde::Serialize;
use serde_json::{Value, json};

use crate::output::{FAINT, Output};

/// An outside program plays far fewer games a second than the built-in engine.
const DEFAULT_GAMES_OUTSIDE: u64 = 1_000;

#[derive(Serialize)]
pub(crate) struct Catalogue {
    pub(super) game: String,
    pub(super) rule_sets: Vec<Listed>,
    pub(super) bots: Vec<Listed>,
    pub(super) counters: Vec<Measured>,
    /// With `endings`, what a custom rule set is made of. Both are empty where there can be none.
    pub(super) cards: Vec<&'static str>,
    pub(super) endings: Vec<&'static str>,
    pub(super) defaults: Defaults,
    pub(super) limits: Value,
}

#[derive(Serialize)]
pub(super) struct Measured {
    key: String,
    label: String,
    summary: String,
    format: misplay_lab::Format,
}

#[derive(Serialize)]
pub(super) struct Defaults {
    pub(super) bots: Vec<String>,
    pub(super) rule_sets: Vec<String>,
    pub(super) games: u64,
    pub(super) seed: u64,
}

impl From<Counter> for Measured {
    fn from(counter: Counter) -> Self {
        Self { label: counter.label(), format: counter.format(), key: counter.key, summary: counter.summary }
    }
}

pub(super) fn limits(players: usize) -> Value {
    json!({
        "games": Experiment::MOST_GAMES,
        "bots": Experiment::MOST_BOTS,
        "rule_sets": Experiment::MOST_RULE_SETS,
        "rows": Experiment::MOST_ROWS,
        "players": players,
    })
}

impl Catalogue {
    pub(super) fn hosted(game: &str, offer: Offer) -> Self {
        let names = |list: &[Listed]| list.iter().map(|listed| listed.name.clone()).collect();
        let (bots, rule_sets) = (names(&offer.bots), names(&offer.rule_sets));
        Self {
            game: game.to_owned(),
            rule_sets: offer.rule_sets,
            bots: offer.bots,
            counters: offer.counters.into_iter().map(Into::into).collect(),
            cards: Vec::new(),
            endings: Vec::new(),
            defaults: Defaults { bots, rule_sets, games: DEFAULT_GAMES_OUTSIDE, seed: 0 },
            limits: limits(Experiment::MOST_BOTS),
        }
    }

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
