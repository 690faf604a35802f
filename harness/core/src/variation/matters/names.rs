//! Puts other names in the place of each card, piece or square.

use std::collections::BTreeSet;

use super::fact::{Fact, MOST_LISTED, Rank, listed, quoted, some_of};
use super::trial::Trials;
use crate::case::Move;
use crate::game::is_word;
use crate::json::parts;
use crate::text::is_a_coordinate;
use crate::variation::{Renaming, Samples, Verdict, samples};

const MOST_NAMES: usize = 16;
const MOST_OTHERS: usize = 96;

/// A name of the case.
#[derive(Default)]
struct Name {
    text: String,
    places: BTreeSet<String>,
    /// The paths of the setup that hold it.
    paths: Vec<String>,
    /// Whether it stands under a key such as `phase`, and not in a list or on a square.
    is_a_setting: bool,
    is_a_key: bool,
    /// The plays that name it.
    plays: Vec<String>,
    /// Whether one of those is illegal, or part of a detour.
    is_off_the_line: bool,
}

/// The others, by their verdicts.
#[derive(Default)]
struct Tried<'n> {
    failing: Vec<&'n str>,
    passing: Vec<&'n str>,
    void: usize,
}

pub(super) fn facts(trials: &mut Trials<'_, '_>, samples: &Samples) -> Vec<Fact> {
    let names = names_of(trials, samples);
    // To change what only one play names is to make another play.
    let is_varied = |name: &&Name| name.is_in_the_setup() || name.plays.len() > 1 || name.is_off_the_line;
    trials.for_each(names.iter().filter(is_varied).take(MOST_NAMES).collect(), |trials, name| {
        let mut tried = Tried::default();
        for other in samples.others(&name.text, &name.places).into_iter().take(MOST_OTHERS) {
            match try_other(trials, samples, name, other, names.iter().find(|it| it.text == other)) {
                Verdict::Fails => tried.failing.push(other),
                Verdict::Passes => tried.passing.push(other),
                Verdict::Declined | Verdict::Void => tried.void += 1,
                Verdict::Untried => break,
            }
        }
        tried.fact(name, &samples.groups)
    })
}

/// Those of the plays first, from the last play back.
fn names_of(trials: &Trials<'_, '_>, samples: &Samples) -> Vec<Name> {
    fn entry<'n>(names: &'n mut Vec<Name>, text: &str) -> &'n mut Name {
        let at = names.iter().position(|name| name.text == text).unwrap_or(names.len());
        names.extend((at == names.len()).then(|| Name { text: text.into(), ..Name::default() }));
        &mut names[at]
    }
    let (case, mut names) = (trials.case, Vec::new());
    let of_detours = case.detours.iter().flat_map(|(_, one)| match one {
        Move::Play(step) => std::slice::from_ref(&step.play),
        Move::Copy { plays, .. } => plays,
        Move::Undo | Move::Reload => &[],
    });
    let of_steps = case.steps.iter().rev().map(|step| (&step.play, step.illegal));
    for (play, is_off_the_line) in of_detours.map(|play| (play, true)).chain(of_steps) {
        for mention in samples.mentions(trials.executor.game, play) {
            let name = entry(&mut names, &play.to_string()[mention.range]);
            name.places.insert(mention.place);
            name.plays.push(quoted(play));
            name.is_off_the_line |= is_off_the_line;
        }
    }
    let parts = parts(&trials.setup);
    // The first is the whole, which is no name even if it is one string.
    for (part, text) in parts.iter().skip(1).filter_map(|part| Some((part, samples::name(part.value)?))) {
        let name = entry(&mut names, text);
        name.places.insert(part.place());
        name.paths.push(part.name());
        name.is_a_setting = part.key().is_some_and(|key| !is_a_coordinate(key));
    }
    for name in &mut names {
        name.is_a_key = parts.iter().any(|part| part.key() == Some(&name.text));
    }
    names
}

impl Name {
    fn is_in_the_setup(&self) -> bool {
        !self.paths.is_empty() || self.is_a_key
    }
}

/// `met` is the other name, if the case has it too.
fn try_other(
    trials: &mut Trials<'_, '_>,
    samples: &Samples,
    name: &Name,
    other: &str,
    met: Option<&Name>,
) -> Verdict {
    let mut try_with = |pairs: &[(&str, &str)]| {
        let variant = Renaming(pairs).case(trials.executor.game, samples, trials.case);
        variant.map_or(Verdict::Declined, |variant| trials.of_renamed(&variant, Renaming(pairs)))
    };
    let pairs = [(&*name.text, other), (other, &*name.text)];
    let Some(met) = met.filter(|met| met.is_in_the_setup() && name.is_in_the_setup()) else {
        return try_with(&pairs[..1]);
    };
    let are_unique = [name, met].iter().all(|it| it.paths.len() == 1 && samples.never_repeat(&it.places));
    match if are_unique { Verdict::Declined } else { try_with(&pairs[..1]) } {
        // A trade changes the other's part too, so it could pass for the sake of that.
        Verdict::Declined => match try_with(&pairs) {
            Verdict::Passes if !met.plays.is_empty() => Verdict::Void,
            verdict => verdict,
        },
        verdict => verdict,
    }
}

impl<'n> Tried<'n> {
    fn fact(mut self, name: &Name, groups: &[(String, Vec<String>)]) -> Option<Fact> {
        self.failing.sort_unstable();
        self.passing.sort_unstable();
        let Self { failing, passing, void } = &self;
        let path = name
            .paths
            .first()
            .filter(|_| name.is_a_setting && name.paths.len() == 1 && name.plays.is_empty());
        if failing.is_empty() {
            let subject = match (path, &name.plays[..]) {
                (Some(path), _) => format!("{path} = {}", name.text),
                (_, [play]) if !name.is_in_the_setup() => play.clone(),
                _ => name.text.clone(),
            };
            return (!passing.is_empty() && is_word(&name.text)).then(|| Fact::only_with(&subject, passing));
        }
        let what = self.as_a_group(&name.text, groups).unwrap_or_else(|| match failing.len() {
            _ if !passing.is_empty() => some_of(failing, passing),
            count if count > MOST_LISTED.max(*void) => format!("any of the {count} others tried"),
            _ => listed(failing, "or"),
        });
        let rank = if passing.is_empty() { Rank::Free } else { Rank::Limited };
        Some(Fact::may_be(rank, path.unwrap_or(&name.text), what))
    }

    /// The failing names in the game's own words, if it has a group that they nearly fill.
    fn as_a_group(&self, own: &str, groups: &[(String, Vec<String>)]) -> Option<String> {
        let wording = |(group, members): &(String, Vec<String>)| {
            let split = |names: &[&'n str]| -> (Vec<&str>, Vec<&str>) {
                names.iter().partition(|name| members.iter().any(|it| it == *name))
            };
            let ((within, beyond), (but, _)) = (split(&self.failing), split(&self.passing));
            let unproven =
                members.iter().filter(|it| *it != own).count().checked_sub(within.len() + but.len())?;
            let exceptions = beyond.len() + but.len();
            if exceptions > MOST_LISTED || within.len() <= exceptions + unproven {
                return None;
            }
            let mut text = format!("any {group}{}", if unproven > 0 { " tried" } else { "" });
            if !but.is_empty() {
                text += &format!(" but {}", listed(&but, "and"));
            }
            if !beyond.is_empty() {
                text += &format!(", or {}", listed(&beyond, "or"));
            }
            Some(((exceptions, unproven), text))
        };
        groups.iter().filter_map(wording).min().map(|(_, text)| text)
    }
}
