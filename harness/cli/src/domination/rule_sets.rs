//! Rule sets that a user puts together for the lab.

use clap::value_parser;
use serde::{Deserialize, Serialize};

#[derive(clap::Args)]
pub(crate) struct RuleOptions {
    /// Domination: the piles beside the basic ones; repeat it to compare [default: the cards that the bots buy]
    #[arg(long, value_name = "CARDS")]
    kingdom: Vec<String>,
    /// Domination: short, long, or both to compare [default: short]
    #[arg(long, value_name = "ENDINGS", value_delimiter = ',')]
    ending: Vec<String>,
    /// Domination: the number of players, or several to compare [default: the number of bots]
    #[arg(long, value_name = "N,M", value_delimiter = ',', value_parser = value_parser!(u8).range(1..=6))]
    players: Vec<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CustomRules {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<String>,
    /// By default, the cards that the bots buy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) kingdom: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) ending: Option<String>,
    /// By default, the number of bots.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) players: Option<usize>,
}

impl RuleOptions {
    /// Every combination of kingdom, ending and players, or none if no option was given.
    pub(crate) fn rule_sets(&self) -> Vec<CustomRules> {
        let mut rule_sets = Vec::new();
        if self.kingdom.is_empty() && self.ending.is_empty() && self.players.is_empty() {
            return rule_sets;
        }
        let cards =
            |list: &String| list.split(',').filter(|card| !card.trim().is_empty()).map(Into::into).collect();
        for kingdom in each_or_default(&self.kingdom) {
            for ending in each_or_default(&self.ending) {
                for players in each_or_default(&self.players) {
                    let (kingdom, players) = (kingdom.map(cards), players.map(|&players| players.into()));
                    rule_sets.push(CustomRules { name: None, kingdom, ending: ending.cloned(), players });
                }
            }
        }
        rule_sets
    }
}

impl CustomRules {
    /// Why another game takes none.
    pub(crate) const ONLY_BUILT_IN: &str = "a kingdom, an ending and players are for Domination";

    /// The options that give just these rule sets in this order, if any do.
    pub(crate) fn options(rule_sets: &[&Self]) -> Option<Vec<(&'static str, String)>> {
        let options = RuleOptions {
            kingdom: distinct(rule_sets.iter().filter_map(|it| Some(it.kingdom.as_ref()?.join(",")))),
            ending: distinct(rule_sets.iter().filter_map(|it| it.ending.clone())),
            players: distinct(rule_sets.iter().filter_map(|it| it.players?.try_into().ok())),
        };
        options.rule_sets().iter().eq(rule_sets.iter().copied()).then(|| {
            let players: Vec<_> = options.players.iter().map(u8::to_string).collect();
            let lists = [("--ending", options.ending), ("--players", players)];
            let lists = lists.into_iter().filter(|(_, list)| !list.is_empty());
            let kingdoms = options.kingdom.into_iter().map(|cards| ("--kingdom", cards));
            kingdoms.chain(lists.map(|(option, list)| (option, list.join(",")))).collect()
        })
    }
}

fn distinct<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    values.for_each(|value| distinct.extend(Some(value).filter(|value| !distinct.contains(value))));
    distinct
}

/// Each of `values`, or `None` once if there are none.
fn each_or_default<T>(values: &[T]) -> impl Iterator<Item = Option<&T>> {
    values.iter().map(Some).chain(values.is_empty().then_some(None))
}
