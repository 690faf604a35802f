//! Narrows differences down to the items that the viewer marks.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::Value;

use super::compare::AnyOrder;
use super::{Comparison, Difference};
use crate::game::item_name;
use crate::json::{Path, Segment};

/// Items that are not plainly equal are tried against each other, unless there are more pairs than this.
const MOST_PAIRS_TRIED: usize = 10_000;

/// For each of two values, the paths to its parts that differ from the other.
#[derive(Default, Serialize)]
pub struct Marks([Vec<Vec<String>>; 2]);

/// Indices into each of two lists.
type Indices = [Vec<usize>; 2];

struct AllSets;

impl AnyOrder for AllSets {
    fn holds_for(&self, _: &str) -> bool {
        true
    }
}

impl Marks {
    fn extend(&mut self, ways: [&[Segment]; 2], inner: Self) {
        for ((marks, way), inner) in self.0.iter_mut().zip(ways).zip(inner.0) {
            let in_full = |rest| way.iter().map(Segment::to_string).chain(rest).collect();
            marks.extend(inner.into_iter().map(in_full));
        }
    }
}

impl Comparison<'_> {
    pub(crate) const AS_SETS: Self = Self { any_order: &AllSets, ..Self::EXACT };

    /// With paths from the top of the two values that have these differences.
    pub(crate) fn marks(&self, differences: &[Difference]) -> Marks {
        self.marks_below(0, differences)
    }

    /// For two views that both have the actual values. A list that only lacks something is marked as a whole.
    pub(crate) fn marks_of_the_actual(&self, differences: &[Difference]) -> Marks {
        let mut marks = Marks::default();
        for difference in differences {
            let Marks([_, mut own]) = self.marks_within(difference);
            own.extend(own.is_empty().then(Vec::new));
            marks.extend([&difference.segments; 2], Marks([own.clone(), own]));
        }
        marks
    }

    /// With paths from the top of the difference's own two values.
    pub(crate) fn marks_within(&self, difference: &Difference) -> Marks {
        let lists = difference.expected.as_array().zip(difference.actual.as_array());
        let mut marks = lists.map_or_else(Marks::default, |(ours, theirs)| {
            along(&Path::Top, &difference.segments, &|path| self.mark_items(path, [ours, theirs]))
        });
        let is_vague = marks.0.iter().all(Vec::is_empty);
        for (marks, value) in marks.0.iter_mut().zip([&difference.expected, &difference.actual]) {
            marks.extend((is_vague || value.as_array().is_some_and(Vec::is_empty)).then(Vec::new));
        }
        marks
    }

    fn marks_below(&self, depth: usize, differences: &[Difference]) -> Marks {
        let mut marks = Marks::default();
        differences.iter().for_each(|it| marks.extend([&it.segments[depth..]; 2], self.marks_within(it)));
        marks
    }

    fn mark_items(&self, path: &Path<'_>, lists @ [ours, theirs]: [&[Value]; 2]) -> Marks {
        let compare = |at: usize, its: usize| {
            let mut found = Vec::new();
            self.walk(&Path::Index(path, at), &ours[at], &theirs[its], &mut found);
            found
        };
        let agree = |at, its| compare(at, its).is_empty();
        let mut marks = Marks::default();
        let odd = if self.is_any_order(path) {
            // What is left on both sides is most likely one item with a wrong part.
            let mut left = unpaired(lists, &agree);
            for (at, its) in take_pairs(&mut left, &|at, its| Some(compare(at, its).len())) {
                let ways = [at, its].map(|index| [Segment::Index(index)]);
                marks.extend([&ways[0], &ways[1]], self.marks_below(path.depth() + 1, &compare(at, its)));
            }
            left
        } else {
            out_of_place(lists, &agree)
        };
        marks.extend([&[]; 2], Marks(odd.map(|it| it.iter().map(|at| vec![at.to_string()]).collect())));
        marks
    }
}

fn along(path: &Path<'_>, way: &[Segment], then: &dyn Fn(&Path<'_>) -> Marks) -> Marks {
    match way {
        [] => then(path),
        [Segment::Key(key), rest @ ..] => along(&Path::Key(path, key), rest, then),
        [Segment::Index(index), rest @ ..] => along(&Path::Index(path, *index), rest, then),
    }
}

