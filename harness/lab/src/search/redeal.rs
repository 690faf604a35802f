//! Copies of a `position`, or of an opening, in which all that a seat does not see is drawn anew.
//!
//! The game itself says what is hidden: a part that can be replaced, with no change to what the seat sees. Replacements
//! come from the same place in the positions of other games.

use itertools::Itertools;
use misplay::text::names_a_seed;
use serde_json::Value;

use super::stage::{LEAST_SEED, Line, Seen, Stage, Trouble};
use crate::Dice;

/// A part is taken to be seen once so many other values each showed.
const VALUES_TRIED: usize = 4;
/// A position that needs more looks is too large to be taken apart at every choice.
const MOST_LOOKS: usize = 2_000;
/// A longer list is no deck, but may be the state of a generator. It is replaced as a whole.
const LONGEST_LIST: usize = 300;
const MOST_OTHERS: usize = 512;
/// A part with no more values than this is a phase or a flag. One with more may pack a secret beside what shows.
const FEW_VALUES: usize = 8;
const TRIES_FOR_A_LINE: usize = 8;

pub(super) struct Redealt {
    pub(super) lines: Vec<Line>,
    pub(super) may_peek: bool,
}

struct Hidden<'v> {
    pointer: String,
    /// What it is drawn from. With none it is a seed.
    others: Vec<&'v Value>,
    /// Whether it is an item of a list, as a card is.
    is_listed: bool,
}

struct Survey<'v> {
    stage: &'v dyn Stage,
    seat: usize,
    here: &'v Line,
    now: &'v Seen,
    sight_text: String,
    hidden: Vec<Hidden<'v>>,
    may_peek: bool,
    looks: usize,
}

/// `here` starts from the real position, of which `now` is what the seat sees. `others` are from other games.
pub(super) fn draw(
    stage: &dyn Stage,
    seat: usize,
    (here, now): (&Line, &Seen),
    others: Vec<&Value>,
    wanted: usize,
    dice: &mut Dice,
) -> Result<Redealt, Trouble> {
    let (hidden, sight_text) = (Vec::new(), now.sight.to_string());
    let mut survey = Survey { stage, seat, here, now, sight_text, hidden, may_peek: false, looks: 0 };
    // Where every game has the same cards, the unseen ones are known too, and only their places are secret.
    let own_stock = stock(&here.setup);
    let has_one_stock = !others.is_empty() && others.iter().all(|other| stock(other) == own_stock);
    let mut lines = Vec::new();
    // A position that shows the seat another game, even as it is, has lost too much.
    if survey.shows_the_same(here.setup.clone())? == Some(true) {
        survey.visit(String::new(), &here.setup, others, false)?;
        for shuffles in [has_one_stock, true].into_iter().dedup() {
            if lines.is_empty() && survey.looks <= MOST_LOOKS {
                lines = survey.lines(shuffles, wanted, dice)?;
                survey.may_peek |= shuffles && !has_one_stock;
            }
        }
    }
    Ok(Redealt { lines, may_peek: survey.may_peek })
}

impl<'v> Survey<'v> {
    /// Finds the hidden parts of `own`, which is at `pointer`. `others` are at that place in other games.
    fn visit(
        &mut self,
        pointer: String,
        own: &'v Value,
        others: Vec<&'v Value>,
        is_listed: bool,
    ) -> Result<(), Trouble> {
        let is_flat = |part: &Value| !part.is_array() && !part.is_object();
        match own {
            _ if self.looks > MOST_LOOKS => {}
            Value::Array(items) if items.len() <= LONGEST_LIST => {
                let pooled = others.iter().filter_map(|it| it.as_array()).flatten().collect_vec();
                let pooled = pooled.iter().copied().step_by(1 + pooled.len() / MOST_OTHERS).collect_vec();
                for (index, item) in items.iter().enumerate() {
                    self.visit(format!("{pointer}/{index}"), item, pooled.clone(), true)?;
                }
            }
            Value::Object(table) => {
                let is_a_card = is_listed && table.values().all(is_flat);
                if is_a_card && self.test(&pointer, own, &others, is_listed)? {
                    return Ok(());
                }
                for (key, part) in table {
                    let within = format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"));
                    if names_a_seed(key) && part.is_u64() && !is_a_count(&others, key) {
                        self.hidden.push(Hidden { pointer: within, others: Vec::new(), is_listed: false });
                    } else if !pointer.is_empty() || self.now.sight.get(key) != Some(part) {
                        self.visit(
                            within,
                            part,
                            others.iter().filter_map(|it| it.get(key)).collect(),
                            false,
                        )?;
                    }
                }
            }
            _ => {
                let may_pack = others.is_empty() || others.iter().unique().nth(FEW_VALUES).is_some();
                let is_kept = !self.test(&pointer, own, &others, is_listed)?;
                self.may_peek |= is_kept && may_pack && !self.is_spelt_out(own);
            }
        }
        Ok(())
    }

