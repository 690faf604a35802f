//! Picks legal plays as a player would who likes to see cards work.

use domination_model::{Asking, Model, Play, Question, Verb};
use misplay::arbitrary::{Result, Unstructured};
use misplay::generate::{any, below, one_in};
use smallvec::SmallVec;

use crate::setups::{LASTING, PLAY_OTHERS};

pub(crate) fn choose(model: &Model, legal: &[Play], u: &mut Unstructured<'_>) -> Result<Play> {
    let (pass, others) = legal.split_last().expect("a play is chosen only where there is one");
    if let Some(verb) = model.question().and_then(|question| answer(question, u)) {
        return Ok(Play { seat: pass.seat, verb });
    }
    // The last play listed is `end`, `done` or `no`. A uniform choice would pass too often to get deep.
    let passes = match model.asking() {
        Asking::Action => one_in(u, 8),
        Asking::YesNo => one_in(u, 2),
        _ => one_in(u, 4),
    };
    if passes || others.is_empty() {
        return Ok(pass.clone());
    }
    match model.asking() {
        Asking::Buy => buy(others, u),
        Asking::Action => action(others, u),
        _ => any(u, others).cloned(),
    }
}

/// A card that plays or changes other cards shows nothing if it comes last.
fn action(actions: &[Play], u: &mut Unstructured<'_>) -> Result<Play> {
    let works_on_others = |play: &&Play| matches!(play.verb, Verb::Play(card) if PLAY_OTHERS.contains(&card) || LASTING.contains(&card));
    let first: SmallVec<[&Play; 8]> = actions.iter().filter(works_on_others).collect();
    if first.is_empty() || one_in(u, 3) { any(u, actions).cloned() } else { any(u, &first).copied().cloned() }
}

/// Actions fill a whole game with effects, and the dearest card moves it towards its end.
fn buy(buys: &[Play], u: &mut Unstructured<'_>) -> Result<Play> {
    let taste = below(u, 4);
    let appeal = |play: &&Play| match play.verb {
        Verb::Buy(card) if taste == 1 => card.cost(),
        Verb::Buy(card) => u32::from(card.is_action()),
        _ => 0,
    };
    if taste == 0 {
        return any(u, buys).cloned();
    }
    let (before, after) = buys.split_at(below(u, buys.len()));
    Ok(after.iter().chain(before).max_by_key(appeal).expect("there is a buy").clone())
}

/// A pick or a choice, named in any order. It is drawn, since a large pick has too many answers to list.
pub(crate) fn answer(question: &Question, u: &mut Unstructured<'_>) -> Option<Verb> {
    match question {
        Question::Pick { from, min, max, .. } => {
            let count = match below(u, 8) {
                0 => *min,
                1..=3 => *max,
                _ => min + below(u, max - min + 1),
            };
            Some(Verb::Pick(some_of(from, count, u)))
        }
        Question::Choose { labels, count } => Some(Verb::Choose(some_of(labels, *count, u))),
        Question::React | Question::YesNo => None,
    }
}

/// `count` of the items, or all of them, shuffled.
pub(crate) fn some_of<T: Copy, const N: usize>(
    items: &[T],
    count: usize,
    u: &mut Unstructured<'_>,
) -> SmallVec<[T; N]> {
    let mut items = SmallVec::from_slice(items);
    for at in 0..count.min(items.len()) {
        let other = at + below(u, items.len() - at);
        items.swap(at, other);
    }
    items.truncate(count);
    items
}
