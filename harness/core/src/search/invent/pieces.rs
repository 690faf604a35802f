//! Edits of the many pieces of one kind: cards in their piles, and the squares of a board.

use serde_json::Value;

use super::shapes::{Place, item};
use super::{Change, Editor};
use crate::random::hash;
use crate::search::feedback::is_a_name;

/// A board has at least so many squares.
const FEWEST_SQUARES: usize = 9;

/// A name in a list or table, or one character of a text.
struct Square {
    pointer: String,
    character: Option<usize>,
    content: Value,
}

impl Editor<'_> {
    /// Trades cards until one list holds all of a suit or a rank, or none. Every card is still there once.
    pub(super) fn gather(&mut self) -> Option<()> {
        let (list, path) = self.any_list(Change::Gather)?;
        let kind = self.shapes.kind(item(path));
        let cards = self.parts.iter().filter(|part| self.shapes.kind(part.path) == kind);
        let cards: Vec<_> = cards
            .filter_map(|it| Some((it.pointer.clone(), self.position.pointer(&it.pointer)?.clone())))
            .collect();
        let is_own = |pointer: &str| pointer.rsplit_once('/').is_some_and(|(outer, _)| outer == list);
        let (mut own, mut others): (Vec<_>, Vec<_>) = cards.into_iter().partition(|(it, _)| is_own(it));
        let model = if self.dice.chance(0.5) { self.dice.any(&own) } else { self.dice.any(&others) }?;
        let (mark, is_wanted) = (*self.dice.any(&marks(&model.1))?, self.dice.chance(0.8));
        own.retain(|(_, card)| marks(card).contains(&mark) != is_wanted);
        others.retain(|(_, card)| marks(card).contains(&mark) == is_wanted);
        self.dice.shuffle(&mut own);
        self.dice.shuffle(&mut others);
        own.truncate(own.len().saturating_sub(self.dice.among([0, 0, 1, 2])).max(1));
        for ((here, ours), (there, theirs)) in own.into_iter().zip(others) {
            self.put(&here, theirs);
            self.put(&there, ours);
        }
        self.note(Change::Gather, path);
        Some(())
    }

    /// Moves most of a list to another of its kind: a deck that runs out, or a huge hand.
    pub(super) fn pour(&mut self) -> Option<()> {
        let (from, path) = self.any_list(Change::Pour)?;
        let mut lists = self.lists_of(self.shapes.kind(item(path)));
        lists.retain(|(to, _)| *to != from);
        let takes =
            |(_, its): &(String, Place)| self.shapes.acceptance(hash((Change::Pour, hash((path, its)))));
        let (to, its) = &lists[self.dice.weighted(lists.iter().map(takes))?];
        let mut source = self.position.pointer(&from)?.as_array()?.clone();
        let some = self.dice.below(source.len());
        let left = self.dice.among([0, 1, 1, 2, 3, some, some]).min(source.len().checked_sub(1)?);
        let mut target: Vec<_> = source.drain(..source.len() - left).collect();
        target.extend(self.position.pointer(to).and_then(Value::as_array).into_iter().flatten().cloned());
        self.put(&from, source.into());
        self.put(to, target.into());
        self.note(Change::Pour, path);
        self.note(Change::Pour, hash((path, its)));
        Some(())
    }

    /// Turns some pieces of one sort into another, which may be the empty square, or moves a few.
    pub(super) fn repaint(&mut self) -> Option<()> {
        let (path, mut squares) = self.any_board()?;
        let mut sorts = Vec::new();
        for content in squares.iter().map(|it| it.content.clone()).chain(self.pieces_seen(path, &squares[0]))
        {
            sorts.extend((!sorts.contains(&content)).then_some(content));
        }
        let old = self.dice.any(&sorts).filter(|old| squares.iter().any(|it| it.content == **old));
        let old = old.unwrap_or(&self.dice.any(&squares)?.content).clone();
        self.dice.shuffle(&mut squares);
        let (own, others): (Vec<_>, Vec<_>) = squares.iter().partition(|it| it.content == old);
        let count = self.dice.among([1, 2, 3, own.len() / 2, own.len() - 1, own.len()]).max(1);
        if self.dice.chance(0.4) {
            for (here, there) in own.into_iter().zip(others).take(count.min(3)) {
                self.paint(here, &there.content);
                self.paint(there, &old);
            }
            self.note(Change::Swap, path);
        } else {
            let pair = |new: &Value| hash((path, old.to_string(), new.to_string()));
            let takes = |new: &Value| {
                if *new == old { 0.0 } else { self.shapes.acceptance(hash((Change::Repaint, pair(new)))) }
            };
            let new = &sorts[self.dice.weighted(sorts.iter().map(takes))?];
            own.into_iter().take(count).for_each(|square| _ = self.paint(square, new));
            self.note(Change::Repaint, pair(new));
        }
        self.note(Change::Repaint, path);
        Some(())
    }

    /// One with something in it. A kind of list is chosen before one of that kind.
    fn any_list(&mut self, change: Change) -> Option<(String, Place)> {
        let is_filled = |pointer| {
            self.position.pointer(pointer).and_then(Value::as_array).is_some_and(|it| !it.is_empty())
        };
        let lists: Vec<_> = self.parts.iter().filter(|part| is_filled(&part.pointer)).collect();
        let crowd = |path| lists.iter().filter(|it| it.path == path).count() as f64;
        let weights =
            lists.iter().map(|it| self.shapes.acceptance(hash((change, it.path))) / crowd(it.path).sqrt());
        let list = lists[self.dice.weighted(weights.collect::<Vec<_>>().into_iter())?];
        Some((list.pointer.clone(), list.path))
    }

    fn any_board(&mut self) -> Option<(Place, Vec<Square>)> {
        let mut boards = Vec::<(Place, Vec<Square>)>::new();
        for part in &self.parts {
            let square = |character, content| Square { pointer: part.pointer.clone(), character, content };
            let squares: Vec<_> = match self.position.pointer(&part.pointer) {
                Some(Value::String(text)) if !is_a_name(text) => {
                    characters(text).enumerate().map(|(at, it)| square(Some(at), it)).collect()
                }
                Some(content @ (Value::String(_) | Value::Null)) => vec![square(None, content.clone())],
                _ => continue,
            };
            match boards.iter_mut().find(|(path, _)| *path == part.path) {
                Some((_, board)) => board.extend(squares),
                None => boards.push((part.path, squares)),
            }
        }
        boards.retain(|(_, squares)| squares.len() >= FEWEST_SQUARES);
        let takes = |(path, _): &(Place, _)| self.shapes.acceptance(hash((Change::Repaint, path)));
        Some(boards.swap_remove(self.dice.weighted(boards.iter().map(takes))?))
    }

    fn pieces_seen(&self, path: Place, like: &Square) -> Vec<Value> {
        let seen = self.shapes.slot(path).into_iter().flat_map(|slot| &slot.values);
        match like.character {
            Some(_) => seen.filter_map(Value::as_str).flat_map(characters).collect(),
            None => seen.cloned().collect(),
        }
    }

    fn paint(&mut self, square: &Square, content: &Value) -> Option<()> {
        let part = self.position.pointer_mut(&square.pointer)?;
        *part = match square.character {
            None => content.clone(),
            Some(at) => {
                let mut text: Vec<_> = part.as_str()?.chars().collect();
                *text.get_mut(at)? = content.as_str()?.chars().next()?;
                String::from_iter(text).into()
            }
        };
        Some(())
    }
}

/// Those of the first field, which in a text such as a FEN is the board.
fn characters(text: &str) -> impl Iterator<Item = Value> {
    text.chars().take_while(|it| *it != ' ').map(|it| it.to_string().into())
}

/// What a card may share with others: its name, a word or either end of that, or one of its fields.
fn marks(card: &Value) -> Vec<u64> {
    match card {
        Value::String(name) => {
            let words = name.split([' ', '-', '_', ':']).map(hash);
            words.chain([hash((0, name.chars().next())), hash((1, name.chars().next_back()))]).collect()
        }
        Value::Object(fields) => fields.iter().map(|(key, value)| hash((key, value.to_string()))).collect(),
        Value::Array(fields) => {
            fields.iter().enumerate().map(|(at, value)| hash((at, value.to_string()))).collect()
        }
        other => vec![hash(other.to_string())],
    }
}
