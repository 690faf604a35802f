//! The ways in which draws are counted.
//!
//! Draws of one label are counted by their *items* wherever `among` holds the same ones, and by the *index* of the
//! outcome in `among` wherever it holds as many, which pools a deck that is never the same twice.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use statrs::function::factorial::factorial;

use super::evidence;
use super::evidence::FALSE_ALARMS;
use crate::failure::{Difference, Failure, Kind};
use crate::game::Draw;
use crate::random::{Dice, hash};
use crate::text::{counted, shorten};

/// Of a larger shuffle, only so many places at each end are counted.
const PLACES_AT_AN_END: usize = 32;
const MOST_ITEMS_BY_ORDER: usize = 5;
/// How many draws back a pick is compared.
const LONGEST_LAG: usize = 8;
/// A generator with 32 bits of seed or state is no fault.
const ENOUGH_ORDERS: f64 = (1u64 << 30) as f64;
/// Past these, what is counted already goes on, and nothing new is begun. Tables by items may take half the cells.
const MOST_CELLS: usize = 1_000_000;
const MOST_ORDERS_KEPT: usize = 2_000_000;

struct Table {
    label: String,
    /// Worded to follow "by".
    what: String,
    names: Vec<String>,
    odds: Vec<f64>,
    seen: Vec<u64>,
    draws: u64,
    weighed_at: u64,
    /// For a table of repeats, whose odds change with every draw: how many are expected.
    repeats: Option<(FxHashSet<u64>, f64)>,
}

pub(super) struct Tables {
    false_alarms: f64,
    numbers: FxHashMap<u64, usize>,
    tables: Vec<Table>,
    cells: usize,
    orders: usize,
    /// The draws of each label that had a choice, and whether it has been found unfair.
    labels: BTreeMap<String, (u64, bool)>,
}

/// What a new table counts, and each outcome with its weight.
type Layout = (String, Vec<(String, f64)>);

impl Default for Tables {
    fn default() -> Self {
        let (numbers, tables, labels) = Default::default();
        Self { false_alarms: FALSE_ALARMS, numbers, tables, cells: 0, orders: 0, labels }
    }
}

impl Tables {
    /// The draws of one game. `dice` say which of several equal items it was.
    pub(super) fn count(&mut self, draws: &[Draw], dice: &mut Dice) {
        let mut picks = FxHashMap::<_, Vec<usize>>::default();
        for draw in draws {
            let (label, items, outcomes) = (draw.label.as_str(), draw.items(), draw.outcomes());
            let mut places = BTreeMap::<&str, Vec<usize>>::new();
            items.iter().enumerate().for_each(|(at, item)| places.entry(item).or_default().push(at));
            if places.len() < 2 || !draw.is_possible() {
                continue;
            }
            self.labels.entry(label.into()).or_default().0 += 1;
            let kinds: Vec<_> = places.iter().map(|(item, places)| (*item, places.len())).collect();
            let mut index_of = |item: &String| {
                let equal = places.get_mut(item.as_str()).expect("the outcome is possible");
                equal.swap_remove(dice.below(equal.len()))
            };
            let indices: Vec<_> = outcomes.iter().map(&mut index_of).collect();
            if draw.shuffle {
                self.count_shuffle(label, &kinds, &outcomes, &indices);
                self.count_quarters(label, &indices, dice);
            } else {
                let earlier = picks.entry((label, items.len())).or_default();
                self.count_pick(label, &kinds, (&outcomes[0], indices[0]), earlier);
                earlier.push(indices[0]);
                self.by_quarter(label, "the outcome", (indices[0], items.len()), dice);
            }
        }
    }

    fn count_pick(
        &mut self,
        label: &str,
        kinds: &[(&str, usize)],
        (item, index): (&str, usize),
        earlier: &[usize],
    ) {
        let size: usize = kinds.iter().map(|(_, count)| count).sum();
        self.by_item(label, (hash(kinds), "all"), kinds, item, || "outcome".into());
        if earlier.is_empty() {
            self.by_item(label, (hash(kinds), "first"), kinds, item, || {
                "the first outcome of each game".into()
            });
        }
        self.add(label, (size, "index"), index, || {
            (format!("the index of the outcome among {size}"), indices(size))
        });
        for (lag, before) in (1..=LONGEST_LAG).zip(earlier.iter().rev()) {
            let what = || format!("whether it repeats the outcome of {} before", counted(lag as u64, "draw"));
            self.add(label, (size, "lag", lag), usize::from(*before != index), || (what(), yes_or_no(size)));
        }
    }

