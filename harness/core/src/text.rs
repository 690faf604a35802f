//! Names as people type them, and text as it is safe to show.

/// Lower case, single spaces, straight apostrophes: the form in which two spellings are compared.
pub(crate) fn fold(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().replace('’', "'")
}

/// The name that `typed` spells, whatever its letter case and spacing.
pub fn find<'n>(typed: &str, names: impl Iterator<Item = &'n str> + Clone) -> Option<&'n str> {
    names.clone().find(|name| *name == typed).or_else(|| {
        let typed = fold(typed);
        names.into_iter().find(|name| fold(name) == typed)
    })
}

/// Says that `typed` is no known `what`, and offers the nearest of `names`.
///
/// ```
/// let message = misplay::text::unknown("bot", "smity", ["random", "smithy"]);
/// assert_eq!(message, "unknown bot `smity`; did you mean `smithy`?");
/// ```
pub fn unknown<'n>(what: &str, typed: &str, names: impl IntoIterator<Item = &'n str>) -> String {
    let typed = shorten(typed, 60);
    format!("unknown {what} `{typed}`{}", suggestion(&typed, names))
}

/// The end of a message, which offers the nearest of `names` if there are any, and all of a few if none is near.
pub(crate) fn suggestion<'n>(typed: &str, names: impl IntoIterator<Item = &'n str>) -> String {
    let folded = fold(&shorten(typed, 60));
    let similarity = |name: &str| strsim::jaro_winkler(&folded, &fold(name));
    let names: Vec<_> = names.into_iter().collect();
    match names.iter().max_by(|a, b| similarity(a).total_cmp(&similarity(b))) {
        Some(nearest) if similarity(nearest) < 0.7 && (2..=20).contains(&names.len()) => {
            format!("; did you mean `{nearest}`? There are: {}", names.join(", "))
        }
        Some(nearest) => format!("; did you mean `{nearest}`?"),
        None => String::new(),
    }
}

/// Replaces control characters, so that text from a file or a program cannot drive the terminal.
pub fn printable(text: &str) -> String {
    let shown = |c: char| if c.is_control() && !matches!(c, '\n' | '\t') { '\u{FFFD}' } else { c };
    text.chars().filter(|&c| c != '\r').map(shown).collect()
}

/// At most so many characters, and then an ellipsis.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Whether this key of a setup is taken to hold a seed of chance.
#[doc(hidden)]
pub fn names_a_seed(key: &str) -> bool {
    key.to_lowercase().contains("seed")
}

/// Whether a key of a path is a number.
pub(crate) fn is_index(key: &str) -> bool {
    key.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a key of a path only says which of many alike: a number, a square such as `e4`, or a pair such as `3,4`.
pub(crate) fn is_a_coordinate(key: &str) -> bool {
    let is_short_or_numeric = key.len() <= 3 || !key.contains(char::is_alphabetic);
    is_index(key) || is_short_or_numeric && key.contains(|c: char| c.is_ascii_digit())
}

/// The start of a message, without what varies from one position to the next: numbers, names and code.
pub(crate) fn gist(message: &str, is_a_name: impl Fn(&str) -> bool) -> String {
    let is_plain = |word: &&str| !word.is_empty() && word.chars().all(char::is_lowercase) && !is_a_name(word);
    message.split([' ', ',']).filter(is_plain).take(5).collect::<Vec<_>>().join(" ")
}

/// `1 play`, `2 plays`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Names and numbers, runs of spaces, and each other byte by itself.
#[doc(hidden)]
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_of_a_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    text.chunk_by(move |a, b| is_of_a_name(a) && is_of_a_name(b) || [*a, *b] == [b' '; 2])
}
