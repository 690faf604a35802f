//! What holds of any text that the engine shows to a player, whatever its exact words.

use std::fmt::Debug;

use domination_engine::Card;

use crate::verdict::{Verdict, ensure};

/// Nothing is left blank, and each noun agrees with its number.
pub(crate) fn is_well_formed(text: &str) -> Verdict {
    let enclosed = format!("({text})");
    let (before_a_word, after_a_word) = ([' ', '(', '['], [' ', ')', ']', ',', ';', ':']);
    for (left, right) in enclosed.chars().zip(enclosed.chars().skip(1)) {
        ensure!(!(before_a_word.contains(&left) && after_a_word.contains(&right)), "\"{text}\" has a gap");
    }
    ensure!(!text.contains("``"), "\"{text}\" quotes nothing");

    for (quantity, noun) in words(text).zip(words(text).skip(1)) {
        let is_several = match quantity.parse::<u32>() {
            Ok(number) => number != 1,
            Err(_) if ["all", "of"].contains(&quantity) => true,
            Err(_) => continue,
        };
        if ["card", "coin", "action", "buy"].contains(&noun.trim_end_matches('s')) {
            ensure!(noun.ends_with('s') == is_several, "\"{quantity} {noun}\" in \"{text}\"");
        }
    }
    Ok(())
}

/// Every number and card that the derived `Debug` of `value` shows is in its text too.
pub(crate) fn names_every_detail(text: &str, value: &dyn Debug) -> Verdict {
    let details = format!("{value:?}");
    for detail in words(&details) {
        let is_named = if detail.parse::<u64>().is_ok() {
            words(text).any(|word| word == detail)
        } else {
            card_called(detail).is_none_or(|card| text.to_lowercase().contains(&card.name().to_lowercase()))
        };
        ensure!(is_named, "\"{text}\" leaves out the {detail} of {details}");
    }
    Ok(())
}

fn card_called(identifier: &str) -> Option<Card> {
    static IDENTIFIERS: std::sync::LazyLock<Vec<String>> =
        std::sync::LazyLock::new(|| Card::ALL.iter().map(|card| format!("{card:?}")).collect());
    IDENTIFIERS.iter().position(|known| known == identifier).map(|at| Card::ALL[at])
}

pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}
