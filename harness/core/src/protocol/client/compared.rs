//! Which keys each side's partial views lacked, and how often.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHasher};
use serde_json_borrow::Value;

use super::process::lock;
use crate::failure::{Comparison, Watcher};
use crate::json::{Path, Segment};
use crate::text;

/// A view may have keys made of data, such as identifiers, without end.
const MOST_KEYS: usize = 10_000;
const OTHER_KEYS: &str = "(further keys)";

/// A path with `N` for every index, after whether it is the engine that lacks it.
type Lack = (bool, String);

#[derive(Default)]
pub(super) struct Compared {
    /// The paths that both sides have had.
    shared: BTreeSet<String>,
    /// In how many views each was lacked, apart from those counted in `outlines`.
    lacked: BTreeMap<Lack, u64>,
    /// What the views of each [`Outline`] lack, and how many there were. They need not be walked for it again.
    outlines: FxHashMap<u64, (BTreeSet<Lack>, u64)>,
    /// Those of the view that is being walked.
    lacks: BTreeSet<Lack>,
    pub(super) views: u64,
    pub(super) any_value: bool,
}

/// Compares two views, and records their keys. `false` only means that they may differ.
pub(super) fn agree(
    comparison: Comparison<'_>,
    model: &str,
    engine: &str,
    compared: &Mutex<Compared>,
) -> bool {
    // One text agrees with itself, and its keys matter only if any may be lacked.
    if model == engine && !model.is_empty() && comparison.partial == [false; 2] && lock(compared).any_value {
        return true;
    }
    let (Ok(model), Ok(engine)) = (serde_json::from_str::<Value<'_>>(model), serde_json::from_str(engine))
    else {
        return false;
    };
    let mut outline = Outline { keys: FxHasher::default(), agrees: true };
    comparison.walk(&Path::Top, &model, &engine, &mut outline);
    let compared = &mut *lock(compared);
    compared.views += 1;
    if let Some((_, views)) = compared.outlines.get_mut(&outline.keys.finish()) {
        *views += 1;
    } else {
        if compared.outlines.len() == MOST_KEYS {
            compared.add_up();
        }
        comparison.walk(&Path::Top, &model, &engine, compared);
        compared.outlines.insert(outline.keys.finish(), (std::mem::take(&mut compared.lacks), 1));
    }
    outline.agrees
}

impl Compared {
    /// The keys of the model's views that the engine's never had beside them.
    pub(super) fn never_compared(&mut self) -> Vec<String> {
        self.add_up();
        let of_the_engine = self.lacked.keys().filter(|(is_engine, _)| *is_engine).map(|(_, path)| path);
        of_the_engine.filter(|path| !self.shared.contains(*path)).cloned().collect()
    }

    /// Whether this place of a signature, or a key above it, was ever lacked.
    pub(super) fn has_passed_over(&mut self, place: &str) -> bool {
        self.add_up();
        self.lacked.keys().any(|(_, path)| {
            let keys: Vec<_> =
                path.split('.').filter(|key| *key != "N" && !text::is_a_coordinate(key)).collect();
            place
                .strip_prefix(&keys.join("."))
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', ' ', '#']))
        })
    }

    /// One for each side that lacked any key.
    pub(super) fn warnings(&mut self) -> Vec<String> {
        self.add_up();
        let warn = |(who, is_engine)| {
            let lacked = self.lacked.iter().filter(|((by, _), _)| *by == is_engine);
            let tell = |((_, path), views): (&Lack, _)| match self.shared.contains(path) {
                true => format!("`{path}` in {views}"),
                false => format!("`{path}` in {views} (never compared)"),
            };
            let (keys, views) = (lacked.map(tell).collect::<Vec<_>>().join(", "), self.views);
            let advice = "it says `partial`, so those were not compared. Add them to its view to test them";
            (!keys.is_empty()).then(|| format!("of {views} views, the {who}'s lacked {keys}; {advice}"))
        };
        [("engine", true), ("model", false)].into_iter().filter_map(warn).collect()
    }

    fn add_up(&mut self) {
        for (lacks, views) in std::mem::take(&mut self.outlines).into_values() {
            for mut lack in lacks {
                if self.lacked.len() >= MOST_KEYS && !self.lacked.contains_key(&lack) {
                    lack.1 = OTHER_KEYS.into();
                }
                *self.lacked.entry(lack).or_default() += views;
            }
        }
    }
}

fn spelt(path: &Path<'_>) -> String {
    let spell = |segment| if let Segment::Key(key) = segment { key } else { "N".into() };
    path.segments().into_iter().map(spell).collect::<Vec<_>>().join(".")
}

impl<N> Watcher<N> for Compared {
    fn differs(&mut self, _: &Path<'_>, _: Option<&N>, _: Option<&N>) {
        self.any_value = true;
    }

    fn shared(&mut self, path: &Path<'_>) {
        self.shared.extend((self.shared.len() < MOST_KEYS).then(|| spelt(path)));
    }

    fn lacking(&mut self, path: &Path<'_>, is_expected: bool) {
        self.lacks.insert((is_expected, spelt(path)));
    }

    fn compared(&mut self) {
        self.any_value = true;
    }
}

/// A hash of which keys each of two views has.
struct Outline {
    keys: FxHasher,
    agrees: bool,
}

impl<N> Watcher<N> for Outline {
    fn differs(&mut self, _: &Path<'_>, _: Option<&N>, _: Option<&N>) {
        self.agrees = false;
        self.keys.write_u8(0);
    }

    fn shared(&mut self, path: &Path<'_>) {
        // With its depth, so that one key at two depths makes two outlines.
        if let Path::Key(parent, key) = path {
            key.hash(&mut self.keys);
            self.keys.write_usize(parent.depth());
        }
    }

    fn lacking(&mut self, path: &Path<'_>, is_expected: bool) {
        self.keys.write_u8(1 + u8::from(is_expected));
        Watcher::<N>::shared(self, path);
    }

    fn compared(&mut self) {
        self.keys.write_u8(3);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::failure::AnyOrder;

    const MODEL: &str = r#"{"turn":1,"players":[{"hand":["A","B"],"deck":["A","B"]}]}"#;

    struct Hands;

    impl AnyOrder for Hands {
        fn holds_for(&self, key: &str) -> bool {
            key == "hand"
        }
    }

    /// The keys that went uncompared, if the views agree.
    fn compare(engine: &str) -> Option<Vec<String>> {
        let compared = Mutex::default();
        agree(
            Comparison { any_order: &Hands, partial: [true; 2], ..Comparison::EXACT },
            MODEL,
            engine,
            &compared,
        )
        .then(|| lock(&compared).never_compared())
    }

    #[test]
    fn it_sees_past_order_and_missing_keys_and_tells_which_keys_were_missing() {
        assert_eq!(compare(&MODEL.replacen(r#""A","B""#, r#""B", "A""#, 1)), Some(Vec::new()));
        assert_eq!(compare(r#"{"players":[{"hand":["A","B"]}]}"#).unwrap(), ["players.N.deck", "turn"]);
    }

    #[test]
    fn a_key_counts_as_compared_even_if_only_views_of_one_text_had_it() {
        let (compared, comparison) =
            (Mutex::default(), Comparison { partial: [true; 2], ..Comparison::EXACT });
        let views = [r#"{"a":1,"b":[]}"#, r#"{"a":2,"b":[]}"#, r#"{"a":3,"b":[{"a":4}]}"#];
        assert!(views.iter().all(|view| agree(comparison, view, view, &compared)));
        assert!(agree(comparison, r#"{"b":[{"a":4,"c":5}]}"#, r#"{"b":[{}]}"#, &compared));
        let mut compared = lock(&compared);
        assert_eq!((compared.views, compared.never_compared()), (4, vec!["b.N.c".into()]));
    }

    #[test]
    fn it_vouches_for_no_difference() {
        for engine in [
            r#"{"turn":2}"#,
            r#"{"turn":1,"turn":2}"#,
            r#"{"turn":null}"#,
            r#"{"players":[]}"#,
            r#"{"players":[{"hand":["A","A"]}]}"#,
            r#"{"players":[{"deck":["B","A"]}]}"#,
            "[]",
        ] {
            assert_eq!(compare(engine), None, "{engine}");
        }
    }
}
