//! Plays as the numbers that the search counts by.

use std::fmt::Write;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::spelling::Shape;
use crate::game::{Description, DynGame, Play, PlayList};
use crate::random::{Dice, hash};

/// A game may invent plays without end.
const MOST_KEPT: usize = 50_000;
/// A longer list is thinned, since describing a play may cost a request.
const SHORT_LIST: usize = 64;
const MOST_OUTLINES: usize = 256;
const DRAWN_FROM_A_LONG_LIST: usize = 24;

pub(crate) type Word = u64;

/// What one play is made of.
pub(crate) struct Parts {
    pub(crate) text: String,
    pub(crate) description: Description,
    pub(crate) verb: Word,
    pub(crate) names: Vec<Word>,
    /// The verb and the names, without the seat and the amounts.
    pub(crate) key: Word,
    /// All but the seat.
    pub(crate) whole: Word,
    /// The verb with each name in turn, since cards combine in too many ways. For squares and numbers, the key.
    phrases: Vec<Word>,
    /// The verb, and how many arguments it has.
    pub(crate) form: Word,
    /// The sum of the numbers that are no names, or NaN if it has none.
    pub(crate) amount: f64,
    pub(super) shape: OnceLock<Shape>,
}

/// A legal play, and its index among those listed.
pub(crate) struct Offer {
    pub(crate) at: usize,
    /// How many listed plays: itself, and those after it that were thinned out.
    pub(crate) stands_for: usize,
    pub(crate) parts: Arc<Parts>,
}

/// Describes each play once.
#[derive(Default)]
pub(crate) struct Dictionary {
    known: FxHashMap<String, Arc<Parts>>,
    text: String,
}

impl Dictionary {
    pub(crate) fn parts(&mut self, game: DynGame<'_>, play: &Play) -> Arc<Parts> {
        self.text.clear();
        let _ = write!(self.text, "{play}");
        self.of_the_text(game, || play.clone())
    }

    fn of_the_text(&mut self, game: DynGame<'_>, play: impl FnOnce() -> Play) -> Arc<Parts> {
        if let Some(parts) = self.known.get(&self.text) {
            return parts.clone();
        }
        if self.known.len() == MOST_KEPT {
            self.known.clear();
        }
        let parts = Arc::new(Parts::new(self.text.clone(), game.describe(&play())));
        self.known.insert(self.text.clone(), parts.clone());
        parts
    }

    /// All of a short list. Of a long one, a sample, both ends of each run of plays that differ only in their
    /// digits, and those whose amount is `telling`.
    pub(crate) fn offers(
        &mut self,
        game: DynGame<'_>,
        plays: &dyn PlayList,
        telling: &[i64],
        dice: &mut Dice,
    ) -> Vec<Offer> {
        let kept = (plays.len() > SHORT_LIST).then(|| self.thinned(plays, telling, dice));
        let listed_at =
            |index: usize| kept.as_ref().map_or(index, |it| *it.get(index).unwrap_or(&plays.len()));
        let offer = |index| {
            let at = listed_at(index);
            self.text.clear();
            plays.spell(at, &mut self.text);
            Offer {
                at,
                stands_for: listed_at(index + 1) - at,
                parts: self.of_the_text(game, || plays.get(at)),
            }
        };
        (0..kept.as_ref().map_or(plays.len(), Vec::len)).map(offer).collect()
    }

    fn thinned(&mut self, plays: &dyn PlayList, telling: &[i64], dice: &mut Dice) -> Vec<usize> {
        let mut kept: Vec<_> = (0..DRAWN_FROM_A_LONG_LIST).map(|_| dice.below(plays.len())).collect();
        let (mut ends, mut told) = (FxHashMap::<u64, [usize; 2]>::default(), 0);
        for at in 0..plays.len() {
            self.text.clear();
            plays.spell(at, &mut self.text);
            let (mut outline, mut amount, mut in_a_number) = (0u64, 0i64, false);
            for byte in self.text.bytes() {
                if byte.is_ascii_digit() {
                    let so_far = if in_a_number { amount.saturating_mul(10) } else { 0 };
                    amount = so_far.saturating_add((byte - b'0').into());
                } else {
                    outline = outline.wrapping_mul(1_000_003).wrapping_add(byte.into());
                }
                in_a_number = byte.is_ascii_digit();
            }
            ends.entry(outline).or_insert([at; 2])[1] = at;
            if amount > 0 && told < DRAWN_FROM_A_LONG_LIST && telling.binary_search(&amount).is_ok() {
                told += 1;
                kept.push(at);
            }
        }
        let share = MOST_OUTLINES as f64 / ends.len() as f64;
        kept.extend(ends.into_values().filter(|_| dice.chance(share)).flatten().chain([0, plays.len() - 1]));
        kept.sort_unstable();
        kept.dedup();
        kept
    }
}

impl Parts {
    pub(crate) fn new(text: String, description: Description) -> Self {
        let (verb, names) = (hash(&description.verb), description.names().map(hash).collect::<Vec<_>>());
        let amounts = description.arguments.iter().filter(|argument| !names.contains(&hash(argument)));
        let amount = amounts.filter_map(|it| it.parse::<f64>().ok()).reduce(|a, b| a + b).unwrap_or(f64::NAN);
        let key = hash((verb, &names));
        let phrases = match description.words().next() {
            Some(_) => names.iter().map(|name| hash((verb, name))).collect(),
            None => vec![key],
        };
        let form = hash((verb, description.arguments.len().min(4)));
        let whole = hash((verb, &description.arguments));
        Self { text, description, verb, names, key, whole, phrases, form, amount, shape: OnceLock::new() }
    }

    pub(crate) fn phrases(&self) -> impl Iterator<Item = Word> + Clone {
        self.phrases.iter().copied()
    }
}