    /// Says whether the part is hidden, and notes it if so.
    fn test(
        &mut self,
        pointer: &str,
        own: &Value,
        others: &[&'v Value],
        is_listed: bool,
    ) -> Result<bool, Trouble> {
        let (mut showing, mut is_hidden) = (Vec::new(), false);
        let alike_first = others.iter().unique().sorted_by_key(|it| it.is_null() != own.is_null());
        for &other in alike_first.filter(|&&other| other != own).take(VALUES_TRIED) {
            let mut setup = self.here.setup.clone();
            put(&mut setup, pointer, other.clone());
            // A game that refuses a card twice over has said nothing of who sees it.
            if self.shows_the_same(setup)?.unwrap_or_else(|| !self.is_spelt_out(own)) {
                is_hidden = true;
                break;
            }
            showing.push(other);
        }
        if is_hidden {
            let others = others.iter().copied().filter(|other| !showing.contains(other)).collect();
            self.hidden.push(Hidden { pointer: pointer.into(), others, is_listed });
        }
        Ok(is_hidden)
    }

    fn is_spelt_out(&self, part: &Value) -> bool {
        self.sight_text.contains(&part.as_str().map_or_else(|| part.to_string(), str::to_owned))
    }

    /// `None` if the game does not start from this setup.
    fn shows_the_same(&mut self, setup: Value) -> Result<Option<bool>, Trouble> {
        self.looks += 1;
        let line = self.line_from(setup);
        Ok(line.excusing(self.stage.look(&line, self.seat))?.map(|it| self.now.fits(&it, self.seat)))
    }

    fn line_from(&self, setup: Value) -> Line {
        Line { setup, ..self.here.first(0) }
    }

    /// With `shuffles`, the hidden items of lists change places. All other hidden parts come from other games.
    fn lines(&mut self, shuffles: bool, wanted: usize, dice: &mut Dice) -> Result<Vec<Line>, Trouble> {
        let mut lines = Vec::new();
        for _ in 0..wanted * TRIES_FOR_A_LINE {
            let mut setup = self.here.setup.clone();
            let (moved, drawn): (Vec<_>, Vec<_>) =
                self.hidden.iter().partition(|it| shuffles && it.is_listed);
            let mut items = moved.iter().filter_map(|it| self.here.setup.pointer(&it.pointer)).collect_vec();
            dice.shuffle(&mut items);
            moved.iter().zip(items).for_each(|(place, item)| put(&mut setup, &place.pointer, item.clone()));
            for Hidden { pointer, others, .. } in drawn {
                let new = if others.is_empty() {
                    dice.seed().into()
                } else {
                    others[dice.below(others.len())].clone()
                };
                put(&mut setup, pointer, new);
            }
            if self.shows_the_same(setup.clone())? == Some(true) {
                lines.push(self.line_from(setup));
            }
            if lines.len() == wanted {
                break;
            }
        }
        Ok(lines)
    }
}

/// Whether the other games have only small numbers under this key, as for the `seeds` in a pit.
fn is_a_count(others: &[&Value], key: &str) -> bool {
    others.iter().filter_map(|other| other.get(key)?.as_u64()).max().is_some_and(|most| most < LEAST_SEED)
}

fn put(setup: &mut Value, pointer: &str, new: Value) {
    *setup.pointer_mut(pointer).expect("the pointer came from this setup") = new;
}

/// Every plain item of every list, sorted.
fn stock(position: &Value) -> Vec<String> {
    let mut items = match position {
        Value::Array(items) => {
            let is_plain = |item: &Value| !item.is_array() && !item.is_object();
            items
                .iter()
                .flat_map(|item| if is_plain(item) { vec![item.to_string()] } else { stock(item) })
                .collect()
        }
        Value::Object(table) => table.values().flat_map(stock).collect(),
        _ => Vec::new(),
    };
    items.sort_unstable();
    items
}
