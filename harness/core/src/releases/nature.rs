//! What kind of change a difference is.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value;

use super::sample::random_game;
use super::whose::led_by;
use super::{SETUPS, Sample, Sampling, Whose, chance};
use crate::case::{Case, Finding, Step};
use crate::checks::ONLY_ONE_LISTS;
use crate::error::Error;
use crate::executor::{Executor, Fixed, Sides};
use crate::failure::{Difference, Failure};
use crate::game::{Testable, Who, is_word};
use crate::json::{Segment, part};
use crate::protocol::{Outside, renamed};
use crate::search::is_data;
use crate::text::words;

/// A key that a side shows in none of so many games is taken to be one that it does not have.
const GAMES_FOR_KEYS: u64 = 6;
const NEW_PLAYS_TRIED: usize = 8;

/// As the JSON report has it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "nature", rename_all = "kebab-case")]
pub enum Nature {
    /// The view has other values.
    Values,
    /// Other plays are legal.
    Plays {
        /// Those that only the old side takes.
        gone: Vec<String>,
        /// Those that only the new side takes.
        offered: Vec<String>,
    },
    /// The view has other keys.
    Keys {
        /// Paths, with `*` for each index.
        added: Vec<String>,
        /// The same.
        removed: Vec<String>,
    },
    /// A play has another name, and does the same.
    RenamedPlay {
        /// The words that it had.
        from: String,
        /// Those that it has now.
        to: String,
    },
    /// Chance is drawn in another way. A sample of games leans to neither side.
    Chance,
    /// A seed gives another setup.
    Setups,
    /// Only the old side fails by itself.
    FaultGone,
}

impl Nature {
    /// Whether `other` only names keys, or a play, that this one does.
    pub fn takes_in(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Keys { added, removed }, Self::Keys { added: a, removed: r }) => {
                a.iter().all(|it| added.contains(it)) && r.iter().all(|it| removed.contains(it))
            }
            (Self::RenamedPlay { .. }, _) => self == other,
            _ => false,
        }
    }

    /// Plays a few more games if it has to. Of a finding about keys, only those differences are kept.
    pub fn of(game: &Outside, finding: &mut Finding, sampling: Sampling) -> Result<Self, Error> {
        let (executor, Finding { case, failure, .. }) = (&mut Executor::new(game.as_dyn()), finding);
        let about = |topic| failure.differences.first().filter(|it| it.is_about(topic));
        let texts = |plays: &Value| {
            Vec::from_iter(plays.as_array().into_iter().flatten().filter_map(Value::as_str).map(String::from))
        };
        Ok(if failure.whose == Whose::Old {
            Self::FaultGone
        } else if about(SETUPS).is_some() {
            Self::Setups
        } else if let Some(Difference { expected, actual, .. }) = about(ONLY_ONE_LISTS) {
            let (gone, offered) = (texts(expected), texts(actual));
            renamed_play(executor, case, &gone, &offered).unwrap_or(Self::Plays { gone, offered })
        } else if let Some(last) = case.steps.last().filter(|_| failure.is_a_wrong_answer()) {
            let (mut gone, mut offered) = (vec![last.play.to_string()], Vec::new());
            if last.illegal != (failure.side == Some(Who::Model)) {
                std::mem::swap(&mut gone, &mut offered);
            }
            Self::Plays { gone, offered }
        } else {
            other_keys(executor, failure, sampling)?.unwrap_or(Self::Values)
        })
    }
}

impl Sample {
    /// Whether its differences that are like this one come only of chance that is drawn in another way.
    pub fn is_redrawn(&self, like: &Failure) -> bool {
        chance::is_only_redrawn(&Vec::from_iter(self.failures.iter().filter(|it| it.resembles(like))))
    }
}

