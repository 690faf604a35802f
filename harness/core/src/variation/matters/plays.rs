//! Makes each other legal play in the place of each of the last few.

use std::collections::BTreeMap;

use super::fact::{Fact, Rank, quoted, some_of};
use super::numbers::Scan;
use super::trial::Trials;
use crate::case::{Case, Step};
use crate::executor::Fixed;
use crate::game::{Description, Listing, Play};
use crate::random::Dice;
use crate::variation::{Samples, Verdict};

const MOST_STEPS: usize = 16;
/// Of its own verb, and again of the other verbs.
const MOST_OTHERS: usize = 24;
/// A program may have to be asked to describe each.
const MOST_LISTED: usize = 400;

/// A step of the case, and what else could have been played there.
struct Decision {
    at: usize,
    others: Vec<Play>,
    is_complete: bool,
}

/// `told` are the names of which there are facts already.
pub(super) fn facts(trials: &mut Trials<'_, '_>, samples: &Samples, told: &[String]) -> Vec<Fact> {
    let (steps, decisions) = (&trials.case.steps, decisions(trials));
    let found = trials.for_each(decisions, |trials, it| Some((it.at, it.fact(trials, samples, told)?)));
    let mut facts = Vec::new();
    for (at, fact) in &found {
        let alike: Vec<_> = (0..steps.len()).filter(|other| steps[*other] == steps[*at]).collect();
        let says_the_same = |at: &usize| found.iter().any(|(other, its)| other == at && its.claims_as(fact));
        let is_the_last = alike.last() == Some(at);
        let which = match alike.iter().all(says_the_same) {
            _ if alike.len() == 1 => String::new(),
            true if is_the_last => "each ".into(),
            true => continue,
            false if is_the_last => "the last ".into(),
            false => format!("the {} ", ordinal(alike.partition_point(|other| other <= at))),
        };
        let play = quoted(&steps[*at].play);
        let mut fact = fact.clone();
        fact.subject = fact.subject.replacen(&play, &format!("{which}{play}"), 1);
        facts.push(fact);
    }
    facts
}

