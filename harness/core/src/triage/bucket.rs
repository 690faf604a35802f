//! The one key by which failures are counted together.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::Clue;
use crate::failure::{Difference, Failure, Kind, Likeness};
use crate::game::{Description, GoalId};

/// Failures of different classes are never the same fault.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Class {
    /// The sides have gone separate ways. Whether that shows first in a view, in a list of plays or in a
    /// refusal depends on the position, so only the clues can tell such faults apart.
    Parted,
    /// The failure names its own cause: an invariant, the place of a panic, a rule that went unchecked.
    Named(String, String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bucket {
    pub(super) class: Class,
    /// Where the sides differ, or why the model refuses.
    pub(super) places: BTreeSet<String>,
    /// As [`Failure::loses_state`].
    pub(super) loses_state: bool,
    /// The play that failed. `None` where it is a bystander.
    pub(super) play: Option<Clue>,
    /// The same with its squares, for the first few that fail alike.
    pub(super) exactly: Option<Clue>,
    /// Those that it met.
    pub(super) goals: BTreeSet<GoalId>,
    pub(super) likeness: Likeness,
}

impl Bucket {
    /// `goals` are those of the play that failed.
    pub(crate) fn new(failure: &Failure, goals: BTreeSet<GoalId>, likeness: Likeness) -> Self {
        let (own, play) = (failure.signature(), failure.play.as_ref().map(Clue::of_words));
        let whole = |kind: &str, cause: &str| Self {
            class: Class::Named(kind.into(), cause.into()),
            places: BTreeSet::new(),
            loses_state: failure.loses_state,
            play: None,
            exactly: None,
            goals: BTreeSet::new(),
            likeness: likeness.clone(),
        };
        let parted = |places, play| Self { class: Class::Parted, places, play, ..whole("", "") };
        let (differences, exactly) =
            (failure.differences.iter(), failure.play.as_ref().and_then(Clue::of_move));
        match failure.by_chance.unwrap_or(failure.kind) {
            _ if !own.class.is_empty() => whole("", &own.class),
            _ if failure.is_of_a_follow_up => {
                Self { places: own.places.clone(), ..whole(&own.kind, &own.cause) }
            }
            // A table that is laid out wrongly is one fault, however many of its entries are off.
            Kind::ViewsDiffer if play.is_none() => parted(
                own.places
                    .iter()
                    .filter_map(|it| it.split('.').next())
                    .map(|it| format!("{it} at first"))
                    .collect(),
                None,
            ),
            Kind::ViewsDiffer => Self { exactly, goals, ..parted(places(&failure.differences), play) },
            Kind::PlaysDiffer => {
                let lists = differences.flat_map(|it| [("lacks", &it.expected), ("adds", &it.actual)]);
                let sides =
                    lists.filter(|(_, plays)| plays.as_array().is_some_and(|plays| !plays.is_empty()));
                parted(sides.map(|(does, _)| format!("({does} {})", own.cause)).collect(), None)
            }
            Kind::RefusedLegal | Kind::AcceptedIllegal if !own.site.is_empty() => {
                whole(&own.kind, &format!("{} {}", own.site, own.verb))
            }
            Kind::RefusedLegal => parted([format!("(lacks {})", own.verb)].into(), None),
            Kind::AcceptedIllegal | Kind::RefusalChangedState => {
                let play = failure.play.as_ref().map(|play| Clue::of_words(&Description::new(&play.verb)));
                Self { play, ..whole(&own.kind, &failure.reason) }
            }
            Kind::Invariant | Kind::Crash | Kind::Hang => Self {
                play,
                exactly,
                goals,
                ..whole(&own.kind, if own.site.is_empty() { &own.cause } else { &own.site })
            },
            _ => whole(&own.kind, &own.cause),
        }
    }

    /// Whether this one, which a known case excuses, is evidence enough to excuse another of its fault. A play of another
    /// verb must be a bystander, or meet one of the same goals.
    pub(super) fn vouches_for(&self, other: &Self) -> bool {
        match other.likeness {
            Likeness::Covered => true,
            Likeness::ButForItsVerb(_) => other.play.is_none() || !self.goals.is_disjoint(&other.goals),
            Likeness::New => false,
        }
    }

    pub(super) fn resembles(&self, other: &Self) -> bool {
        self.overlaps(other) && self.likeness == other.likeness
    }

    /// Whether the two fail one check, and in a place that they share if it has places.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.class == other.class && (self.places.is_empty() || !self.places.is_disjoint(&other.places))
    }
}

/// All that is wrong with one board is one place, or a piece that is astray would pass for a piece too many.
fn places(differences: &[Difference]) -> BTreeSet<String> {
    let mut places = BTreeMap::<String, BTreeSet<&str>>::new();
    for difference in differences {
        for place in own_places(difference) {
            places.entry(place).or_default().insert(difference.of_a_cell());
        }
    }
    places.into_iter().map(|(place, how)| how.into_iter().fold(place, |place, how| place + how)).collect()
}

/// A name that only one side has at all, such as a reason for a draw, says which rule is at fault.
fn own_places(difference: &Difference) -> Vec<String> {
    match (&difference.expected, &difference.actual) {
        (Value::Null, Value::String(name)) | (Value::String(name), Value::Null)
            if name.len() > 3
                && !name.contains(|c: char| c.is_ascii_digit())
                && !difference.path.contains('.') =>
        {
            vec![format!("{} {name}", difference.path)]
        }
        _ => difference.fields(),
    }
}
