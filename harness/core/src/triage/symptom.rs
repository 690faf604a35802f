//! What a failure looks like, reduced to the parts that can tell one fault from another.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::way::Way;
use crate::failure::{Difference, Failure, Kind};
use crate::game::{Description, Game, GoalId, Likeness, Mark, Step};

/// How many legal plays before a failure may have had a part in it.
const RECENT_PLAYS: usize = 12;
/// Starts a place that also says whose it is.
const WHOSE: char = '\0';

/// Something that happened: a goal was met, or a play was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Clue {
    Goal(GoalId),
    /// A play by its verb and names, whoever made it.
    Play(u64),
    /// A play that names squares or playing cards, with those.
    Move(u64),
    /// What a play changed in the leader's view.
    Change(u64),
}

impl Clue {
    pub(crate) fn of_play(play: &Description) -> Self {
        let mut hasher = FxHasher::default();
        let words = play.names().flat_map(|name| name.split(' '));
        std::iter::once(play.verb.as_str()).chain(words).for_each(|word| word.hash(&mut hasher));
        Self::Play(hasher.finish())
    }

    /// Without the squares and playing cards, which are too many to say anything.
    pub(crate) fn of_words(play: &Description) -> Self {
        Self::Play(crate::random::hash((&play.verb, play.words().collect::<Vec<_>>())))
    }

    pub(crate) fn of_move(play: &Description) -> Option<Self> {
        let has_squares = play.names().count() > play.words().count();
        has_squares.then(|| Self::Move(crate::random::hash((&play.verb, play.names().collect::<Vec<_>>()))))
    }

    /// Harmless occurrences that it is credited with, so that a few failures are not yet proof. There are far
    /// more different plays than goals, so some play will always look guilty by chance.
    pub(super) fn benefit_of_the_doubt(self) -> u64 {
        if matches!(self, Self::Goal(_)) { 8 } else { 24 }
    }
}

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
pub(crate) struct Symptom {
    pub(crate) class: Class,
    /// Where the sides differ.
    pub(crate) places: BTreeSet<String>,
    /// What happened shortly before.
    pub(crate) clues: BTreeSet<Clue>,
    /// `None` where something better tells faults apart: goals, or the model's reason for a refusal.
    pub(super) way: Option<Way>,
    /// Whether a known case may excuse it.
    pub(crate) may_be_known: bool,
}

impl Symptom {
    pub(crate) fn new<G: Game>(
        game: &G,
        failure: &Failure,
        steps: &[Step<G::Play>],
        marks: &[Mark],
        likeness: &Likeness,
    ) -> Self {
        let legal = || steps.iter().enumerate().filter(|(_, step)| !step.illegal);
        let plays: Vec<_> = legal().map(|(_, step)| game.describe(&step.play)).collect();
        let first_recent = legal().nth(plays.len().saturating_sub(RECENT_PLAYS)).map_or(0, |(at, _)| at);
        let recent = &marks[marks.partition_point(|mark| mark.step < first_recent)..];
        // Goals say what happened better than the verb does, which is then only what set it going.
        let may_be_known =
            *likeness == Likeness::Covered || *likeness != Likeness::New && !game.goals().is_empty();
        Self { may_be_known, ..Self::after(failure, &plays, recent, steps.len().saturating_sub(1)) }
    }

    /// `plays` are the legal ones, and `marks` the recent ones.
    fn after(failure: &Failure, plays: &[Description], marks: &[Mark], last_step: usize) -> Self {
        let signature = failure.signature();
        let mut places = BTreeSet::new();
        let way = (!signature.names_a_rule()).then(|| Way::new(plays, failure, marks, last_step));
        match (failure.by_chance.unwrap_or(failure.kind), &failure.play) {
            _ if !signature.class.is_empty() => {
                let class = Class::Named(String::new(), signature.class);
                return Self { class, places, clues: BTreeSet::new(), way: None, may_be_known: false };
            }
            _ if failure.is_of_a_follow_up => {
                let class = Class::Named(signature.kind, signature.cause);
                return Self {
                    class,
                    places: signature.places,
                    clues: BTreeSet::new(),
                    way: None,
                    may_be_known: false,
                };
            }
            // A table that is laid out wrongly is one fault, however many of its entries are off.
            (Kind::ViewsDiffer, None) => {
                places.extend(
                    signature.places.iter().filter_map(|place| place.split('.').next()).map(Into::into),
                );
            }
            (Kind::ViewsDiffer, Some(play)) => {
                places = signature.places;
                places.extend(failure.differences.iter().map(|difference| whose(difference, play.seat)));
            }
            (Kind::PlaysDiffer | Kind::RefusedLegal, _) if signature.site.is_empty() => {
                places.insert(format!("({} {})", signature.kind, signature.cause));
            }
            _ => {
                let cause = if signature.site.is_empty() { signature.cause } else { signature.site };
                return Self {
                    class: Class::Named(signature.kind, cause),
                    places,
                    clues: BTreeSet::new(),
                    way,
                    may_be_known: false,
                };
            }
        }
        let mut clues = BTreeSet::new();
        clues.extend(marks.iter().map(|mark| Clue::Goal(mark.goal)));
        clues.extend(plays.iter().rev().take(RECENT_PLAYS).map(Clue::of_play));
        Self { class: Class::Parted, places, clues, way, may_be_known: false }
    }