/// The two plays must lead to the same view, or one has only taken the place of the other.
fn renamed_play(
    executor: &mut Executor<'_>,
    case: &Case,
    gone: &[String],
    offered: &[String],
) -> Option<Nature> {
    let old = gone.first()?;
    let mut view_after = |who, play: &str| {
        let steps = [&case.steps[..], &[Step::legal(executor.game.parse_play(play).ok()?)]].concat();
        let mut view = None;
        led_by(executor, who, |it| {
            it.lead(&case.setup, &mut Fixed(&steps), &mut |pair, so_far| {
                view = (so_far.len() == steps.len()).then(|| pair.leader().view_json()).transpose()?;
                Ok(())
            })
        });
        view.map(|view| view.to_string())
    };
    let before = view_after(Who::Model, old)?;
    let is_consistent = |(_, from, to): &(_, String, String)| {
        gone.iter().all(|play| {
            let new = renamed(play, from, to);
            new == *play || offered.contains(&new)
        })
    };
    let guesses = offered.iter().filter_map(|new| other_words(old, new).map(|(from, to)| (new, from, to)));
    let mut guesses: Vec<_> = guesses.filter(is_consistent).collect();
    guesses.sort_by_key(|(_, from, to)| from.len() + to.len());
    guesses.into_iter().take(NEW_PLAYS_TRIED).find_map(|(new, from, to)| {
        let after = view_after(Who::Engine, new)?;
        // A piece that goes to another square also leaves a view that differs by one word.
        let is_a_name = is_word(&from) && is_word(&to);
        (after == before || is_a_name && after == renamed(&before, &from, &to))
            .then_some(Nature::RenamedPlay { from, to })
    })
}

/// The words of each play between those with which both begin and end. Numbers are no names.
fn other_words(old: &str, new: &str) -> Option<(String, String)> {
    let [old, new] = [old, new].map(|play| Vec::from_iter(words(play.as_bytes())));
    let shortest = old.len().min(new.len()).checked_sub(1)?;
    let start = old.iter().zip(&new).take_while(|(a, b)| a == b).count().min(shortest);
    let end =
        old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count().min(shortest - start);
    let [from, to] = [old, new]
        .map(|words| String::from_utf8_lossy(&words[start..words.len() - end].concat()).into_owned());
    [&from, &to].iter().all(|it| it.contains(char::is_alphabetic)).then_some((from, to))
}

/// A table that holds only what a player has lacks keys too, but only now and then.
fn other_keys(
    executor: &mut Executor<'_>,
    failure: &mut Failure,
    sampling: Sampling,
) -> Result<Option<Nature>, Error> {
    let is_a_field =
        |it: &&Difference| matches!(it.segments.last(), Some(Segment::Key(key)) if !is_data(key));
    let mut lacked = [BTreeSet::new(), BTreeSet::new()];
    for ((who, column), lacked) in
        [(Who::Model, "expected"), (Who::Engine, "actual")].into_iter().zip(&mut lacked)
    {
        let mut own: Vec<_> =
            failure.differences.iter().filter(|it| it.lacking == Some(column)).filter(is_a_field).collect();
        for number in 0..GAMES_FOR_KEYS {
            if own.is_empty() || sampling.is_spent(number, executor.spent) {
                break;
            }
            led_by(executor, who, |executor| {
                random_game(executor, (number, sampling.longest), Sides::Leader, &mut |pair, _| {
                    let view = pair.leader().view_json()?;
                    own.retain(|it| part(&view, &it.segments).is_none());
                    Ok(())
                })
            })?;
        }
        lacked.extend(own.into_iter().map(|it| spelt(&it.segments)));
    }
    if lacked.iter().all(BTreeSet::is_empty) {
        return Ok(None);
    }
    failure.differences.retain(|it| lacked.iter().any(|keys| keys.contains(&spelt(&it.segments))));
    let [added, removed] = lacked.map(Vec::from_iter);
    Ok(Some(Nature::Keys { added, removed }))
}

/// With `*` for each index.
pub(super) fn spelt(path: &[Segment]) -> String {
    let keys = path.iter().map(|segment| if let Segment::Key(key) = segment { key.as_str() } else { "*" });
    keys.collect::<Vec<_>>().join(".")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_is_the_words_that_two_plays_do_not_share() {
        let pair = |from: &str, to: &str| Some((from.to_owned(), to.to_owned()));
        assert_eq!(other_words("0 rest 2", "0 sleep 2"), pair("rest", "sleep"));
        assert_eq!(other_words("0 end", "0 end turn"), pair("end", "end turn"));
        assert_eq!(other_words(r#"{"do":"rest"}"#, r#"{"do":"nap"}"#), pair("rest", "nap"));
        assert_eq!(other_words("take 2", "take 3"), None);
    }
}
