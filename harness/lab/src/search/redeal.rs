//! Copies of a `position`, or of an opening, in which all that a seat does not see is drawn anew.
//!
//! The game itself says what is hidden: a part that can be replaced, with no change to what the seat sees. Replacements
//! come from the same place in the positions of other games. What is kept needs [`evidence`] that the seat knows it.

use std::collections::HashSet;

use itertools::Itertools;
use misplay::text::names_a_seed;
use serde_json::{Map, Value};

use super::evidence::{self, Change, Example, Kept, is_within, under};
use super::stage::{LEAST_SEED, Line, Seen, Stage, Trouble};
use crate::Dice;

/// For a part with more than a few values.
const VALUES_TRIED: usize = 4;
/// A list or table has more ways to differ in what shows.
const WHOLES_TRIED: usize = 16;
/// A position that needs more looks is too large to be taken apart at every choice.
const MOST_LOOKS: usize = 2_000;
/// A longer list is no deck, but may be the state of a generator. It is replaced as a whole.
const LONGEST_LIST: usize = 300;
const MOST_OTHERS: usize = 512;
/// So many values can all be tried. A part with more may pack a secret beside what shows.
const FEW_VALUES: usize = 8;
const TRIES_FOR_A_LINE: usize = 8;

pub(super) struct Redealt {
    pub(super) lines: Vec<Line>,
    pub(super) may_peek: bool,
}

struct Hidden<'v> {
    pointer: String,
    source: Source<'v>,
    /// Whether it is an item of a list, as a card is.
    is_listed: bool,
}

enum Source<'v> {
    Seed,
    OneOf(Vec<&'v Value>),
    /// The seat knows these items, but not their order.
    Reordered(&'v [Value]),
}

struct Survey<'v> {
    stage: &'v dyn Stage,
    seat: usize,
    here: &'v Line,
    now: &'v Seen,
    examples: &'v [Example<'v>],
    /// Where every game has the same cards, the unseen ones are known too, and only their places are secret.
    has_one_stock: bool,
    hidden: Vec<Hidden<'v>>,
    kept: Vec<Kept>,
    /// The places of the sight that a hidden part can change.
    blurred: HashSet<String>,
    looks: usize,
}

