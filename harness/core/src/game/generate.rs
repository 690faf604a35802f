//! Building blocks for generators that get to where effects meet.
//!
//! With no bytes left, each gives its plainest answer, so a short fuzzer input is a small case.

use arbitrary::{Result, Unstructured};

/// A number below `bound`, or 0. Quicker than `int_in_range`, which divides.
#[inline]
pub fn below(u: &mut Unstructured<'_>, bound: usize) -> usize {
    match bound {
        0..=1 => 0,
        2..=32 => (usize::from(u.arbitrary::<u8>().unwrap_or(0)) * bound) >> 8,
        _ => ((u128::from(u.arbitrary::<u32>().unwrap_or(0)) * bound as u128) >> 32) as usize,
    }
}

/// True about once in `times`.
#[inline]
pub fn one_in(u: &mut Unstructured<'_>, times: usize) -> bool {
    below(u, times) + 1 == times
}

/// Any of `items`.
#[inline]
pub fn any<'i, T>(u: &mut Unstructured<'_>, items: &'i [T]) -> Result<&'i T> {
    items.get(below(u, items.len())).ok_or(arbitrary::Error::EmptyChoose)
}

/// Any of `items`, but the first and the last more often: off-by-one faults live there.
pub fn favouring_ends<'i, T>(u: &mut Unstructured<'_>, items: &'i [T]) -> Result<&'i T> {
    items.get(index_favouring_ends(u, items.len())).ok_or(arbitrary::Error::EmptyChoose)
}

pub(crate) fn index_favouring_ends(u: &mut Unstructured<'_>, length: usize) -> usize {
    match below(u, 8) {
        0 => 0,
        1 => length.saturating_sub(1),
        _ => below(u, length),
    }
}

/// The size of a hand, a pile or a purse: mostly up to `usual`, often 0 or 1, and rarely up to `huge`.
pub fn size(u: &mut Unstructured<'_>, usual: usize, huge: usize) -> usize {
    match below(u, 32) {
        0..=3 => 0,
        4..=6 => 1,
        31 => usual + below(u, huge.saturating_sub(usual) + 1),
        _ => below(u, usual + 1),
    }
}

/// `edge` itself, one under or one over.
pub fn around(u: &mut Unstructured<'_>, edge: usize) -> usize {
    match below(u, 3) {
        0 => edge,
        1 => edge.saturating_sub(1),
        _ => edge + 1,
    }
}

/// Damages a save in one place, for [`Rules::load_damaged`](crate::Rules::load_damaged).
///
/// Most damage keeps the length and changes one byte a little, so that it gets past a parser to the checks behind it.
pub fn damage(u: &mut Unstructured<'_>, bytes: &mut Vec<u8>) {
    let at = below(u, bytes.len());
    let Some(&byte) = bytes.get(at) else { return };
    match below(u, 16) {
        0..=3 => bytes[at] = byte.wrapping_add(1),
        4..=6 => bytes[at] = byte.wrapping_sub(1),
        // What stood in a list's last entry, or the one before, makes a repeat.
        7..=9 => bytes[at] = bytes[at.saturating_sub(1 + below(u, 2))],
        10 => bytes[at] = if byte.is_ascii_digit() { b'0' } else { 0 },
        11..=12 => bytes[at] = u.arbitrary().unwrap_or(u8::MAX),
        13 => bytes.insert(at, byte),
        14 => _ = bytes.remove(at),
        _ => bytes.truncate(at),
    }
}

/// A few kinds of card for one case, chosen so that they meet.
///
/// Each recipe lists groups whose members interact, such as attacks and reactions. Most cases follow one or
/// two recipes, taking a kind from each of their groups, and every case adds up to `extra` kinds of `all`.
/// A uniform sample of many kinds would seldom put two that interact in one hand.
pub fn theme<T: Clone + PartialEq>(
    u: &mut Unstructured<'_>,
    all: &[T],
    recipes: &[Vec<Vec<T>>],
    extra: usize,
) -> Vec<T> {
    let mut kinds = Vec::with_capacity(8);
    let mut take = |u: &mut Unstructured<'_>, group: &[T]| {
        if let Ok(kind) = any(u, group)
            && !kinds.contains(kind)
        {
            kinds.push(kind.clone());
        }
    };
    let recipe_count = [0, 1, 1, 1, 1, 1, 2, 2][below(u, 8)];
    for _ in 0..recipe_count {
        for group in any(u, recipes).into_iter().flatten() {
            take(u, group);
        }
    }
    for _ in 0..below(u, extra + 1).max(usize::from(recipe_count == 0)) {
        take(u, all);
    }
    kinds
}
