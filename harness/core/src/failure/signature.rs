//! The one definition of "the same failure".

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::game::is_word;

/// What stays the same when one fault fails again. What is stored of it holds no seat, value or line number.
///
/// The shrinker keeps to it, triage starts from it, a known case is held to it, and reports are merged by it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Signature {
    /// As text, so that a signature from a release with more kinds can be read.
    pub(crate) kind: String,
    /// What the game itself calls the fault. It outweighs all else.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) class: String,
    /// An invariant's name, the function and message of a crash, or the rule that went unchecked.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) cause: String,
    /// For a crash within a library, the game's own function that called it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) caller: String,
    /// What is sharper than the cause within one run: the lines of a crash, or which sides failed.
    #[serde(skip)]
    pub(crate) site: String,
    /// The paths that differ, without their indices.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) places: BTreeSet<String>,
    /// Of the play that failed. Empty if the game failed as it started.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) verb: String,
    /// Those of the other failures that its report stood for.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) other_verbs: BTreeSet<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) names: Vec<String>,
    /// Whether the same case may also pass.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) flaky: bool,
}

/// How a failure stands to the known cases. None excuses a new one, however like it they look.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Likeness {
    Covered,
    /// It takes further evidence to make it a known fault.
    ButForItsVerb(String),
    New,
}

impl Signature {
    /// Stands in for the signature of a failure of which only some text was kept, such as a title.
    pub fn from_text(text: &str) -> Self {
        Self { cause: text.replace(|c: char| c.is_ascii_digit(), ""), ..Self::default() }
    }

    /// Whether `other` shows nothing new: the same check fails for the same cause, at a play of the same verb,
    /// and in no other place.
    pub fn covers(&self, other: &Self) -> bool {
        other.is_covered_by(std::slice::from_ref(self))
    }

    /// Whether it shows nothing that these do not show between them.
    pub(crate) fn is_covered_by(&self, known: &[Self]) -> bool {
        self.has_only_places_of(
            known.iter().filter(|it| {
                it.verb == self.verb || it.other_verbs.contains(&self.verb) || !it.class.is_empty()
            }),
        )
    }

    pub(crate) fn likeness(&self, known: &[Self]) -> Likeness {
        // Where lists of plays differ, the cause has the verb that counts, and the last play is a bystander.
        if self.is_covered_by(known) || self.is(Kind::PlaysDiffer) && self.has_only_places_of(known.iter()) {
            Likeness::Covered
        } else if !self.verb.is_empty()
            && self.has_only_places_of(known.iter().filter(|it| !it.verb.is_empty()))
        {
            Likeness::ButForItsVerb(self.verb.clone())
        } else {
            Likeness::New
        }
    }

    fn has_only_places_of<'k>(&self, known: impl Iterator<Item = &'k Self> + Clone) -> bool {
        let mut alike = known.filter(|known| known.is_of_one_check_with(self));
        let is_known =
            |place| alike.clone().any(|known| !known.class.is_empty() || known.places.contains(place));
        self.places.iter().all(is_known) && alike.next().is_some()
    }

    pub(crate) fn is_of_one_check_with(&self, other: &Self) -> bool {
        if !self.class.is_empty() {
            return self.class == other.class;
        }
        let has_sites = !self.site.is_empty() && !other.site.is_empty();
        let has_its_caller = self.caller.is_empty() || self.caller == other.caller;
        self.kind == other.kind
            && if has_sites { self.site == other.site } else { self.cause == other.cause && has_its_caller }
    }

    /// Whether two shrunk failures are one: either covers the other, and their last plays name the same things.
    /// Of several things that are picked at once, most are there by chance, so one in common is enough.
    pub fn matches(&self, other: &Self) -> bool {
        let are_picks = self.words().count() > 1 && other.words().count() > 1;
        let share_a_pick = are_picks && self.words().any(|word| other.names.contains(word));
        (self.covers(other) || other.covers(self))
            && (self.names == other.names || share_a_pick || self.names_a_rule())
    }

    /// As [`Description::words`](crate::game::Description::words).
    pub(crate) fn words(&self) -> impl Iterator<Item = &String> {
        self.names.iter().filter(|name| is_word(name))
    }

    /// A class, or the model's reason for a refusal, says more than the play's names do.
    pub(crate) fn names_a_rule(&self) -> bool {
        !self.class.is_empty() || self.is(Kind::AcceptedIllegal) || self.is(Kind::RefusalChangedState)
    }

    pub(crate) fn is(&self, kind: Kind) -> bool {
        self.kind == kind.0
    }

    /// Whether the same check fails for the same cause, and in a place that they share, whatever was played.
    pub(crate) fn resembles(&self, other: &Self) -> bool {
        let share_a_place = other.places.is_empty() || !self.places.is_disjoint(&other.places);
        self.is_of_one_check_with(other) && (share_a_place || !self.class.is_empty())
    }

    /// Widens it to stand for `other` too, so that as a known case it excuses what its report stood for.
    pub(crate) fn absorb(&mut self, other: &Self, with_its_places: bool) {
        let verbs =
            other.other_verbs.iter().chain([&other.verb]).filter(|it| !it.is_empty() && **it != self.verb);
        self.other_verbs.extend(verbs.filter(|_| self.class.is_empty()).cloned());
        if with_its_places && self.is_of_one_check_with(other) {
            self.places.extend(other.places.iter().cloned());
        }
    }
}
