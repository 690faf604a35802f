//! The default of [`Game::simpler`]: the setup of any game, shrunk as plain JSON.

use std::ops::Range;

use serde_json::{Number, Value};

use super::Game;
use crate::case::Case;
use crate::json::{Part, Segment, part_mut, parts};

/// Each variant is a whole copy, so a huge setup gets only its boldest ones at a time.
const VARIANTS: Range<usize> = 8..400;
const MOST_VALUES_IN_ALL: usize = 100_000;

/// A change to one part of a setup.
enum Change {
    Become(Value),
    /// These items of a list, or entries of a table.
    Drop(Range<usize>),
}

pub(super) fn as_json<G: Game>(case: &Case<G>) -> Vec<Case<G>> {
    variants(&case.retyped()).iter().map(Case::retyped).collect()
}

fn variants(case: &Case) -> Vec<Case> {
    let setup = case.setup.json();
    let heft = weight(&setup);
    let most = (MOST_VALUES_IN_ALL / (heft.0 + case.steps.len()).max(1)).clamp(VARIANTS.start, VARIANTS.end);
    // The outer parts first, and of each part only a share, so that a huge one does not crowd out the rest.
    let of_a_part = |part: Part<'_>| {
        let changes = changes_to(part.value).into_iter().take(most / 2);
        changes.map(move |change| (part.path.clone(), change))
    };
    let changes = parts(&setup).into_iter().flat_map(of_a_part).take(most);
    (changes.filter_map(|(path, change)| case.setup.read_another(&changed(&setup, &path, change))))
        // A key that is dropped may read back as its default, and a default can be larger than what stood there.
        .filter(|variant| weight(&variant.json()) < heft)
        .map(|setup| Case { is_a_guess: true, ..Case::new(setup, case.steps.clone()) })
        .collect()
}

fn changes_to(part: &Value) -> Vec<Change> {
    let runs = |length: usize| {
        let sizes = std::iter::successors(Some(length), |size| Some(size / 2));
        (sizes.take_while(|&size| size > 0 && length / size <= 64))
            .flat_map(|size| (0..length).step_by(size).map(move |at| Change::Drop(at..length.min(at + size))))
            .collect()
    };
    match part {
        Value::Bool(true) => vec![Change::Become(false.into())],
        Value::Number(number) => {
            let mut smaller: Vec<i128> = match number.as_i128() {
                Some(whole @ -16..=16) => vec![0, whole / 2, whole - whole.signum()],
                Some(whole) => vec![0, whole.signum(), whole / 2, whole - whole / 8],
                None => vec![0, number.as_f64().unwrap_or_default() as i128],
            };
            smaller.dedup();
            smaller.retain(|&whole| number.as_i128() != Some(whole));
            smaller.into_iter().filter_map(Number::from_i128).map(|it| Change::Become(it.into())).collect()
        }
        Value::Array(items) => runs(items.len()),
        Value::Object(table) if table.len() > 16 => runs(table.len()),
        Value::Object(table) => (0..table.len()).map(|at| Change::Drop(at..at + 1)).collect(),
        _ => Vec::new(),
    }
}

fn changed(setup: &Value, path: &[Segment], change: Change) -> Value {
    let mut variant = setup.clone();
    match (change, part_mut(&mut variant, path)) {
        (Change::Become(value), part) => *part = value,
        (Change::Drop(range), Value::Array(items)) => _ = items.drain(range),
        (Change::Drop(range), Value::Object(table)) => {
            let mut indices = 0..;
            table.retain(|_, _| indices.next().is_some_and(|at| !range.contains(&at)));
        }
        (Change::Drop(_), _) => {}
    }
    variant
}

/// How many values there are, and then how large their numbers are.
pub(crate) fn weight(value: &Value) -> (usize, f64) {
    let add = |(count, size): (usize, f64), part| {
        let (more, larger) = weight(part);
        (count + more, size + larger)
    };
    match value {
        Value::Null => (0, 0.0),
        Value::Bool(flag) => (1, f64::from(u8::from(*flag))),
        Value::Number(number) => (1, number.as_f64().unwrap_or_default().abs().ln_1p()),
        Value::String(_) => (1, 0.0),
        Value::Array(items) => items.iter().fold((1, 0.0), add),
        Value::Object(table) => table.values().fold((1, 0.0), add),
    }
}