    fn count_shuffle(&mut self, label: &str, kinds: &[(&str, usize)], items: &[String], order: &[usize]) {
        let (size, deck) = (order.len(), hash(kinds));
        let ends = (0..size).filter(|place| *place.min(&(size - 1 - place)) < PLACES_AT_AN_END);
        for place in ends {
            self.by_item(label, (deck, place), kinds, &items[place], || format!("the item at index {place}"));
            let what = || format!("which index of {size} went to index {place}");
            self.add(label, (size, "place", place), order[place], || (what(), indices(size)));
        }
        // Each of these digits is uniform, and together they number the order.
        let digits = (0..size).map(|at| order[at..].iter().filter(|later| **later < order[at]).count());
        let parity = digits.clone().sum::<usize>() % 2;
        self.add(label, (size, "parity"), parity, || {
            ("whether it is an even number of swaps".into(), yes_or_no(2))
        });
        for (which, first) in [("first", 0), ("middle", (size - 1) / 2)] {
            let stay_together = order.windows(2).any(|pair| pair == [first, first + 1]);
            let what = || format!("whether the {which} item is still followed by the next");
            self.add(label, (size, which), usize::from(!stay_together), || (what(), yes_or_no(size)));
        }
        if size <= MOST_ITEMS_BY_ORDER {
            let number = digits.enumerate().fold(0, |number, (at, digit)| number * (size - at) + digit);
            self.add(label, (size, "order"), number, || ("the order of the indices".into(), orders(size)));
        } else {
            self.count_repeat(label, order);
        }
    }

    fn count_quarters(&mut self, label: &str, order: &[usize], dice: &mut Dice) {
        let size = order.len();
        for (which, place) in
            [("the new first item", 0), ("the new middle item", size / 2), ("the new last item", size - 1)]
        {
            self.by_quarter(label, which, (order[place], size), dice);
        }
    }

    /// It pools draws of every size, such as reshuffles. An index that straddles two quarters is shared out by `dice`.
    fn by_quarter(&mut self, label: &str, which: &str, (index, size): (usize, usize), dice: &mut Dice) {
        let quarters = || ["first", "second", "third", "last"].map(|name| (name.to_owned(), 1.0)).into();
        let what = || format!("the quarter of `among` that {which} came from");
        self.add(label, (which, "quarter"), (4 * index + dice.below(4)) / size, || (what(), quarters()));
    }

    fn count_repeat(&mut self, label: &str, order: &[usize]) {
        let has_room = self.orders < MOST_ORDERS_KEPT;
        let layout = || ("whether the same order came before".into(), yes_or_no(2));
        let Some(table) = self.table(label, (order.len(), "repeats"), layout) else { return };
        let (seen, expected) = table.repeats.get_or_insert_default();
        *expected += seen.len() as f64 / factorial(order.len() as u64).min(ENOUGH_ORDERS);
        let is_new = if has_room { seen.insert(hash(order)) } else { !seen.contains(&hash(order)) };
        table.seen[usize::from(is_new)] += 1;
        table.draws += 1;
        self.orders += usize::from(is_new);
    }

    fn by_item(
        &mut self,
        label: &str,
        key: impl std::hash::Hash,
        kinds: &[(&str, usize)],
        item: &str,
        what: impl FnOnce() -> String,
    ) {
        let key = hash((key, "items"));
        if self.cells < MOST_CELLS / 2 || self.numbers.contains_key(&hash((label, key))) {
            let weights = || kinds.iter().map(|(item, count)| (item.to_string(), *count as f64)).collect();
            self.add(label, key, kinds.partition_point(|(other, _)| *other < item), || (what(), weights()));
        }
    }

    fn add(
        &mut self,
        label: &str,
        key: impl std::hash::Hash,
        outcome: usize,
        layout: impl FnOnce() -> Layout,
    ) {
        if let Some(table) = self.table(label, key, layout) {
            table.seen[outcome] += 1;
            table.draws += 1;
        }
    }

