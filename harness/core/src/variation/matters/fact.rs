//! What the variants showed of one thing, in words, and which of those facts get a line.

use crate::text::shorten;

const WIDEST_PLAY: usize = 40;
const MOST_LINES: usize = 4;
/// Of a longer list, the rest are counted.
pub(super) const MOST_LISTED: usize = 3;

/// The most telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// Nothing else that was tried fails so.
    Needed,
    /// Some others do, and some do not.
    Limited,
    /// Needed, as much is in any shrunk case.
    Minor,
    /// All others that could be played fail so too.
    Free,
}

#[derive(Clone)]
pub(super) struct Fact {
    pub(super) rank: Rank,
    pub(super) subject: String,
    claim: Claim,
}

/// Subjects with the same claim share a line, but for `Other`.
#[derive(Clone, PartialEq)]
enum Claim {
    MayBe(String),
    MustBe(String),
    /// With what else was tried.
    OnlyWith(String),
    Other(String),
}

impl Fact {
    pub(super) fn may_be(rank: Rank, subject: &str, what: String) -> Self {
        Self { rank, subject: subject.into(), claim: Claim::MayBe(what) }
    }

    pub(super) fn must_be(rank: Rank, subject: &str, what: String) -> Self {
        Self { rank, subject: subject.into(), claim: Claim::MustBe(what) }
    }

    /// `passing` are the others that were tried. It is said only of a word, such as a card's name, which may stand for a rule.
    /// That a square has to be just that one is no news.
    pub(super) fn only_with(subject: &str, passing: &[impl AsRef<str>]) -> Self {
        let why = match passing.len() {
            ..=MOST_LISTED => format!("not {}", listed(passing, "or")),
            count => format!("none of {count} others tried"),
        };
        Self { rank: Rank::Needed, subject: subject.into(), claim: Claim::OnlyWith(why) }
    }

    pub(super) fn claims_as(&self, other: &Self) -> bool {
        self.claim == other.claim && !matches!(self.claim, Claim::Other(_))
    }

    pub(super) fn other(rank: Rank, subject: &str, rest: String) -> Self {
        Self { rank, subject: subject.into(), claim: Claim::Other(rest) }
    }
}

pub(super) fn lines(mut facts: Vec<Fact>) -> Vec<String> {
    facts.sort_by_key(|fact| fact.rank);
    let mut alike = Vec::<(Fact, Vec<String>)>::new();
    for fact in facts {
        match alike.iter_mut().find(|(other, _)| other.claims_as(&fact)) {
            // Long plays may be shortened to the same text.
            Some((_, subjects)) if subjects.contains(&fact.subject) => {}
            Some((_, subjects)) => subjects.push(fact.subject),
            None => {
                let subjects = vec![fact.subject.clone()];
                alike.push((fact, subjects));
            }
        }
    }
    // What is free is news too, so the last line is kept for it.
    if let Some(free) =
        alike.iter().position(|(fact, _)| fact.rank == Rank::Free).filter(|at| *at >= MOST_LINES)
    {
        alike.swap(MOST_LINES - 1, free);
    }
    let line = |(fact, subjects): &(Fact, Vec<String>)| {
        let (all, each) = (listed(subjects, "and"), if subjects.len() > 1 { " each" } else { "" });
        match &fact.claim {
            Claim::MayBe(what) => format!("{all} may{each} be {what}"),
            Claim::MustBe(what) => format!("{all} must{each} be {what}"),
            Claim::OnlyWith(why) if subjects.len() > 1 => format!("only with {all} (for each, {why})"),
            Claim::OnlyWith(why) => format!("only with {all} ({why})"),
            Claim::Other(rest) => format!("{all} {rest}"),
        }
    };
    alike.iter().take(MOST_LINES).map(line).collect()
}

pub(super) fn quoted(play: &impl ToString) -> String {
    format!("`{}`", shorten(&play.to_string(), WIDEST_PLAY))
}

/// `a, b or c`, and `a, b, c or 5 more`.
pub(super) fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let mut items: Vec<_> = items.iter().map(|item| item.as_ref().to_owned()).collect();
    if let more @ 2.. = items.len().saturating_sub(MOST_LISTED) {
        items.splice(MOST_LISTED.., [format!("{more} more")]);
    }
    match &items[..] {
        [before @ .., last] if !before.is_empty() => format!("{} {conjunction} {last}", before.join(", ")),
        _ => items.concat(),
    }
}

/// What some thing may be, where some of the others tried fail and some pass.
pub(super) fn some_of(failing: &[impl AsRef<str>], passing: &[impl AsRef<str>]) -> String {
    let (count, tried) = (failing.len(), failing.len() + passing.len());
    match (count <= MOST_LISTED, passing.len() <= MOST_LISTED) {
        (true, true) => format!("{}, but not {}", listed(failing, "or"), listed(passing, "or")),
        (false, _) if passing.len() < count => {
            format!("any of the {tried} others tried but {}", listed(passing, "and"))
        }
        _ => share_of(failing, passing.len()),
    }
}

pub(super) fn share_of(failing: &[impl AsRef<str>], passing: usize) -> String {
    format!("{} ({} of {} tried)", listed(failing, "or"), failing.len(), failing.len() + passing)
}
