//! Swaps two items of a setup, so that it holds the same things in other places.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::items::{Item, parts, put, visit};
use crate::json;
use crate::json::{Segment, part};
use crate::random::Dice;

const TRIES: usize = 24;

pub(super) struct Swap {
    pub(super) setup: Value,
    /// The two items, as a play would name them.
    pub(super) words: Vec<String>,
}

/// Up to `count` swaps. What is the same in all `samples` may be a rule that `knows` takes for granted, and stays.
pub(super) fn draw(
    setup: &Value,
    samples: &[Value],
    plays: &[String],
    count: usize,
    dice: &mut Dice,
) -> Vec<Swap> {
    let mut items = Vec::new();
    visit(setup, &mut Vec::new(), &mut |path, value| items.push(Item { path: path.to_vec(), value }));
    if samples.iter().any(|sample| sample != setup) {
        items.retain(|item| {
            let place = if item.is_listed() { &item.path[..item.path.len() - 1] } else { &item.path };
            samples.iter().any(|sample| part(sample, place) != part(setup, place))
        });
    } else {
        items.retain(Item::is_listed);
    }
    // Twins last only until a swapped item is shown, so a late leak needs items that are played late.
    let mut first_named = FxHashMap::default();
    for (at, play) in plays.iter().enumerate().rev() {
        first_named.extend(play.split(|c: char| !c.is_alphanumeric()).skip(1).map(|word| (word, at)));
    }
    let one = |dice: &mut Dice| {
        let until = dice.below(plays.len()) * dice.below(3).min(1);
        let is_late =
            |item: &&Item<'_>| first_named.get(&*json::plain(item.value)).is_none_or(|&at| at >= until);
        let late: Vec<_> = items.iter().filter(is_late).collect();
        let is_narrow = dice.chance(0.5);
        (0..TRIES).find_map(|_| {
            let (a, b) = (*dice.any(&late)?, *dice.any(&late)?);
            a.can_swap_with(b, is_narrow).then(|| swapped(setup, a, b))
        })
    };
    (0..count).filter_map(|_| one(dice)).collect()
}

/// Makes the changes that turn `from` into `to` in a third setup, where that still has the same items.
pub(super) fn transplant(from: &Value, to: &Value, mut third: Value) -> Option<Value> {
    let (mut changes, mut used) = (Vec::new(), Vec::new());
    differing(from, to, &mut Vec::new(), &mut changes);
    let before = third.clone();
    for (mut path, old, new) in changes {
        if let Some(Segment::Index(own)) = path.pop_if(|last| matches!(last, Segment::Index(_))) {
            let same = part(&before, &path)?.as_array()?.iter().enumerate().filter(|(_, item)| *item == old);
            let free = same.map(|(index, _)| index).filter(|index| !used.contains(&(path.clone(), *index)));
            let index = free.min_by_key(|index| index.abs_diff(own))?;
            used.push((path.clone(), index));
            path.push(Segment::Index(index));
        }
        part(&before, &path).filter(|there| *there == old)?;
        put(&mut third, &path, new);
    }
    Some(third)
}

fn differing<'v>(
    a: &'v Value,
    b: &'v Value,
    path: &mut Vec<Segment>,
    found: &mut Vec<(Vec<Segment>, &'v Value, &'v Value)>,
) {
    let (ours, theirs) = (parts(a), parts(b));
    if ours.is_empty() || !ours.iter().map(|it| &it.0).eq(theirs.iter().map(|it| &it.0)) {
        return found.extend((a != b).then(|| (path.clone(), a, b)));
    }
    for ((segment, a), (_, b)) in ours.into_iter().zip(theirs) {
        path.push(segment);
        differing(a, b, path, found);
        path.pop();
    }
}

fn swapped(setup: &Value, a: &Item<'_>, b: &Item<'_>) -> Swap {
    let mut setup = setup.clone();
    put(&mut setup, &a.path, b.value);
    put(&mut setup, &b.path, a.value);
    let named = [a.value, b.value].into_iter().filter(|it| it.is_string() || it.is_number());
    Swap { setup, words: named.map(json::plain).collect() }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_swap_moves_whole_cards_and_leaves_what_never_varies() {
        let card = |rank, suit| json!({"rank": rank, "suit": suit});
        let setup = json!({"blinds": [1, 2], "hands": [[card(2, "H")], [card(3, "S")]]});
        let sample = json!({"blinds": [1, 2], "hands": [[card(4, "H")], [card(5, "S")]]});
        let swaps = draw(&setup, &[sample], &[], 20, &mut Dice::new(1, 0));
        assert_eq!(swaps.len(), 20);
        let expected = json!({"blinds": [1, 2], "hands": [[card(3, "S")], [card(2, "H")]]});
        assert!(swaps.iter().all(|swap| swap.setup == expected));
    }

    #[test]
    fn a_swap_follows_its_items_into_a_smaller_setup() {
        let (from, to) = (json!({"a": [1, 2, 3], "b": [4]}), json!({"a": [1, 2, 4], "b": [3]}));
        assert_eq!(transplant(&from, &to, json!({"a": [3], "b": [4]})), Some(json!({"a": [4], "b": [3]})));
        assert_eq!(transplant(&from, &to, json!({"a": [1], "b": [4]})), None);
    }
}
