//! Finds the edits between two texts. They are finer than git's hunks, so that a slip can be parted from a change that is
//! meant on the next line, or on the same one.

use std::collections::HashMap;
use std::ops::Range;

use misplay::text::words;
use similar::{Algorithm, DiffOp, capture_diff_slices};

/// Two lines that share this much of their words are one line that was edited.
const ALIKE: f64 = 0.6;
/// So many new lines are tried as the partner of an old one.
const LOOKAHEAD: usize = 12;

/// The bytes of the old text, and those of the new one that take their place.
type Edit = (Range<usize>, Range<usize>);

/// A text in pieces, with where each begins and where the last ends.
struct Pieces<'t> {
    texts: Vec<&'t [u8]>,
    starts: Vec<usize>,
}

/// For each run of changed lines, its edits.
pub(super) fn hunks(old: &[u8], new: &[u8]) -> Vec<Vec<Edit>> {
    let [old, new] = [old, new].map(|text| Pieces::new(text.split_inclusive(|byte| *byte == b'\n'), 0));
    changes(&old, &new).map(|(ours, theirs)| edits([&old, &new], ours, theirs)).collect()
}

fn edits([old, new]: [&Pieces<'_>; 2], ours: Range<usize>, theirs: Range<usize>) -> Vec<Edit> {
    let (mut edits, mut from) = (Vec::new(), (ours.start, theirs.start));
    let unpaired = |edits: &mut Vec<Edit>, ours: Range<usize>, theirs: Range<usize>| {
        if ours.len() == theirs.len() {
            edits.extend(ours.zip(theirs).map(|(a, b)| (old.bytes(a..a + 1), new.bytes(b..b + 1))));
        } else {
            edits.push((old.bytes(ours), new.bytes(theirs)));
        }
    };
    for at in ours.clone() {
        let partners =
            (from.1..theirs.end).take(LOOKAHEAD).map(|its| (its, likeness(old.texts[at], new.texts[its])));
        let alike = partners.filter(|(_, likeness)| *likeness >= ALIKE);
        if let Some((its, _)) = alike.min_by(|a, b| b.1.total_cmp(&a.1)) {
            unpaired(&mut edits, from.0..at, from.1..its);
            let [ours, theirs] =
                [(old, at), (new, its)].map(|(all, at)| Pieces::new(words(all.texts[at]), all.starts[at]));
            edits.extend(changes(&ours, &theirs).map(|(a, b)| (ours.bytes(a), theirs.bytes(b))));
            from = (at + 1, its + 1);
        }
    }
    unpaired(&mut edits, from.0..ours.end, from.1..theirs.end);
    edits
}

/// The share of their words that two lines have in common, in whatever order.
fn likeness(old: &[u8], new: &[u8]) -> f64 {
    let ([old, new], mut left) = ([old, new].map(<[u8]>::trim_ascii), HashMap::<_, usize>::new());
    words(old).for_each(|word| *left.entry(word).or_default() += 1);
    let shared = words(new)
        .filter(|word| left.get_mut(word).filter(|count| **count > 0).map(|count| *count -= 1).is_some());
    2.0 * shared.count() as f64 / (words(old).count() + words(new).count()).max(1) as f64
}

fn changes(old: &Pieces<'_>, new: &Pieces<'_>) -> impl Iterator<Item = Edit> + use<> {
    let changed = capture_diff_slices(Algorithm::Patience, &old.texts, &new.texts).into_iter();
    // Counted here, since the place that a deletion has in the other text is only a hint.
    let mut from = (0, 0);
    changed.filter_map(move |op| {
        let ranges = (from.0..from.0 + op.old_range().len(), from.1..from.1 + op.new_range().len());
        from = (ranges.0.end, ranges.1.end);
        (!matches!(op, DiffOp::Equal { .. })).then_some(ranges)
    })
}

impl<'t> Pieces<'t> {
    fn new(texts: impl Iterator<Item = &'t [u8]>, start: usize) -> Self {
        let (texts, mut starts) = (Vec::from_iter(texts), vec![start]);
        texts.iter().for_each(|text| starts.push(starts[starts.len() - 1] + text.len()));
        Self { texts, starts }
    }

    fn bytes(&self, pieces: Range<usize>) -> Range<usize> {
        self.starts[pieces.start]..self.starts[pieces.end]
    }
}
