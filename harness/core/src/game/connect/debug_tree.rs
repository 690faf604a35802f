//! Reads what `Debug` prints as a tree. Texts that differ in more than the order of a map or set give different trees.

use serde_json::{Map, Value};

/// The key for the name of a struct or variant, since the text does not say which it is.
const NAME: &str = "_";
const DEEPEST: usize = 64;

pub(super) fn read(text: &str) -> Value {
    tree(text.trim(), 0)
}

fn tree(text: &str, depth: usize) -> Value {
    compound(text, depth).unwrap_or_else(|| leaf(text))
}

fn compound(text: &str, depth: usize) -> Option<Value> {
    let open =
        text.find(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | ' ')).filter(|_| depth < DEEPEST)?;
    let (name, brackets) =
        (text[..open].trim_end(), (text[open..].chars().next()?, text.chars().next_back()?));
    if !matches!(brackets, ('(', ')') | ('[', ']') | ('{', '}')) {
        return None;
    }
    let parts = split(&text[open + 1..text.len() - 1], ',')?;
    let items = || parts.iter().map(|part| tree(part, depth + 1)).collect::<Vec<_>>();
    Some(match (name, brackets.0, &parts[..]) {
        ("Some", '(', [inner]) if *inner != "None" && !inner.starts_with("Some(") => tree(inner, depth + 1),
        ("", '(' | '[', _) => items().into(),
        (_, '(' | '[', [_]) => Map::from_iter([(name.into(), items().remove(0))]).into(),
        (_, '(' | '[', _) => Map::from_iter([(name.into(), items().into())]).into(),
        _ => match table(&parts, depth) {
            Some(mut table) if !name.is_empty() => {
                table.insert(NAME.into(), name.into()).is_none().then_some(table)?.into()
            }
            Some(table) => table.into(),
            None if name.is_empty() => {
                let mut set = items();
                set.sort_by_cached_key(crate::game::item_name);
                set.into()
            }
            None => return None,
        },
    })
}

fn table(parts: &[&str], depth: usize) -> Option<Map<String, Value>> {
    let mut entries = Vec::new();
    for part in parts.iter().filter(|part| **part != "..") {
        let [key, value] = split(part, ':')?[..] else { return None };
        entries.push((unquoted(key).unwrap_or(key).to_owned(), tree(value, depth + 1)));
    }
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    entries.windows(2).all(|pair| pair[0].0 != pair[1].0).then(|| entries.into_iter().collect())
}

fn leaf(text: &str) -> Value {
    match text {
        "None" => Value::Null,
        "true" | "false" => (text == "true").into(),
        _ => match text.parse::<serde_json::Number>() {
            Ok(number) if number.to_string() == text => number.into(),
            _ => unquoted(text).unwrap_or(text).into(),
        },
    }
}

fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('"')?.strip_suffix('"')
}

/// At each `mark` and space that is outside all brackets and quotes. `None` if those do not balance.
fn split(text: &str, mark: char) -> Option<Vec<&str>> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0usize);
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        match c {
            '"' | '\'' => loop {
                match chars.next()?.1 {
                    '\\' => _ = chars.next(),
                    end if end == c => break,
                    _ => {}
                }
            },
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.checked_sub(1)?,
            _ if c == mark && depth == 0 && text[at + 1..].starts_with(' ') => {
                parts.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.extend(Some(text[start..].trim().trim_end_matches(',')).filter(|last| !last.is_empty()));
    (depth == 0).then_some(parts)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::read;

    #[test]
    fn derived_forms_become_a_tree() {
        let text = r#"Game { turn: White, cells: [None, Some(Piece(1, 'x'))], said: "a, \"b\": }", odds: 0.5, at: (1, -2) }"#;
        let tree = json!({
            "_": "Game", "turn": "White", "cells": [null, {"Piece": [1, "'x'"]}],
            "said": r#"a, \"b\": }"#, "odds": 0.5, "at": [1, -2],
        });
        assert_eq!(read(text), tree);
    }

    #[test]
    fn the_order_of_a_map_or_set_does_not_count() {
        assert_eq!(read("{(0, 1): {3, 2}, (1, 1): {}}"), read("{(1, 1): {}, (0, 1): {2, 3}}"));
    }

    #[test]
    fn other_differences_all_count() {
        let texts = [
            "None",
            "Some(None)",
            "Some(Some(None))",
            "[1, 2]",
            "[2, 1]",
            "Bid { n: 1 }",
            "Raise { n: 1 }",
            "A(1)",
            "B(1)",
            "{1: 2, 1: 3}",
            "{1: 2, 1: 4}",
            "007",
            "7",
            "NaN",
            "[1] [2]",
            "[1] [3]",
            "(",
            "x|o\n-+-",
            "é(",
            "340282366920938463463374607431768211455",
            "340282366920938463463374607431768211454",
        ];
        for (at, text) in texts.iter().enumerate() {
            assert!(texts[..at].iter().all(|other| read(other) != read(text)), "{text}");
        }
    }
}
