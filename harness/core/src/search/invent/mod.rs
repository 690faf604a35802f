//! Edits a saved position by its shape, towards edges and towards a few names that meet.

mod moments;
mod numbers;
mod pieces;
mod shapes;
mod single;
mod sweeps;

use std::sync::Arc;

use serde_json::Value;

pub(crate) use self::moments::{Moment, Moments};
pub(crate) use self::shapes::Shapes;
use self::shapes::{Place, TOP, entry, item};
use super::feedback::is_a_name;
use crate::policy::Parts;
use crate::random::{Dice, hash};

const MOST_PARTS: usize = 2_000;
/// Shares of the invented positions.
const FOLLOW_A_THEME: f64 = 0.7;
const RUN_LOW: f64 = 0.35;
const RUN_HIGH: f64 = 0.3;
const AIM: f64 = 0.4;
const TRIES_OF_A_CHANGE: usize = 3;

/// A kind of change at one path, and what the game made of it.
#[derive(Clone, Copy)]
pub(crate) struct Edit {
    pub(crate) id: u64,
    pub(crate) is_taken: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Change {
    /// To a value that has stood at this path.
    Recall,
    /// To a value that stands at this path now, or trading places with it.
    Copy,
    Swap,
    /// A number to 0, 1 or 2; by a little; to a limit.
    Low,
    Nudge,
    Limit,
    /// The numbers at one path, to the highest that the game takes.
    Fill,
    /// The characters or a field of a text that holds many things.
    Respell,
    /// Items of a list, or entries of a table.
    Remove,
    Add,
    Move,
    /// A list, from the few names of a theme.
    Refill,
    /// Most numbers of a list, to one value.
    Level,
    /// A number, so that the plays to come leave it at a limit.
    Aim,
    /// An amount, from one number to another.
    Transfer,
    /// A list, by trading for like cards; by moving most of it to another.
    Gather,
    Pour,
    /// The pieces of a board.
    Repaint,
}

/// A part of the position: its JSON pointer and its path.
struct Target {
    pointer: String,
    path: Place,
    changes: &'static [Change],
}

struct Editor<'e> {
    shapes: &'e Shapes,
    dice: &'e mut Dice,
    position: Value,
    parts: Vec<Target>,
    /// The ids of those that have yet to be judged.
    edits: Vec<u64>,
}

/// What an invented position is made from.
pub(crate) struct Origin<'s> {
    pub(crate) position: &'s Value,
    /// Where the plays that are to be made again led.
    pub(crate) outcome: Option<&'s Value>,
    pub(crate) theme: &'s [Arc<Parts>],
}

impl Shapes {
    /// Offers the position after each edit. One that is not taken is undone, so that edits can pile up and each is
    /// judged alone.
    pub(crate) fn edit(
        &self,
        source: &Origin<'_>,
        takes: &mut dyn FnMut(&Value) -> bool,
        dice: &mut Dice,
    ) -> Vec<Edit> {
        let (position, parts, edits) = (source.position.clone(), Vec::new(), Vec::new());
        let mut editor = Editor { shapes: self, dice, position, parts, edits };
        let mut judged = Vec::new();
        editor.list_parts();
        let mut attempt = |editor: &mut Editor<'_>, odds, edit: &dyn Fn(&mut Editor<'_>) -> Option<()>| {
            if !editor.dice.chance(odds) {
                return false;
            }
            let before = editor.position.clone();
            let is_taken = edit(editor).is_some() && editor.position != before && takes(&editor.position);
            judged.extend(editor.edits.drain(..).map(|id| Edit { id, is_taken }));
            if is_taken {
                editor.list_parts()
            } else {
                editor.position = before
            }
            is_taken
        };
        let mut changes = editor.dice.among([1, 1, 2, 2, 3, 4, 6]);
        // A theme would seldom leave the plays to come legal.
        let of_a_theme = if source.outcome.is_some() { FOLLOW_A_THEME / 2.0 } else { FOLLOW_A_THEME };
        if attempt(&mut editor, of_a_theme, &|it| it.follow_a_theme(source.theme)) {
            changes /= 2;
        }
        attempt(&mut editor, RUN_LOW, &|it| it.lower_numbers());
        attempt(&mut editor, RUN_HIGH, &|it| it.raise_numbers());
        for _ in 0..changes {
            (0..TRIES_OF_A_CHANGE).any(|_| attempt(&mut editor, 1.0, &|it| it.change_something()));
        }
        for _ in 0..2 {
            attempt(&mut editor, AIM, &|it| it.aim(source.position, source.outcome?));
        }
        judged
    }
}

impl Editor<'_> {
    fn change_something(&mut self) -> Option<()> {
        match self.dice.below(20) {
            0..2 => self.transfer(),
            2..4 => self.pour(),
            4..7 => self.gather(),
            7..10 => self.repaint(),
            _ => self.change_a_part(),
        }
    }

    fn list_parts(&mut self) {
        fn walk(value: &Value, pointer: String, path: Place, parts: &mut Vec<Target>) {
            use Change::*;
            let changes: &[_] = match value {
                _ if parts.len() >= MOST_PARTS => return,
                Value::Number(_) => &[Recall, Copy, Swap, Low, Nudge, Limit],
                Value::String(text) if !is_a_name(text) => &[Recall, Respell],
                Value::Array(items) if items.first().is_some_and(Value::is_number) => {
                    &[Recall, Remove, Add, Move, Level]
                }
                Value::Array(_) | Value::Object(_) => &[Recall, Remove, Add, Move],
                _ => &[Recall, Copy, Swap],
            };
            for (at, value) in value.as_array().into_iter().flatten().enumerate() {
                walk(value, format!("{pointer}/{at}"), item(path), parts);
            }
            if let Value::Object(table) = value {
                table.iter().for_each(|(key, it)| {
                    walk(it, pointer_to(&pointer, key), entry(path, table, key), parts)
                });
            }
            parts.push(Target { pointer, path, changes });
        }
        self.parts.clear();
        walk(&self.position, String::new(), TOP, &mut self.parts);
    }

    fn any_part(&mut self, fits: impl Fn(&Target) -> bool) -> Option<String> {
        let fitting: Vec<_> = self.parts.iter().filter(|part| fits(part)).collect();
        self.dice.any(&fitting).map(|part| part.pointer.clone())
    }

    fn put(&mut self, pointer: &str, value: Value) {
        if let Some(part) = self.position.pointer_mut(pointer) {
            *part = value;
        } else if let Some((outer, key)) = pointer.rsplit_once('/')
            && let Some(Value::Object(table)) = self.position.pointer_mut(outer)
        {
            table.insert(key.replace("~1", "/").replace("~0", "~"), value);
        }
    }

    fn note(&mut self, change: Change, path: Place) {
        let id = hash((change, path));
        self.edits.extend((!self.edits.contains(&id)).then_some(id));
    }
}

fn pointer_to(table: &str, key: &str) -> String {
    format!("{table}/{}", key.replace('~', "~0").replace('/', "~1"))
}
