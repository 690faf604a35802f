//! For a model that takes each outcome of chance from the engine. See [`Game::follows_chance`].
//!
//! The engine goes first. These functions then answer from what it drew, anywhere within [`Game::model`],
//! [`Rules::play`] and [`Rules::step`]. What the rules do not allow fails the case as `impossible-chance`.
//!
//! ```no_run
//! let roll = misplay::follow::pick("die", &[1, 2, 3, 4, 5, 6]);
//! ```
//!
//! [`Game::follows_chance`]: crate::Game::follows_chance
//! [`Game::model`]: crate::Game::model
//! [`Rules::play`]: crate::Rules::play
//! [`Rules::step`]: crate::Rules::step

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::draw::as_json;
use super::{Draw, item_name};
use crate::checks;
use crate::error::Error;
use crate::failure::{Stop, raise};
use crate::text::shorten;

/// What the engine made of the request that the model has yet to answer.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Followed {
    pub(crate) view: Value,
    pub(crate) drew: Vec<Draw>,
}

thread_local! {
    static FOLLOWED: RefCell<Option<Followed>> = const { RefCell::new(None) };
}

/// The item of `among` that the engine picked in its next draw of this label. The odds must be the same too.
pub fn pick<T: Clone + Serialize>(label: &str, among: &[T]) -> T {
    let names = names(among);
    let outcome = next_draw(label, &names, false).map(|draw| draw.outcomes().remove(0));
    let at = outcome.and_then(|outcome| names.iter().position(|name| *name == outcome));
    among.get(at.unwrap_or(0)).unwrap_or_else(|| panic!("`{label}` has nothing to pick from")).clone()
}

/// Puts `items` in the order of the engine's next draw of this label, which must be a shuffle of the same items.
pub fn shuffle<T: Clone + Serialize>(label: &str, items: &mut [T]) {
    let names = names(items);
    let Some(draw) = next_draw(label, &names, true) else { return };
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for (name, item) in names.into_iter().zip(items.iter()).rev() {
        by_name.entry(name).or_default().push(item.clone());
    }
    let order = draw.outcomes().into_iter().filter_map(|name| by_name.get_mut(&name)?.pop());
    items.iter_mut().zip(order).for_each(|(place, item)| *place = item);
}

/// The engine's view after this play, for an engine that does not say what it drew.
pub fn view() -> Value {
    with(|followed| followed.view.clone())
}

/// Says that the rules do not allow what the engine drew.
pub fn impossible(why: impl Display) -> ! {
    raise(checks::chance::impossible(&why.to_string()))
}

pub(crate) fn offer(followed: Option<Followed>) {
    FOLLOWED.set(followed);
}

fn with<T>(work: impl FnOnce(&mut Followed) -> T) -> T {
    FOLLOWED.with_borrow_mut(|followed| followed.as_mut().map(work)).unwrap_or_else(|| {
        let needs = "`follow` is for a model whose game says `follows_chance`, in lockstep with its engine";
        raise(Stop::Unusable(Error::new(needs)))
    })
}

fn names(items: &[impl Serialize]) -> Vec<String> {
    items.iter().map(|item| item_name(&as_json(item))).collect()
}

/// `None` where there is no choice, and the engine has not called it a draw.
fn next_draw(label: &str, names: &[String], shuffle: bool) -> Option<Draw> {
    let has_a_choice = names.iter().any(|name| *name != names[0]);
    let fits = |draw: &Draw| draw.shuffle == shuffle && are_alike(&draw.items(), names, shuffle);
    let draw = with(|Followed { drew, .. }| {
        let at = drew.iter().position(|draw| draw.label == label)?;
        (has_a_choice || fits(&drew[at])).then(|| drew.remove(at))
    });
    let told = |shuffle, items: &[String]| {
        format!("{} [{}]", if shuffle { "a shuffle of" } else { "one of" }, shorten(&items.join(", "), 200))
    };
    match draw {
        None if has_a_choice => {
            impossible(format_args!("the rules draw `{label}` here, and the engine did not"))
        }
        Some(draw) if !fits(&draw) => impossible(format_args!(
            "`{label}` is drawn among the wrong items\nthe rules take {}\nthe engine took {}",
            told(shuffle, names),
            told(draw.shuffle, &draw.items())
        )),
        draw => draw,
    }
}

/// A pick among `[1, 1, 2, 2]` is one among `[1, 2]`, and a shuffle is not.
fn are_alike(a: &[String], b: &[String], shuffle: bool) -> bool {
    let mut balance = BTreeMap::<&str, isize>::new();
    a.iter().for_each(|name| *balance.entry(name).or_default() += b.len() as isize);
    b.iter().for_each(|name| *balance.entry(name).or_default() -= a.len() as isize);
    (a.len() == b.len() || !shuffle && !a.is_empty() && !b.is_empty()) && balance.values().all(|it| *it == 0)
}
