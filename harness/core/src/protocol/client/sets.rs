//! The places where a program's views hold sets, as its replies have named them.

use std::sync::RwLock;

use rustc_hash::FxHashSet;

use crate::json::{Path, Segment};

/// Keys from the top of a view, with `None` for any index.
pub(super) type Place = Vec<Option<String>>;

/// A view may have keys made of data without end. Past this many, lists are compared in order.
const MOST_PLACES: usize = 100_000;

#[derive(Default)]
pub(super) struct Sets(RwLock<FxHashSet<Place>>);

impl Sets {
    pub(super) fn learn(&self, places: Vec<Place>) {
        if !places.is_empty()
            && let Ok(mut known) = self.0.write()
        {
            let room = MOST_PLACES.saturating_sub(known.len());
            known.extend(places.into_iter().take(room));
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.read().is_ok_and(|known| known.is_empty())
    }

    pub(super) fn has(&self, path: &Path<'_>) -> bool {
        let key = |segment| if let Segment::Key(key) = segment { Some(key) } else { None };
        let place = || path.segments().into_iter().map(key).collect::<Place>();
        self.0.read().is_ok_and(|known| !known.is_empty() && known.contains(&place()))
    }
}
