//! Finding a card, label or verb by its name, and saying what was meant when there is none.

/// Longer than any name. Text is cut to this many characters before it is quoted.
const LONGEST_QUOTE: usize = 40;

/// Text that is not a card, a label or a play.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);

pub(crate) fn look_up<T: Copy>(
    kind: &str,
    text: &str,
    all: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, ParseError> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ").replace(['’', '‘'], "'");
    if let Some(&found) = all.iter().find(|&&item| name(item).eq_ignore_ascii_case(&text)) {
        return Ok(found);
    }
    if text.is_empty() {
        return Err(ParseError(format!("a {kind} is missing")));
    }
    let mut message = format!("unknown {kind} {}", quote(&text));
    if text.chars().nth(LONGEST_QUOTE).is_none() {
        let text = text.to_lowercase();
        let distance = |name: &&str| strsim::damerau_levenshtein(&text, &name.to_lowercase());
        if let Some(nearest) = all.iter().map(|&item| name(item)).min_by_key(distance) {
            message += &format!("; did you mean `{nearest}`?");
        }
    }
    Err(ParseError(message))
}

pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}
