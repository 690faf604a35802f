//! One change of behaviour, and the words for it.

use std::cmp::Reverse;
use std::path::PathBuf;

use misplay::releases::{Amounts, Met, Nature};
use misplay::{Difference, Failure, Finding};

use super::patch::{Edits, HunkText};
use crate::output::{abridged, counted};
use crate::web::Viewed;

const MOST_NAMED: usize = 4;
const FEWEST_FOR_A_SHARE: u64 = 20;
const WIDEST_VALUE: usize = 70;

pub(super) struct Change {
    pub(super) name: String,
    pub(super) finding: Finding,
    pub(super) nature: Nature,
    /// What has changed, a line for each thing.
    pub(super) lines: Vec<String>,
    /// The text of its case file.
    pub(super) case: String,
    /// Those that the review names: its cause, and what is new in what that needs.
    pub(super) edits: Edits,
    /// What accepting it vouches for.
    pub(super) texts: Vec<HunkText>,
    /// In random games.
    pub(super) met: Met,
    /// The file that accepts it, if one does.
    pub(super) accepted: Option<PathBuf>,
    pub(super) viewed: Option<Viewed>,
}

/// The same for the same lines, whatever the seed. With no lines, it goes by the `title`.
pub(super) fn name(texts: &[HunkText], title: &str) -> String {
    let identity = serde_json::json!([texts, texts.is_empty().then_some(title)]);
    let file = texts.first().and_then(|it| it.file.rsplit('/').next()?.split('.').next());
    let stem: String =
        file.unwrap_or_default().chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    let checksum = crc32fast::hash(identity.to_string().as_bytes());
    format!("{}-{:06x}", if stem.is_empty() { "change".into() } else { stem.to_lowercase() }, checksum >> 8)
}

/// With a number after it, if it is taken.
pub(super) fn free(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    [name.to_owned()].into_iter().chain(numbered).find(|it| !is_taken(it)).unwrap_or_default()
}

/// For a number that is not always moved by one amount. The rarest are the likeliest slips, so those are never left out.
pub(super) fn by_how_much((path, amounts): Amounts) -> Option<String> {
    let mut amounts = Vec::from_iter(amounts);
    amounts.sort_by_key(|(_, plays)| Reverse(*plays));
    let mut named: Vec<_> =
        amounts.iter().map(|(amount, plays)| format!("{amount:+} in {}", counted(*plays, "play"))).collect();
    if named.len() > MOST_NAMED + 1 {
        named.splice(2..named.len() - 2, ["…".into()]);
    }
    (named.len() > 1).then(|| format!("in random games it moves {path} by {}", named.join(", ")))
}

impl Change {
    /// Where no random game met it, the game that shows it counts as one more.
    pub(super) fn share(&self) -> f64 {
        let (met, games) = self.met;
        if met == 0 { 1.0 / (games + 1) as f64 } else { met as f64 / games as f64 }
    }

    pub(super) fn how_often(&self) -> String {
        match (self.met, 100.0 * self.share()) {
            ((0, games), _) => format!("too rare to show in {}", counted(games, "random game")),
            ((met, games @ ..FEWEST_FOR_A_SHARE), _) => {
                format!("in {met} of {}", counted(games, "random game"))
            }
            (_, percent @ ..1.0) => format!("in {percent:.1}% of games"),
            ((met, games), percent) => {
                format!("in {:.0}% of games", if met < games { percent.min(99.0) } else { percent })
            }
        }
    }
}

/// What has changed, a line for each thing. The first serves as a title.
pub(super) fn describe(nature: &Nature, Finding { failure, .. }: &Finding) -> Vec<String> {
    let named = |what: &str, names: &[String]| {
        let quoted: Vec<_> = names.iter().take(MOST_NAMED).map(|it| format!("`{}`", shortened(it))).collect();
        let more =
            names.len().checked_sub(MOST_NAMED).filter(|it| *it > 0).map(|it| format!(" and {it} more"));
        (!names.is_empty()).then(|| format!("{what} {}{}", quoted.join(", "), more.unwrap_or_default()))
    };
    let values = values(failure);
    match nature {
        Nature::Values => values,
        Nature::Plays { gone, offered } => {
            named("no longer offered:", gone).into_iter().chain(named("now offered:", offered)).collect()
        }
        Nature::Keys { added, removed } => named("key added to the view:", added)
            .into_iter()
            .chain(named("key removed from the view:", removed))
            .collect(),
        Nature::RenamedPlay { from, to } => vec![format!("play renamed: `{from}` -> `{to}`")],
        Nature::Chance => [vec!["chance is drawn in another way".into()], values].concat(),
        Nature::Setups => [vec!["a seed generates another setup".into()], values].concat(),
        Nature::FaultGone => {
            vec![format!("a fault is gone: {}", failure.summary.replace("the model", "the old engine"))]
        }
    }
}

/// The old and the new value at each place that differs.
pub(super) fn values(failure: &Failure) -> Vec<String> {
    abridged(failure.differences.iter().map(old_and_new), MOST_NAMED, "more differences")
}

fn old_and_new(difference @ Difference { path, expected, actual, .. }: &Difference) -> String {
    let path = if path.is_empty() { "the view" } else { path };
    let lacking = &serde_json::json!(difference)["lacking"];
    let [old, new] = [("expected", expected), ("actual", actual)]
        .map(|(side, value)| if lacking == side { "(absent)".into() } else { value.to_string() });
    let lengths = expected
        .as_array()
        .zip(actual.as_array())
        .map(|(old, new)| (old.len(), new.len()))
        .filter(|(old, new)| old != new);
    // Two long values that begin alike are shown from where they part.
    let shared = old.chars().zip(new.chars()).take_while(|(a, b)| a == b).count();
    let from =
        if old.len().max(new.len()) > WIDEST_VALUE { shared.saturating_sub(WIDEST_VALUE / 4) } else { 0 };
    let [old, new] = [old, new]
        .map(|it| shortened(&"…".chars().take(from).chain(it.chars().skip(from)).collect::<String>()));
    match lengths {
        Some((before, now)) => {
            format!("{path}: {} -> {now} ({old} -> {new})", counted(before as u64, "item"))
        }
        None => format!("{path}: {old} -> {new}"),
    }
}

pub(super) fn shortened(text: &str) -> String {
    misplay::text::shorten(text, WIDEST_VALUE)
}