    fn table(
        &mut self,
        label: &str,
        key: impl std::hash::Hash,
        layout: impl FnOnce() -> Layout,
    ) -> Option<&mut Table> {
        let key = hash((label, key));
        if !self.numbers.contains_key(&key) && self.cells < MOST_CELLS {
            let (what, outcomes) = layout();
            let all: f64 = outcomes.iter().map(|(_, weight)| weight).sum();
            let (names, odds): (Vec<_>, _) =
                outcomes.into_iter().map(|(name, weight)| (name, weight / all)).unzip();
            self.cells += names.len();
            self.numbers.insert(key, self.tables.len());
            let seen = vec![0; names.len()];
            self.tables.push(Table {
                label: label.into(),
                what,
                names,
                odds,
                seen,
                draws: 0,
                weighed_at: 0,
                repeats: None,
            });
        }
        Some(&mut self.tables[*self.numbers.get(&key)?])
    }

    /// One failure for each label that is newly found unfair, from its table with the most evidence.
    /// `lost` says how many draws of a label may have gone untold.
    pub(super) fn weigh(&mut self, is_final: bool, lost: impl Fn(&str) -> u64) -> Vec<Failure> {
        let mut worst = BTreeMap::<String, (f64, usize)>::new();
        for (at, table) in self.tables.iter_mut().enumerate() {
            let growth = if is_final { 0 } else { 8 + table.weighed_at / 16 };
            if table.draws > table.weighed_at + growth && !self.labels[&table.label].1 {
                table.weighed_at = table.draws;
                let excess =
                    table.evidence(lost(&table.label)) - evidence::threshold(self.false_alarms, at + 1);
                if excess >= worst.get(&table.label).map_or(0.0, |(most, _)| *most) {
                    worst.insert(table.label.clone(), (excess, at));
                }
            }
        }
        worst.keys().for_each(|label| self.labels.entry(label.clone()).or_default().1 = true);
        worst.into_values().map(|(_, at)| self.tables[at].failure()).collect()
    }

    /// Each label that has not been found unfair, with its draws.
    pub(super) fn labels(&self) -> impl Iterator<Item = (&str, u64)> {
        self.labels
            .iter()
            .filter(|(_, (_, is_unfair))| !is_unfair)
            .map(|(label, (draws, _))| (label.as_str(), *draws))
    }
}

impl Table {
    /// No more than it would be with the `lost` draws, however those came out.
    fn evidence(&self, lost: u64) -> f64 {
        match &self.repeats {
            // Repeats grow with the pairs of draws.
            Some((_, expected)) => {
                evidence::of_repeats(self.seen[0], expected * (1.0 + lost as f64 / self.draws as f64).powi(2))
            }
            None => {
                evidence::of_counts(&evidence::given_the_benefit(&self.seen, &self.odds, lost), &self.odds)
            }
        }
    }

    #[cold]
    fn failure(&self) -> Failure {
        let (label, draws) = (shorten(&self.label, 80), self.draws as f64);
        let expected = match &self.repeats {
            Some((_, expected)) => vec![*expected, draws - expected],
            None => self.odds.iter().map(|odds| odds * draws).collect(),
        };
        let rows =
            self.names.iter().zip(expected).zip(&self.seen).map(|((name, expected), seen)| Difference {
                path: name.clone(),
                ..Difference::beside_the_views("", (expected * 10.0).round() / 10.0, *seen)
            });
        let is_constant = self.repeats.is_none() && self.seen.contains(&self.draws);
        let hint = if is_constant { "\nit is the same every time; does it ignore the seed?" } else { "" };
        Failure::new(Kind::Unfair, format!("`{label}` does not fit its odds"))
            .cause(label)
            .differences(["expected", "seen"], rows.collect())
            .detail(format!("{} by {}{hint}", counted(self.draws, "draw"), self.what))
    }
}

fn indices(size: usize) -> Vec<(String, f64)> {
    (0..size).map(|index| (index.to_string(), 1.0)).collect()
}

/// Where one in `size` is a yes.
fn yes_or_no(size: usize) -> Vec<(String, f64)> {
    vec![("yes".into(), 1.0), ("no".into(), size as f64 - 1.0)]
}

/// In the order of their numbers.
fn orders(size: usize) -> Vec<(String, f64)> {
    let mut orders = vec![String::new()];
    for _ in 0..size {
        let longer = |order: String| {
            let unused = ('0'..='9').take(size).filter(|index| !order.contains(*index));
            unused.map(|index| format!("{order} {index}")).collect::<Vec<_>>()
        };
        orders = orders.into_iter().flat_map(longer).collect();
    }
    orders.into_iter().map(|order| (order.trim().to_owned(), 1.0)).collect()
}

#[cfg(test)]
mod tests;