    /// The symptom of a shrunk case. Only with no goal to go by does it matter whose place differs.
    pub(crate) fn shrunk(mut self) -> Self {
        self.way.take_if(|_| matches!(self.clues.first(), Some(Clue::Goal(_))));
        let is_sharp = |place: &String| place.starts_with(WHOSE);
        if self.places.iter().any(is_sharp) {
            let has_goals = self.has_goals();
            self.places.retain(|place| is_sharp(place) != has_goals);
        }
        self
    }

    pub(super) fn has_goals(&self) -> bool {
        matches!(self.clues.first(), Some(Clue::Goal(_)))
    }

    /// Where goals tell what happened, the words of the plays are mostly accidents, such as which card was picked.
    pub(super) fn is_telling(&self, clue: &Clue) -> bool {
        matches!(clue, Clue::Goal(_)) || !self.has_goals()
    }

    /// Orders shrunk failures by how well they account for `unshrunk`.
    pub(super) fn nearness(&self, unshrunk: &Self) -> impl Ord + use<> {
        let shared = self.clues.intersection(&unshrunk.clues).count() as i64;
        let missing = self.clues.len() as i64 - shared;
        (self.explains(unshrunk), shared - missing, self.places.intersection(&unshrunk.places).count())
    }

    /// Whether `unshrunk` has all that this shrunk failure needs, and so is likely to shrink to it.
    pub(crate) fn explains(&self, unshrunk: &Self) -> bool {
        let mut needed = self.clues.iter().filter(|clue| self.is_telling(clue));
        self.class == unshrunk.class
            && self.places.is_subset(&unshrunk.places)
            && needed.all(|clue| unshrunk.clues.contains(clue))
            && self.way.as_ref().zip(unshrunk.way.as_ref()).is_none_or(|(own, its)| own.is_part_of(its))
    }

    /// Whether `unshrunk` fails the same check in a place of this failure's, and in a kindred way.
    pub(super) fn resembles(&self, unshrunk: &Self) -> bool {
        (&self.class, self.may_be_known) == (&unshrunk.class, unshrunk.may_be_known)
            && (self.places.is_empty() || !self.places.is_disjoint(&unshrunk.places))
            && self.way.as_ref().zip(unshrunk.way.as_ref()).is_none_or(|(own, its)| own.is_akin_to(its))
    }
}

/// The place of a difference, and whether it is the mover's own, taking the first index for a seat.
fn whose(difference: &Difference, mover: Option<usize>) -> String {
    let in_the_path = difference.path.split('.').find_map(|key| key.parse().ok());
    let lists = difference.expected.as_array().zip(difference.actual.as_array());
    let in_the_list = || lists.and_then(|(ours, theirs)| ours.iter().zip(theirs).position(|(a, b)| a != b));
    let is_the_movers = mover.is_some() && in_the_path.or_else(in_the_list) == mover;
    format!("{WHOSE}{is_the_movers} {}", difference.place())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(path: &str, play: &str, marks: &[Mark]) -> Symptom {
        let segments = path.split('.').map(|key| crate::json::Segment::Key(key.into())).collect();
        let differences = vec![Difference::at(segments, 1.into(), 2.into())];
        let mut failure = Failure::new(Kind::ViewsDiffer, "").differences(["", ""], differences);
        failure.play = Some(Description::guess(play));
        Symptom::after(&failure, &[Description::guess(play)], marks, 0)
    }

    #[test]
    fn whose_place_differs_matters_only_without_goals() {
        let own = seen("players.0.health", "0 move", &[]).shrunk();
        assert!(own.explains(&seen("players.2.health", "2 move", &[])));
        assert!(!own.explains(&seen("players.0.health", "2 move", &[])));

        let goal = [Mark { goal: 7, step: 0 }];
        let with_a_goal = seen("players.0.health", "0 move", &goal).shrunk();
        assert!(with_a_goal.explains(&seen("players.0.health", "2 move", &goal)));
        assert!(!with_a_goal.explains(&seen("players.0.health", "0 move", &[])));
    }
}
