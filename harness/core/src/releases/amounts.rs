//! By how much a change moves a number, over whole games.
//!
//! One edit may be right in most plays and wrong in a few, and a case shows only the first. So both sides play on past the
//! difference, for as long as they take the same plays, and what each play adds to the number is compared.

use std::collections::BTreeMap;

use super::Sampling;
use super::sample::random_game;
use super::whose::led_by;
use crate::error::Error;
use crate::executor::{Executor, Fixed, Pair, Sides};
use crate::failure::{Failure, Stop};
use crate::game::{Testable, Who};
use crate::json::part;
use crate::protocol::Outside;

/// The path of a number, and each amount that the new side adds to it beyond the old, with the number of plays that did so.
pub type Amounts = (String, BTreeMap<i64, u64>);

/// For the first whole number at which `failure` differs, and for the plays of its verb.
pub fn amounts(game: &Outside, failure: &Failure, sampling: Sampling) -> Result<Option<Amounts>, Error> {
    let mut numbers = failure.differences.iter().filter(|it| it.expected.is_i64() && it.actual.is_i64());
    let Some(difference) = numbers.find(|it| !it.segments.is_empty() && failure.verb().is_some()) else {
        return Ok(None);
    };
    let (executor, mut amounts) = (&mut Executor::new(game.as_dyn()), BTreeMap::new());
    let note = |values: &mut Vec<Option<i64>>, pair: &Pair<'_>| -> Result<(), Stop> {
        values.push(part(&pair.leader().view_json()?, &difference.segments).and_then(|it| it.as_i64()));
        Ok(())
    };
    for number in 0.. {
        if sampling.is_spent(number, executor.spent) {
            break;
        }
        let (mut old, mut new) = (Vec::new(), Vec::new());
        let trace = random_game(executor, (number, sampling.longest), Sides::Leader, &mut |pair, _| {
            note(&mut old, pair)
        })?;
        let Some(trace) = trace else { break };
        led_by(executor, Who::Engine, |it| {
            it.lead(&trace.setup, &mut Fixed(&trace.steps), &mut |pair, so_far| {
                note(&mut new, pair)?;
                // An engine that trusts its caller would take a play that is no longer legal.
                let goes_on =
                    trace.steps.get(so_far.len()).is_none_or(|next| pair.plays().contains(&next.play));
                if goes_on { Ok(()) } else { Err(Stop::Unsupported(String::new())) }
            })
        });
        let leads: Vec<_> = old.into_iter().zip(new).map_while(|(old, new)| new?.checked_sub(old?)).collect();
        for (step, &[before, now]) in trace.steps.iter().zip(leads.windows(2).flat_map(<&[i64; 2]>::try_from))
        {
            // Other plays only carry the difference on. So does one that resets the number on both sides.
            if now != before
                && now != 0
                && Some(executor.game.describe(&step.play).verb.as_str()) == failure.verb()
            {
                *amounts.entry(now.saturating_sub(before)).or_default() += 1;
            }
        }
    }
    Ok(Some((difference.path.clone(), amounts)))
}
