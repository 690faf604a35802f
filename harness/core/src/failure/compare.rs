//! The one walk over two views. Differences, expectations and the count of compared keys all come from it.

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::matching;
use super::node::Node;
use crate::game::item_name;
use crate::json::Path;
use crate::random::hash;

/// What counts as equal in a game's views.
#[derive(Clone, Copy)]
pub(crate) struct Comparison<'g> {
    /// Whether the list under a key is a multiset.
    pub(crate) any_order: &'g (dyn AnyOrder + 'g),
    pub(crate) lacking: Lacking,
    /// Whether the expected view may lack keys, which are then passed over, and whether the actual one may.
    pub(crate) partial: [bool; 2],
    pub(crate) tolerance: f64,
}

/// What becomes of a key that one view lacks, unless that view is partial.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lacking {
    CountsAsNull,
    Differs,
}

/// Which lists of a view are multisets.
pub(crate) trait AnyOrder {
    fn holds_for(&self, key: &str) -> bool;

    fn is_a_set(&self, _path: &Path<'_>) -> bool {
        false
    }
}

struct InOrder;

impl AnyOrder for InOrder {
    fn holds_for(&self, _: &str) -> bool {
        false
    }
}

/// Is told what a walk meets.
pub(crate) trait Watcher<N> {
    /// `None` is a key that the side lacks, in views that are not partial.
    fn differs(&mut self, path: &Path<'_>, expected: Option<&N>, actual: Option<&N>);

    /// Both sides have this key.
    fn shared(&mut self, _path: &Path<'_>) {}

    /// A key of partial views is passed over, since only the expected side has it, or only the other.
    fn lacking(&mut self, _path: &Path<'_>, _is_expected: bool) {}

    /// A value, or a list of plain values, is compared.
    fn compared(&mut self) {}
}

/// The watcher that only asks whether anything differs.
struct Differs(bool);

impl<N> Watcher<N> for Differs {
    fn differs(&mut self, _: &Path<'_>, _: Option<&N>, _: Option<&N>) {
        self.0 = true;
    }
}

impl<'g> Comparison<'g> {
    pub(crate) const EXACT: Self =
        Self { any_order: &InOrder, lacking: Lacking::Differs, partial: [false; 2], tolerance: 0.0 };

    /// The same for two whole views that are equal with no tolerance.
    pub(crate) fn digest(&self, path: &Path<'_>, view: &Value) -> u64 {
        match view {
            Value::Object(table) => (table.iter())
                .filter(|(_, value)| self.lacking == Lacking::Differs || !value.is_null())
                .map(|(key, value)| hash((key, self.digest(&Path::Key(path, key), value))))
                .fold(1, u64::wrapping_add),
            Value::Array(items) => {
                let step = usize::from(!self.is_any_order(path));
                let digest = |(at, item)| hash((at * step, self.digest(&Path::Index(path, at), item)));
                items.iter().enumerate().map(digest).fold(2, u64::wrapping_add)
            }
            plain => hash(item_name(plain)),
        }
    }

    pub(crate) fn walk<N: Node>(
        &self,
        path: &Path<'_>,
        expected: &N,
        actual: &N,
        watcher: &mut impl Watcher<N>,
    ) {
        if let (Some(ours), Some(theirs)) = (expected.entries(), actual.entries()) {
            // Two views mostly have their keys in one order, and then no key has to be looked up.
            let (mut ours, mut theirs) = (ours.peekable(), theirs.peekable());
            while let Some((key, value)) = ours.peek().copied()
                && let Some((_, other)) = theirs.next_if(|(its, _)| *its == key)
            {
                self.entry(&Path::Key(path, key), Some(value), Some(other), watcher);
                ours.next();
            }
            let mut rest: FxHashMap<_, _> = theirs.collect();
            for (key, value) in ours {
                self.entry(&Path::Key(path, key), Some(value), rest.remove(key), watcher);
            }
            if !rest.is_empty() {
                for (key, _) in actual.entries().into_iter().flatten() {
                    if let Some(other) = rest.remove(key) {
                        self.entry(&Path::Key(path, key), expected.get(key), Some(other), watcher);
                    }
                }
            }
        } else if let Some((ours, theirs)) =
            expected.items().zip(actual.items()).filter(|(ours, theirs)| ours.len() == theirs.len())
        {
            if !self.lists(path, ours, theirs, watcher) {
                watcher.differs(path, Some(expected), Some(actual));
            }
        } else {
            watcher.compared();
            if !expected.is_same_value(actual, self.tolerance) {
                watcher.differs(path, Some(expected), Some(actual));
            }
        }
    }

    fn entry<N: Node>(
        &self,
        path: &Path<'_>,
        ours: Option<&N>,
        theirs: Option<&N>,
        watcher: &mut impl Watcher<N>,
    ) {
        match (ours, theirs) {
            (Some(ours), Some(theirs)) => {
                watcher.shared(path);
                self.walk(path, ours, theirs, watcher);
            }
            _ if self.partial[usize::from(ours.is_some())] => watcher.lacking(path, ours.is_some()),
            _ if self.lacking == Lacking::CountsAsNull && ours.or(theirs).is_some_and(N::is_null) => {}
            _ => watcher.differs(path, ours, theirs),
        }
    }

    /// Compares two lists of one length. `false` if they differ as wholes, rather than in some item's part.
    fn lists<N: Node>(
        &self,
        path: &Path<'_>,
        ours: &[N],
        theirs: &[N],
        watcher: &mut impl Watcher<N>,
    ) -> bool {
        if !ours.iter().any(N::has_parts) {
            watcher.compared();
            return ours.iter().zip(theirs).all(|(ours, theirs)| ours.is_same_value(theirs, self.tolerance))
                || self.is_any_order(path) && self.pair_up(path, ours, theirs).is_some();
        }
        let partners = if self.is_any_order(path) {
            let Some(partners) = self.pair_up(path, ours, theirs) else { return false };
            partners
        } else {
            Vec::new()
        };
        for (index, item) in ours.iter().enumerate() {
            self.walk(
                &Path::Index(path, index),
                item,
                &theirs[*partners.get(index).unwrap_or(&index)],
                watcher,
            );
        }
        true
    }

    /// For each of `ours`, the index of one of `theirs` that agrees with it.
    fn pair_up<N: Node>(&self, path: &Path<'_>, ours: &[N], theirs: &[N]) -> Option<Vec<usize>> {
        matching::pair_up(ours, theirs, &|at, other| {
            let mut differs = Differs(false);
            self.walk(&Path::Index(path, at), &ours[at], &theirs[other], &mut differs);
            !differs.0
        })
    }

    /// A list goes by its own key, or as `key.*` by that of the list or table that holds it.
    pub(crate) fn is_any_order(&self, path: &Path<'_>) -> bool {
        if self.any_order.is_a_set(path) {
            return true;
        }
        let (mut path, mut stars) = (path, String::new());
        loop {
            path = match path {
                Path::Top => {
                    return self.any_order.holds_for(if stars.is_empty() { "" } else { &stars[1..] });
                }
                Path::Key(_, key) if stars.is_empty() && self.any_order.holds_for(key) => return true,
                Path::Key(_, key)
                    if !stars.is_empty() && self.any_order.holds_for(&format!("{key}{stars}")) =>
                {
                    return true;
                }
                Path::Key(Path::Top, _) => return false,
                Path::Key(parent, _) | Path::Index(parent, _) => parent,
            };
            stars += ".*";
        }
    }
}