/// The items that the other list lacks, and those that are still in another place once these are taken out.
fn out_of_place(lists: [&[Value]; 2], agree: &dyn Fn(usize, usize) -> bool) -> Indices {
    let lengths = lists.map(<[Value]>::len);
    let mut odd = match lengths {
        [ours, theirs] if ours == theirs => Indices::default(),
        _ => only_added(lengths, agree).unwrap_or_else(|| unpaired(lists, agree)),
    };
    let [ours, theirs] = [0, 1]
        .map(|side| (0..lengths[side]).filter(|at| odd[side].binary_search(at).is_err()).collect::<Vec<_>>());
    for (at, its) in ours.into_iter().zip(theirs).filter(|&(at, its)| !agree(at, its)) {
        odd[0].push(at);
        odd[1].push(its);
    }
    odd
}

/// The items without which the longer list is the shorter, if there are such.
fn only_added([ours, theirs]: [usize; 2], agree: &dyn Fn(usize, usize) -> bool) -> Option<Indices> {
    let (mut added, mut kept) = (Vec::new(), 0);
    for at in 0..ours.max(theirs) {
        match kept < ours.min(theirs) && if ours > theirs { agree(at, kept) } else { agree(kept, at) } {
            true => kept += 1,
            false => added.push(at),
        }
    }
    (kept == ours.min(theirs)).then(|| if ours > theirs { [added, Vec::new()] } else { [Vec::new(), added] })
}

/// The items for which the other list has none, in rising order. Each item answers for one.
fn unpaired([ours, theirs]: [&[Value]; 2], agree: &dyn Fn(usize, usize) -> bool) -> Indices {
    let mut free = FxHashMap::<_, VecDeque<_>>::default();
    theirs.iter().enumerate().for_each(|(its, item)| free.entry(item_name(item)).or_default().push_back(its));
    let lacks_one = |&at: &usize| free.get_mut(&item_name(&ours[at])).and_then(VecDeque::pop_front).is_none();
    let mut left =
        [(0..ours.len()).filter(lacks_one).collect(), free.into_values().flatten().collect::<Vec<_>>()];
    left[1].sort_unstable();
    take_pairs(&mut left, &|at, its| agree(at, its).then_some(0));
    left
}

/// Takes out pairs, the nearest first. Two items with no `distance` make no pair.
fn take_pairs(left: &mut Indices, distance: &dyn Fn(usize, usize) -> Option<usize>) -> Vec<(usize, usize)> {
    let [ours, theirs] = left;
    if ours.len().saturating_mul(theirs.len()) > MOST_PAIRS_TRIED {
        return Vec::new();
    }
    let all = ours.iter().flat_map(|&at| theirs.iter().map(move |&its| (at, its)));
    let mut pairs: Vec<_> = all.filter_map(|(at, its)| Some((distance(at, its)?, at, its))).collect();
    pairs.sort_unstable();
    let take = |(_, at, its)| {
        let (own, other) = ours.binary_search(&at).ok().zip(theirs.binary_search(&its).ok())?;
        Some((ours.remove(own), theirs.remove(other)))
    };
    pairs.into_iter().filter_map(take).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn marked(comparison: Comparison<'_>, ours: Value, theirs: Value) -> [String; 2] {
        let spell = |marks: Vec<Vec<String>>| {
            let mut paths: Vec<_> = marks.iter().map(|path| path.join(".")).collect();
            paths.sort();
            paths.join(" ")
        };
        comparison.marks(&comparison.differences(&json!({"a": ours}), &json!({"a": theirs}))).0.map(spell)
    }

    #[test]
    fn in_order_an_item_too_many_shifts_nothing_and_hides_no_swap() {
        let exact = |ours, theirs| marked(Comparison::EXACT, ours, theirs);
        assert_eq!(exact(json!([1, 2, 1, 1, 3]), json!([2, 1, 1])), ["a.0 a.4", ""]);
        assert_eq!(exact(json!([1, 2, 3]), json!([2, 1, 3, 4])), ["a.0 a.1", "a.0 a.1 a.3"]);
        assert_eq!(exact(json!([1, 0, 0]), json!([0, 0, 2])), ["a.0 a.2", "a.0 a.2"]);
        assert_eq!(exact(json!([]), json!([1])), ["a", "a.0"]);
    }

    #[test]
    fn in_any_order_items_are_paired_as_the_comparison_pairs_them() {
        let (wolf, bear) = (json!({"hp": 1, "tags": [1, 2]}), json!({"hp": 2, "tags": [3]}));
        let theirs = json!([{"hp": 9, "tags": [3]}, {"hp": 1.0, "tags": [2, 1]}, {"hp": 7, "tags": []}]);
        assert_eq!(marked(Comparison::AS_SETS, json!([wolf, bear]), theirs), ["a.1.hp", "a.0.hp a.2"]);
    }
}
