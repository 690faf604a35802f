//! What misplay leaves out of a program's views, and which of its plays it knows by another name.

use serde_json::Value;
use serde_json::value::RawValue;

use super::state::{Invariant, Reply};
use crate::json;
use crate::text::words;

/// It is applied to each reply as that is read, so no check or report sees the program without it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lens {
    /// Keys of the view with dots between, in which `*` stands for any one key or index.
    pub ignored: Vec<String>,
    /// Words of plays: misplay's, and then the program's own.
    pub renamed: Vec<(String, String)>,
    /// Invariants that are known to break. Each is then only a key of the view, so that the game goes on and is compared.
    pub tolerated: Vec<String>,
}

impl Lens {
    pub(super) fn is_clear(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn apply(&self, reply: &mut Reply) {
        let is_tolerated = |it: &mut Invariant| self.tolerated.iter().any(|name| name == it.parts().0);
        let broken: Vec<_> = reply.broken.extract_if(.., is_tolerated).collect();
        reply.view.iter_mut().for_each(|view| self.filter(view, &broken));
        reply.image.iter_mut().flat_map(|image| &mut image.view).for_each(|view| self.filter(view, &broken));
        for expects in reply.applied.iter_mut().flat_map(|ruling| &mut ruling.expects) {
            self.ignored.iter().for_each(|path| remove(expects, path));
        }
        for (ours, its) in &self.renamed {
            let plays = reply.plays.iter_mut().chain([&mut reply.illegal]).flat_map(|plays| &mut plays.texts);
            let images = reply.image.iter_mut().flat_map(|image| {
                image
                    .plays
                    .iter_mut()
                    .flat_map(|plays| &mut plays.texts)
                    .chain(image.play.as_mut().map(|play| &mut play.0))
            });
            plays.chain(images).for_each(|play| *play = renamed(play, its, ours));
        }
    }

    /// A view that cannot be read is left for its reader to report.
    fn filter(&self, text: &mut Box<RawValue>, broken: &[Invariant]) {
        if (!self.ignored.is_empty() || !broken.is_empty())
            && let Ok(mut view) = json::parse(text.get().as_bytes())
            && let Ok(()) = json::numbers::check_exact(&view, text.get())
        {
            self.ignored.iter().for_each(|path| remove(&mut view, path));
            if let Value::Object(keys) = &mut view {
                keys.extend(broken.iter().map(|it| (format!("(breaks {})", it.parts().0), true.into())));
            }
            *text = serde_json::value::to_raw_value(&view).expect("a value serializes into memory");
        }
    }

    pub(super) fn as_the_program_says(&self, play: String) -> String {
        self.renamed.iter().rev().fold(play, |play, (ours, its)| renamed(&play, ours, its))
    }
}

/// Whole words only.
pub(crate) fn renamed(text: &str, from: &str, to: &str) -> String {
    let [all, from] = [text, from].map(|it| Vec::from_iter(words(it.as_bytes())));
    let (mut new, mut rest) = (Vec::new(), &all[..]);
    while let Some((first, others)) = rest.split_first() {
        let after = rest.strip_prefix(&from[..]).filter(|_| !from.is_empty());
        new.extend_from_slice(if after.is_some() { to.as_bytes() } else { first });
        rest = after.unwrap_or(others);
    }
    String::from_utf8_lossy(&new).into()
}

fn remove(value: &mut Value, path: &str) {
    // What is left of the path below this key. A key may itself hold dots.
    let below = |key: &str| {
        let rest = path.strip_prefix(key).or(path.strip_prefix('*'))?;
        if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') }
    };
    match value {
        Value::Object(table) => table.retain(|key, inner| {
            below(key).filter(|rest| !rest.is_empty()).inspect(|rest| remove(inner, rest));
            below(key) != Some("")
        }),
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                match below(&index.to_string()) {
                    Some("") => *item = Value::Null,
                    Some(rest) => remove(item, rest),
                    None => {}
                }
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_named_path_is_left_out() {
        let without = |path| {
            let mut view = json!({"at": 1, "attack": 2, "log": [{"at": 3, "by": 0}, {"at": 4}], "a.b": 5});
            remove(&mut view, path);
            view
        };
        assert_eq!(without("at"), json!({"attack": 2, "log": [{"at": 3, "by": 0}, {"at": 4}], "a.b": 5}));
        assert_eq!(without("log.*.at")["log"], json!([{"by": 0}, {}]));
        assert_eq!(without("log.1")["log"], json!([{"at": 3, "by": 0}, null]));
        assert_eq!(without("a.b").get("a.b"), None);
    }

    #[test]
    fn a_word_is_renamed_only_where_it_is_whole() {
        assert_eq!(renamed("0 rest at forest, rest_in", "rest", "sleep"), "0 sleep at forest, rest_in");
    }
}
