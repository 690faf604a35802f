//! Changes names throughout a case: in its setup, its plays, its detours and its twin.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Samples;
use crate::case::{Case, Move, Step};
use crate::failure::Signature;
use crate::game::{DynGame, Play, Setup};

/// Each old name with its new one. All change at once, so two can trade places.
#[derive(Clone, Copy, Default)]
pub(crate) struct Renaming<'r>(pub(crate) &'r [(&'r str, &'r str)]);

impl<'r> Renaming<'r> {
    fn name(self, old: &'r str) -> &'r str {
        self.0.iter().find(|(its, _)| *its == old).map_or(old, |(_, new)| new)
    }

    /// With the keys of its places renamed: `prices.salt` to `prices.tea`.
    pub(crate) fn signature(self, old: &'r Signature) -> Signature {
        let renamed =
            |place: &'r String| place.split('.').map(|key| self.name(key)).collect::<Vec<_>>().join(".");
        Signature { places: old.places.iter().map(renamed).collect(), ..old.clone() }
    }

    /// `None` if the game does not take the result.
    pub(crate) fn case(self, game: DynGame<'_>, samples: &Samples, case: &Case) -> Option<Case> {
        let setup = |old| game.read_edited_setup(&self.value(&Setup::written(old))?);
        let new = setup(&case.setup)?;
        let play = |old: &Play| {
            let mut text = old.to_string();
            for mention in samples.mentions(game, old).into_iter().rev() {
                let name = Renaming(self.0).name(&text[mention.range.clone()]).to_owned();
                text.replace_range(mention.range, &name);
            }
            if text == old.to_string() { Some(old.clone()) } else { game.read_play(&new, &text).ok() }
        };
        let step = |old: &Step| Some(Step { play: play(&old.play)?, illegal: old.illegal });
        let steps = |old: &[Step]| old.iter().map(step).collect::<Option<Vec<_>>>();
        let detour = |(after, old): &(usize, Move)| {
            let new = match old {
                Move::Play(old) => Move::Play(step(old)?),
                Move::Copy { keeps_the_copy, plays } => Move::Copy {
                    keeps_the_copy: *keeps_the_copy,
                    plays: plays.iter().map(play).collect::<Option<_>>()?,
                },
                other => other.clone(),
            };
            Some((*after, new))
        };
        let twin = match case.twin.as_deref() {
            Some((its, old)) => Some(Box::new((setup(its)?, steps(old)?))),
            None => None,
        };
        let (steps, detours) = (steps(&case.steps)?, case.detours.iter().map(detour).collect::<Option<_>>()?);
        Some(Case { setup: new, steps, detours, twin, ..case.clone() })
    }

    /// Keys too. `None` if two of them would become one.
    fn value(self, old: &Value) -> Option<Value> {
        let name = |old: &str| Renaming(self.0).name(old).to_owned();
        Some(match old {
            Value::String(text) => name(text).into(),
            Value::Array(items) => items.iter().map(|item| self.value(item)).collect::<Option<_>>()?,
            Value::Object(table) => {
                let keys: BTreeSet<_> = table.keys().map(|key| name(key)).collect();
                let entries = table.iter().map(|(key, value)| Some((name(key), self.value(value)?)));
                Value::Object(entries.collect::<Option<_>>().filter(|_| keys.len() == table.len())?)
            }
            other => other.clone(),
        })
    }
}
