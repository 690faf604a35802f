//! What Domination's rule sets are called: in full for JSON and CSV, and by what differs for a table.

use std::collections::BTreeMap;

use misplay_domination::Card;

use crate::lab::LONGEST_LABEL;
use crate::output::counted;

pub(super) const STANDARD: &str = "standard";

/// What was said of a rule set.
pub(super) struct Rules {
    pub(super) name: Option<String>,
    pub(super) kingdom: Option<Vec<Card>>,
    pub(super) ending: Option<&'static str>,
    pub(super) players: Option<usize>,
}

impl Rules {
    fn name(&self) -> String {
        let kingdom = self.kingdom.as_deref().map(|cards| match cards {
            [] => "no kingdom".to_owned(),
            cards => cards.iter().map(|card| card.name()).collect::<Vec<_>>().join("+"),
        });
        self.name.clone().unwrap_or_else(|| self.described(kingdom))
    }

    fn described(&self, kingdom: Option<String>) -> String {
        let players = self.players.map(|players| counted(players as u64, "player"));
        let parts: Vec<_> =
            [kingdom, self.ending.map(str::to_owned), players].into_iter().flatten().collect();
        if parts.is_empty() { STANDARD.to_owned() } else { parts.join(", ") }
    }

    fn plays_as(&self, other: &Self) -> bool {
        let is_long = |rules: &Self| rules.ending == Some("long");
        (&self.kingdom, is_long(self), self.players) == (&other.kingdom, is_long(other), other.players)
    }
}

/// A name that an earlier and different rule set has too gets its place in the run.
pub(super) fn names(all: &[Rules]) -> Vec<String> {
    let name = |(at, rules): (usize, &Rules)| {
        let name = rules.name();
        let is_taken = all[..at].iter().any(|other| other.name() == name && !other.plays_as(rules));
        if is_taken { format!("{name} ({})", at + 1) } else { name }
    };
    all.iter().enumerate().map(name).collect()
}

/// Where a list of cards is too long for a table, each kingdom is told as a change to an earlier one that is much
/// like it, or else gets a number.
pub(super) fn labels(all: &[Rules]) -> BTreeMap<String, String> {
    let mut labels = BTreeMap::new();
    if all.iter().all(|rules| rules.name.is_some() || rules.name().chars().count() <= LONGEST_LABEL) {
        return labels;
    }
    let (mut known, mut numbered) = (Vec::<(String, &[Card])>::new(), 0);
    for (name, rules) in names(all).into_iter().zip(all) {
        let Some(cards) = rules.kingdom.as_deref().filter(|cards| !cards.is_empty()) else { continue };
        if rules.name.is_some() {
            // Its name stands for its kingdom only if nothing else was changed.
            if rules.ending != Some("long") && rules.players.is_none() {
                known.push((name, cards));
            }
            continue;
        }
        let like = known.iter().map(|(label, theirs)| (label, changes(theirs, cards)));
        let kingdom = match like.min_by_key(|(_, changes)| changes.len()) {
            Some((label, changes)) if changes.len() < cards.len() => label.clone() + &changes.concat(),
            _ => {
                numbered += 1;
                let label = format!("kingdom {numbered}");
                known.push((label.clone(), cards));
                label
            }
        };
        labels.insert(name, rules.described(Some(kingdom)));
    }
    labels
}

/// Such as ` +Witch` and ` -Mine`.
fn changes(from: &[Card], to: &[Card]) -> Vec<String> {
    let only = |sign: char, ours: &[Card], theirs: &[Card]| -> Vec<_> {
        let own = Card::ALL.iter().filter(|card| ours.contains(card) && !theirs.contains(card));
        own.map(|card| format!(" {sign}{}", card.name())).collect()
    };
    [only('+', to, from), only('-', from, to)].concat()
}