/// `here` starts from the real position, of which `now` is what the seat sees.
pub(super) fn draw(
    stage: &dyn Stage,
    seat: usize,
    (here, now): (&Line, &Seen),
    examples: &[Example<'_>],
    wanted: usize,
    dice: &mut Dice,
) -> Result<Redealt, Trouble> {
    let (others, own_stock) = (examples.iter().map(|it| it.0).collect_vec(), stock(&here.setup));
    let has_one_stock = !others.is_empty() && others.iter().all(|other| stock(other) == own_stock);
    let (hidden, kept, blurred) = Default::default();
    let mut survey =
        Survey { stage, seat, here, now, examples, has_one_stock, hidden, kept, blurred, looks: 0 };
    let (mut lines, mut may_peek) = (Vec::new(), false);
    // A position that shows the seat another game, even as it is, has lost too much.
    if survey.shows_the_same(here.setup.clone())? {
        survey.visit(String::new(), &here.setup, others, false)?;
        for pointer in evidence::unsettled(std::mem::take(&mut survey.kept), &survey.blurred) {
            may_peek = may_peek || !survey.hide_a_whole_around(&pointer)?;
        }
        for shuffles in [has_one_stock, true].into_iter().dedup() {
            if lines.is_empty() && survey.looks <= MOST_LOOKS {
                lines = survey.lines(shuffles, wanted, dice)?;
                may_peek |= shuffles && !has_one_stock;
            }
        }
    }
    Ok(Redealt { lines, may_peek })
}

impl<'v> Survey<'v> {
    /// Sorts the parts of `own`, which is at `pointer`, into hidden and kept. `others` are at that place in other games.
    fn visit(
        &mut self,
        pointer: String,
        own: &'v Value,
        others: Vec<&'v Value>,
        is_listed: bool,
    ) -> Result<(), Trouble> {
        match own {
            _ if self.looks > MOST_LOOKS || self.is_fixed(&pointer, |it| it == own) => {}
            _ if self.is_mirrored(&pointer, Value::eq) => {}
            Value::Array(items) if self.is_mirrored(&pointer, have_the_same_items) => {
                self.hidden.push(Hidden { pointer, source: Source::Reordered(items), is_listed: false });
            }
            Value::Array(items) if items.len() <= LONGEST_LIST => {
                let pooled = others.iter().filter_map(|it| it.as_array()).flatten().collect_vec();
                let pooled = pooled.iter().copied().step_by(1 + pooled.len() / MOST_OTHERS).collect_vec();
                self.keep_length(&pointer, items, &others, &pooled)?;
                for (index, item) in items.iter().enumerate() {
                    self.visit(format!("{pointer}/{index}"), item, pooled.clone(), true)?;
                }
            }
            Value::Object(table) => {
                if is_listed && is_a_card(own) && self.hide_or_try(&pointer, own, &others, true)?.is_none() {
                    return Ok(());
                }
                self.keep_keys(&pointer, table, &others)?;
                for (key, part) in table {
                    let pointer = under(&pointer, key);
                    if names_a_seed(key) && part.is_u64() && !is_a_count(&others, key) {
                        self.hidden.push(Hidden { pointer, source: Source::Seed, is_listed: false });
                    } else {
                        self.visit(
                            pointer,
                            part,
                            others.iter().filter_map(|it| it.get(key)).collect(),
                            false,
                        )?;
                    }
                }
            }
            // Wherever there is such a part it has this value, as the stones of a heap do.
            _ if !others.is_empty() && others.iter().all(|&other| other == own) => {}
            _ => {
                if let Some(changes) = self.hide_or_try(&pointer, own, &others, is_listed)? {
                    self.kept.push(Kept { pointer, changes, is_a_key: false });
                }
            }
        }
        Ok(())
    }

    /// Notes the part if it is hidden. Otherwise gives what other values change, as far as that is evidence.
    fn hide_or_try(
        &mut self,
        pointer: &str,
        own: &Value,
        others: &[&'v Value],
        is_listed: bool,
    ) -> Result<Option<Vec<Change>>, Trouble> {
        let values = others.iter().copied().unique().filter(|&other| other != own).collect_vec();
        let are_few = values.len() < FEW_VALUES;
        let alike_first = values.into_iter().sorted_by_key(|it| it.is_null() != own.is_null());
        let (mut showing, mut is_hidden) = (Vec::new(), false);
        for other in alike_first.take(if are_few { FEW_VALUES } else { VALUES_TRIED }) {
            match self.change_by(pointer, other.clone())? {
                Some(change) if change.is_empty() => is_hidden = true,
                Some(change) => showing.push((other, change)),
                // A game that refuses a card twice over has said nothing of who sees it.
                None => is_hidden |= !self.is_in_sight(own),
            }
            // A deck is too long to try every value for each card.
            if is_hidden && (is_listed || !are_few) {
                break;
            }
        }
        if !is_hidden {
            let may_pack = !are_few && !showing.iter().all(|(value, change)| evidence::spells(change, value));
            return Ok(Some(showing.into_iter().filter(|_| !may_pack).map(|(_, change)| change).collect()));
        }
        let others = others.iter().copied().filter(|other| showing.iter().all(|it| it.0 != *other));
        self.hidden.push(Hidden {
            pointer: pointer.into(),
            source: Source::OneOf(others.collect()),
            is_listed,
        });
        self.blurred.extend(showing.into_iter().flat_map(|(_, change)| change.into_keys()));
        Ok(None)
    }

    fn keep_length(
        &mut self,
        pointer: &str,
        items: &[Value],
        others: &[&Value],
        pooled: &[&Value],
    ) -> Result<(), Trouble> {
        let is_counted = |list: &Value, shown: &Value| list.as_array().is_some_and(|it| *shown == it.len());
        let is_as_long = |other: &Value| other.as_array().is_some_and(|it| it.len() == items.len());
        if self.is_fixed(pointer, is_as_long) || self.is_mirrored(pointer, is_counted) {
            return Ok(());
        }
        let others = others.iter().copied().filter(|other| !is_as_long(other));
        let others = others.unique_by(|it| it.as_array().map(Vec::len));
        let nearest = others.sorted_by_key(|it| it.as_array().map(|it| it.len().abs_diff(items.len())));
        let mut changes = Vec::new();
        for other in nearest.take(VALUES_TRIED) {
            let resized = other.as_array().map_or_else(
                || other.clone(),
                |it| items.iter().chain(pooled.iter().copied().cycle()).take(it.len()).cloned().collect(),
            );
            // With one stock, the lengths of all the other lists settle the last.
            let is_of_the_stock = self.has_one_stock && stock(&resized).len() != stock(&items.into()).len();
            let mut change = self.change_by(pointer, resized)?;
            if is_of_the_stock {
                change.get_or_insert_default().insert("the stock".into(), String::new());
            }
            changes.extend(change);
        }
        self.kept.push(Kept { pointer: pointer.into(), changes, is_a_key: false });
        Ok(())
    }

    /// Tries the table without each key that some game lacks, and with each key that only other games have.
    fn keep_keys(
        &mut self,
        pointer: &str,
        table: &Map<String, Value>,
        others: &[&Value],
    ) -> Result<(), Trouble> {
        let lacked = table.iter().filter(|(key, _)| others.iter().any(|it| it.get(key).is_none()));
        let entries = others.iter().filter_map(|it| it.as_object()).flatten();
        let foreign = entries.filter(|(key, _)| !table.contains_key(*key)).unique_by(|(key, _)| *key);
        for (key, value) in lacked.chain(foreign).take(MOST_LOOKS) {
            let mut edited = table.clone();
            if edited.remove(key).is_none() {
                edited.insert(key.clone(), value.clone());
            }
            let changes = self.change_by(pointer, edited.into())?.into_iter().collect();
            self.kept.push(Kept { pointer: under(pointer, key), changes, is_a_key: true });
        }
        Ok(())
    }

    /// Hides the smallest list or table that holds this part and can be taken from another game. Says whether any can.
    fn hide_a_whole_around(&mut self, part: &str) -> Result<bool, Trouble> {
        if self.hidden.iter().any(|it| is_within(part, &it.pointer)) {
            return Ok(true);
        }
        let (here, examples) = (self.here, self.examples);
        for pointer in std::iter::successors(Some(part), |it| Some(it.rsplit_once('/')?.0)) {
            let Some(own) = here.setup.pointer(pointer).filter(|it| !is_plain(it)) else { continue };
            let others = examples.iter().filter_map(|it| it.0.pointer(pointer)).collect_vec();
            for other in
                others.iter().copied().unique().filter(|&it| it != own).take(WHOLES_TRIED).collect_vec()
            {
                if self.change_by(pointer, other.clone())?.is_some_and(|change| change.is_empty()) {
                    self.hidden.retain(|it| !is_within(&it.pointer, pointer));
                    self.hidden.push(Hidden {
                        pointer: pointer.into(),
                        source: Source::OneOf(others),
                        is_listed: false,
                    });
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether this holds of the part in every other game.
    fn is_fixed(&self, pointer: &str, holds: impl Fn(&Value) -> bool) -> bool {
        !self.examples.is_empty() && self.examples.iter().all(|it| it.0.pointer(pointer).is_some_and(&holds))
    }

    fn is_mirrored(&self, pointer: &str, matches: impl Fn(&Value, &Value) -> bool) -> bool {
        evidence::is_mirrored(pointer, (&self.here.setup, &self.now.sight), self.examples, matches)
    }

    fn is_in_sight(&self, part: &Value) -> bool {
        evidence::parts(&self.now.sight).iter().any(|it| it.1 == part)
    }

    /// `None` if the game does not start with `new` at this place.
    fn change_by(&mut self, pointer: &str, new: Value) -> Result<Option<Change>, Trouble> {
        let mut setup = self.here.setup.clone();
        put(&mut setup, pointer, new);
        Ok(self.look(setup)?.map(|seen| evidence::change(self.now, &seen)))
    }

    fn shows_the_same(&mut self, setup: Value) -> Result<bool, Trouble> {
        Ok(self.look(setup)?.is_some_and(|seen| seen.sight == self.now.sight && seen.plays == self.now.plays))
    }

    fn look(&mut self, setup: Value) -> Result<Option<Seen>, Trouble> {
        self.looks += 1;
        let line = self.line_from(setup);
        Ok(line.excusing(self.stage.look(&line, self.seat))?.map(|it| Seen::of(&it, self.seat)))
    }

    fn line_from(&self, setup: Value) -> Line {
        Line { setup, ..self.here.first(0) }
    }

    /// With `shuffles`, the hidden items of lists change places. All other hidden parts are drawn from their source.
    fn lines(&mut self, shuffles: bool, wanted: usize, dice: &mut Dice) -> Result<Vec<Line>, Trouble> {
        let mut lines = Vec::new();
        for _ in 0..wanted * TRIES_FOR_A_LINE {
            let mut setup = self.here.setup.clone();
            let (moved, drawn): (Vec<_>, Vec<_>) =
                self.hidden.iter().partition(|it| shuffles && it.is_listed);
            let mut items = moved.iter().filter_map(|it| self.here.setup.pointer(&it.pointer)).collect_vec();
            dice.shuffle(&mut items);
            moved.iter().zip(items).for_each(|(place, item)| put(&mut setup, &place.pointer, item.clone()));
            drawn.iter().for_each(|part| put(&mut setup, &part.pointer, part.source.draw(dice)));
            if self.shows_the_same(setup.clone())? {
                lines.push(self.line_from(setup));
            }
            if lines.len() == wanted {
                break;
            }
        }
        Ok(lines)
    }
}

impl Source<'_> {
    fn draw(&self, dice: &mut Dice) -> Value {
        match self {
            Self::Seed => dice.seed().into(),
            Self::OneOf(others) => others[dice.below(others.len())].clone(),
            Self::Reordered(items) => {
                let mut items = items.to_vec();
                dice.shuffle(&mut items);
                items.into()
            }
        }
    }
}

/// Whether the other games have only small numbers under this key, as for the `seeds` in a pit.
fn is_a_count(others: &[&Value], key: &str) -> bool {
    others.iter().filter_map(|other| other.get(key)?.as_u64()).max().is_some_and(|most| most < LEAST_SEED)
}

fn is_plain(part: &Value) -> bool {
    !part.is_array() && !part.is_object()
}

fn is_a_card(item: &Value) -> bool {
    item.as_object().map_or(is_plain(item), |table| table.values().all(is_plain))
}

fn have_the_same_items(a: &Value, b: &Value) -> bool {
    a.as_array().zip(b.as_array()).is_some_and(|(a, b)| a.iter().counts() == b.iter().counts())
}

fn put(setup: &mut Value, pointer: &str, new: Value) {
    *setup.pointer_mut(pointer).expect("the pointer came from this setup") = new;
}

/// Every item of every list that a shuffle could move, sorted.
fn stock(position: &Value) -> Vec<String> {
    let of_an_item = |item: &Value| if is_a_card(item) { vec![item.to_string()] } else { stock(item) };
    let mut items = match position {
        Value::Array(items) => items.iter().flat_map(of_an_item).collect(),
        Value::Object(table) => table.values().flat_map(stock).collect(),
        _ => Vec::new(),
    };
    items.sort_unstable();
    items
}
