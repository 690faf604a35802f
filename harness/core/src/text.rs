//! Names and plays as people type them.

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
    let likeness = |name: &str| strsim::jaro_winkler(&folded, &fold(name));
    let names: Vec<_> = names.into_iter().collect();
    match names.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) < 0.7 && (2..=20).contains(&names.len()) => {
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

pub(crate) fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

pub(crate) fn words(play: &str) -> impl Iterator<Item = &str> {
    play.split([' ', ',']).filter(|word| !word.is_empty())
}

/// Whether two plays hold lists, and differ at most in the order of their words.
pub(crate) fn same_but_for_order(a: &str, b: &str) -> bool {
    let count = |play, word| words(play).filter(|other| *other == word).count();
    a.len() == b.len()
        && a.contains(',')
        && words(a).chain(words(b)).all(|word| count(a, word) == count(b, word))
}

pub(crate) fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The first word of a play that is not a seat number. A play of numbers alone is just a `play`.
pub(crate) fn verb(play: &str) -> &str {
    words(play).find(|word| !is_number(word)).unwrap_or("play")
}

/// A play up to and with its verb.
pub(crate) fn opening(play: &str) -> &str {
    let verb = verb(play);
    play.find(verb).map_or(play, |at| &play[..at + verb.len()])
}

/// The start of a reason for refusing `play`, without what varies: numbers, names and the words of the play.
pub(crate) fn gist(reason: &str, play: &str) -> String {
    let is_plain = |word: &&str| word.chars().all(char::is_lowercase) && !words(play).any(|own| own == *word);
    words(reason).filter(is_plain).take(5).collect::<Vec<_>>().join(" ")
}
