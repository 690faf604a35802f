//! Reads the `[[step]]` tables of a case file: plays and detours.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::MOST_STEPS;
use crate::case::{Move, Step, undone};
use crate::error::Invalid;
use crate::game::{DynGame, Setup};
use crate::text;

#[derive(Deserialize)]
pub(super) struct Entry {
    play: Option<String>,
    #[serde(default)]
    illegal: bool,
    pub(super) expect: Option<Map<String, Value>>,
    detour: Option<String>,
    keep: Option<String>,
    plays: Option<Vec<String>>,
}

/// Errors are placed under `step`.
pub(super) fn read(game: DynGame<'_>, setup: &Setup, entries: &[Entry]) -> Result<Vec<Move>, Invalid> {
    if entries.len() > MOST_STEPS {
        return Err(Invalid::new(
            "step",
            format!("there are {} steps, and the limit is {MOST_STEPS}", entries.len()),
        ));
    }
    let at = |index: usize| move |error: Invalid| error.under(index).under("step");
    let moves = entries.iter().enumerate().map(|(index, entry)| entry.read(game, setup).map_err(at(index)));
    let (moves, mut standing) = (moves.collect::<Result<Vec<_>, _>>()?, 0usize);
    for (index, (one, is_undone)) in moves.iter().zip(undone(&moves)).enumerate() {
        let Some(left) =
            (standing + usize::from(one.is_a_legal_play())).checked_sub(usize::from(*one == Move::Undo))
        else {
            return Err(at(index)(Invalid::new("detour", "there is no play for this undo to take back")));
        };
        standing = left;
        if entries[index].expect.is_some() && (is_undone || !matches!(one, Move::Play(_))) {
            return Err(at(index)(Invalid::new(
                "expect",
                "only a play that is not taken back can expect anything",
            )));
        }
    }
    Ok(moves)
}

impl Entry {
    fn read(&self, game: DynGame<'_>, setup: &Setup) -> Result<Move, Invalid> {
        let read = |key, text: &String| game.read_play(setup, text).map_err(|why| Invalid::new(key, why));
        let one = match (&self.play, &self.detour) {
            (Some(play), None) => Move::Play(Step { play: read("play", play)?, illegal: self.illegal }),
            (None, None) => return Err(Invalid::here("the key `play` is missing")),
            (Some(_), Some(_)) => {
                return Err(Invalid::new("detour", "there is a `play` too; give each its own step"));
            }
            (None, Some(_)) if self.illegal => {
                return Err(Invalid::new("illegal", "only a play can be illegal"));
            }
            (None, Some(detour)) => match one_of("detour", detour, &["undo", "reload", "copy"])? {
                "undo" => Move::Undo,
                "reload" => Move::Reload,
                _ => Move::Copy {
                    keeps_the_copy: one_of(
                        "keep",
                        self.keep.as_deref().unwrap_or("copy"),
                        &["copy", "original"],
                    )? == "copy",
                    plays: self
                        .plays
                        .iter()
                        .flatten()
                        .map(|play| read("plays", play))
                        .collect::<Result<_, _>>()?,
                },
            },
        };
        match [("keep", self.keep.is_some()), ("plays", self.plays.is_some())]
            .into_iter()
            .find(|(_, has)| *has)
        {
            Some((key, _)) if !matches!(one, Move::Copy { .. }) => {
                Err(Invalid::new(key, format!("only `detour = \"copy\"` has `{key}`; a step has one `play`")))
            }
            _ => Ok(one),
        }
    }
}

fn one_of(key: &str, typed: &str, words: &[&'static str]) -> Result<&'static str, Invalid> {
    text::find(typed, words.iter().copied()).ok_or_else(|| {
        Invalid::new(key, format!("`{}` is not one of `{}`", text::shorten(typed, 60), words.join("`, `")))
    })
}