fn ordinal(number: usize) -> String {
    let ending = match (number / 10 % 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    format!("{number}{ending}")
}

impl Decision {
    fn fact(&self, trials: &mut Trials<'_, '_>, samples: &Samples, told: &[String]) -> Option<Fact> {
        let (game, play) = (trials.executor.game, &trials.case.steps[self.at].play);
        let (own, text, subject) = (game.describe(play), play.to_string(), &quoted(play));
        let others: Vec<_> = self.others.iter().map(|it| (game.describe(it), it)).collect();
        if let Some(fact) = of_an_amount(trials, self.at, &own, &others, subject) {
            return Some(fact);
        }
        let is_told =
            samples.mentions(game, play).into_iter().any(|it| told.contains(&text[it.range].into()));
        let (alike, unlike): (Vec<_>, Vec<_>) = others.into_iter().partition(|(it, _)| it.verb == own.verb);
        let [alike, unlike] = [alike, unlike].map(|others| Others::of(trials, self.at, others));
        let any = |kind: &str, count: usize, is_all: bool| match self.is_complete && is_all {
            true => Fact::may_be(Rank::Free, subject, format!("any legal {kind}")),
            false => Fact::may_be(Rank::Free, subject, format!("any {kind} tried ({count} others)")),
        };
        let failing = alike.failing.len() + unlike.failing.len();
        if failing > 1 && alike.passing.is_empty() && unlike.passing.is_empty() {
            return Some(any("play", failing, alike.is_all && unlike.is_all));
        }
        // Other verbs are spoken of only where its own has no other play.
        let is_alone = alike.failing.is_empty() && alike.passing.is_empty();
        let Others { failing, passing, is_all } = if is_alone { unlike } else { alike };
        match (failing.len(), passing.len()) {
            _ if is_told => None,
            (0, 0) => None,
            // Beside a card that is needed, it is no news that the turn has to end.
            (0, _) if is_alone && !told.is_empty() => None,
            (0, _) => {
                let is_told_by_a_word =
                    if is_alone { own.has_a_verb() } else { own.words().next().is_some() };
                is_told_by_a_word.then(|| Fact::only_with(subject, &passing))
            }
            (1, 0) => Some(Fact::may_be(Rank::Free, subject, failing.concat())),
            (count, 0) => Some(any(&format!("`{}`", own.verb), count, is_all)),
            _ => Some(Fact::may_be(Rank::Limited, subject, some_of(&failing, &passing))),
        }
    }
}

/// The last first. A twin's plays would have to change too, so such a case has none.
fn decisions(trials: &mut Trials<'_, '_>) -> Vec<Decision> {
    let (case, mut decisions) = (trials.case, Vec::new());
    if case.twin.is_some() || case.steps.is_empty() || trials.is_spent() {
        return decisions;
    }
    let before_the_last = &mut Fixed(&case.steps[..case.steps.len() - 1]);
    trials.executor.lead(&case.setup, before_the_last, &mut |lead, so_far| {
        let (at, step) = (so_far.len(), &case.steps[so_far.len()]);
        if at + MOST_STEPS >= case.steps.len() && !step.illegal {
            let mut others: Vec<_> = lead.plays().iter().filter(|it| *it != step.play).collect();
            // A program may list them in another order each time.
            others.sort_by_cached_key(ToString::to_string);
            Dice::new(3, 0).shuffle(&mut others);
            let is_complete = lead.listing == Listing::All && others.len() <= MOST_LISTED;
            others.truncate(MOST_LISTED);
            decisions.insert(0, Decision { at, others, is_complete });
        }
        Ok(())
    });
    decisions
}

fn try_play(trials: &mut Trials<'_, '_>, at: usize, play: &Play) -> Verdict {
    let mut variant = Case::clone(trials.case);
    variant.steps[at] = Step::legal(play.clone());
    trials.of(&variant)
}

/// For a play with one amount, such as `raise 40`, where many others differ from it only in that.
fn of_an_amount(
    trials: &mut Trials<'_, '_>,
    at: usize,
    own: &Description,
    others: &[(Description, &Play)],
    subject: &str,
) -> Option<Fact> {
    let amount = |play: &Description| match play
        .arguments
        .iter()
        .filter_map(|it| it.parse().ok())
        .collect::<Vec<i128>>()[..]
    {
        [amount] if play.verb == own.verb && play.seat == own.seat && play.names().eq(own.names()) => {
            Some(amount)
        }
        _ => None,
    };
    let plays: BTreeMap<_, _> = others.iter().filter_map(|(it, play)| Some((amount(it)?, *play))).collect();
    let (own, amounts) = (amount(own)?, Vec::from_iter(plays.keys().copied()));
    (amounts.len() > 2).then_some(())?;
    let (near, stride) = (amounts.partition_point(|it| *it < own), amounts.len().div_ceil(MOST_OTHERS / 2));
    let is_wanted =
        |at: usize| at.abs_diff(near) <= 2 || at.is_multiple_of(stride) || at + 1 == amounts.len();
    let wanted: Vec<_> = (0..amounts.len()).filter(|at| is_wanted(*at)).map(|at| amounts[at]).collect();
    let try_amount =
        &mut |amount| plays.get(&amount).map_or(Verdict::Void, |play| try_play(trials, at, play));
    Scan::of(own, &wanted, try_amount).fact(&format!("the {own} in {subject}"))
}

/// Other plays, in quotes, by their verdicts.
#[derive(Default)]
struct Others {
    failing: Vec<String>,
    passing: Vec<String>,
    /// Whether each that was offered proved something.
    is_all: bool,
}

impl Others {
    fn of(trials: &mut Trials<'_, '_>, at: usize, others: Vec<(Description, &Play)>) -> Self {
        let mut tried = Self::default();
        for (_, play) in others.iter().take(MOST_OTHERS) {
            match try_play(trials, at, play) {
                Verdict::Fails => tried.failing.push(quoted(play)),
                Verdict::Passes => tried.passing.push(quoted(play)),
                _ => {}
            }
        }
        tried.failing.sort();
        tried.passing.sort();
        Self { is_all: tried.failing.len() + tried.passing.len() == others.len(), ..tried }
    }
}
