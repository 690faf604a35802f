//! What else could stand where a name or a number stands: what other setups, positions and legal plays have there.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde_json::Value;

use super::repair::Mimic;
use super::{COST_OF_A_WAIT, cost_of};
use crate::case::Case;
use crate::executor::Executor;
use crate::game::{DynGame, Play, Setup, Start};
use crate::json::parts;
use crate::policy::occurrences;
use crate::random::Dice;

const SETUPS: u64 = 48;
/// So many of them are played, each for so long.
const GAMES: u64 = 6;
const PLAYS_OF_A_GAME: usize = 30;
const PLAYS_TO_A_POSITION: usize = 5;
const ITEMS_OF_A_LIST: usize = 4;
/// A program may have to be asked to describe each.
const MOST_PLAYS_NOTED: usize = 300;
/// Longer text is a whole board or a sentence.
const LONGEST_NAME: usize = 24;

/// All by [place](crate::json::Part::place).
#[derive(Default)]
pub(crate) struct Samples {
    pub(super) groups: Vec<(String, Vec<String>)>,
    pub(super) numbers: BTreeMap<String, BTreeSet<i128>>,
    pub(super) lengths: BTreeMap<String, BTreeSet<usize>>,
    /// A few items of the lists there.
    pub(super) items: BTreeMap<String, Vec<Value>>,
    names: BTreeMap<String, BTreeSet<String>>,
    /// The places of the names that some setup had more than once.
    repeated: BTreeSet<String>,
    /// Names such as `Old Witch`, which a play's description may have in pieces.
    compounds: BTreeSet<String>,
}

/// A name in the text of a play.
pub(crate) struct Mention {
    pub(crate) range: Range<usize>,
    pub(super) place: String,
}

impl Samples {
    pub(super) fn draw(executor: &mut Executor<'_>, case: &Case) -> Self {
        let (game, halt) = (executor.game, executor.halt);
        let mut samples = Self { groups: game.native.groups(), ..Self::default() };
        let (mut setups, mut plays) = (vec![case.setup.clone()], BTreeMap::new());
        for number in (0..SETUPS).take_while(|_| !halt.is_due()) {
            let start = if number % 4 == 1 { Start::Opening } else { Start::Position };
            let Ok(setup) = game.roll_setup(&mut Dice::new(0, number), start) else { break };
            setups.extend(setup);
        }
        for number in (0..GAMES.min(setups.len() as u64)).take_while(|_| !halt.is_due()) {
            let (setup, dice) = (setups[number as usize].clone(), Dice::new(1, number));
            let any_play = &mut Mimic::at_random(game, PLAYS_OF_A_GAME, dice);
            let trace = executor.lead(&setup, any_play, &mut |pair, steps| {
                let room = MOST_PLAYS_NOTED * (number as usize + 1) / GAMES as usize - plays.len();
                let new = pair.plays().iter().filter(|play| !plays.contains_key(&play.to_string()));
                let new: Vec<_> = new.take(room).map(|play| (play.to_string(), play)).collect();
                plays.extend(new);
                if steps.len() % PLAYS_TO_A_POSITION == 1 {
                    setups.extend(pair.ask(|leader| leader.position())?);
                }
                Ok(())
            });
            if cost_of(game, &trace.outcome) == COST_OF_A_WAIT {
                break;
            }
        }
        // The case's own is no sign of what else there may be.
        setups[1..].iter().filter_map(|it| it.as_written().ok()).for_each(|it| samples.note(&it.value));
        samples.gather_compounds(&[&case.setup]);
        for (text, play) in &plays {
            for Mention { range, place } in samples.mentions(game, play) {
                samples.names.entry(place).or_default().insert(text[range].into());
            }
        }
        samples
    }

    /// Enough to find whole names in the plays of these setups, at the cost of no game.
    pub(crate) fn of_setups(game: DynGame<'_>, setups: &[&Setup]) -> Self {
        let mut samples = Self { groups: game.native.groups(), ..Self::default() };
        samples.gather_compounds(setups);
        samples
    }

    fn gather_compounds(&mut self, setups: &[&Setup]) {
        let setups: Vec<_> = setups.iter().filter_map(|it| it.as_written().ok()).collect();
        let own = setups.iter().flat_map(|it| parts(&it.value)).filter_map(|part| name(part.value));
        let grouped = self.groups.iter().flat_map(|(_, names)| names);
        let known = self.names.values().flatten().chain(grouped).map(String::as_str).chain(own);
        self.compounds = known.filter(|it| !it.chars().all(char::is_alphanumeric)).map(Into::into).collect();
    }

    fn note(&mut self, setup: &Value) {
        let mut met = BTreeSet::new();
        for part in parts(setup) {
            if let Some(name) = name(part.value) {
                self.names.entry(part.place()).or_default().insert(name.into());
                self.repeated.extend((!met.insert(name)).then(|| part.place()));
            } else if let Some(number) = whole(part.value) {
                self.numbers.entry(part.place()).or_default().insert(number);
            } else if let Some(items) = part.value.as_array() {
                self.lengths.entry(part.place()).or_default().insert(items.len());
                if let Some(item) = items.first() {
                    let seen = self.items.entry(part.place()).or_default();
                    seen.extend((seen.len() < ITEMS_OF_A_LIST && !seen.contains(item)).then(|| item.clone()));
                }
            }
        }
    }

    /// The names of its groups, and then those of these places and of the others at which it was seen.
    pub(super) fn others(&self, name: &str, places: &BTreeSet<String>) -> Vec<&str> {
        let mut groups: Vec<_> = self.groups.iter().map(|(_, names)| names).collect();
        groups.retain(|names| names.iter().any(|it| it == name));
        // The closest kin first, for a case that has time for only a few.
        groups.sort_by_key(|names| names.len());
        let beside =
            self.names.iter().filter(|(place, names)| places.contains(*place) || names.contains(name));
        let mut beside = Vec::from_iter(beside.flat_map(|(_, names)| names).collect::<BTreeSet<_>>());
        Dice::new(2, 0).shuffle(&mut beside);
        let mut met = BTreeSet::from([name]);
        groups.into_iter().flatten().chain(beside).map(String::as_str).filter(|it| met.insert(it)).collect()
    }

    /// Whether no setup has a name twice at these places, as with one pack of cards.
    pub(super) fn never_repeat(&self, places: &BTreeSet<String>) -> bool {
        self.repeated.is_disjoint(places)
    }

    /// From left to right.
    pub(crate) fn mentions(&self, game: DynGame<'_>, play: &Play) -> Vec<Mention> {
        let (text, description) = (play.to_string(), game.describe(play));
        let arguments = description.arguments.iter().filter(|it| is_a_name(it));
        let mut names: Vec<_> =
            self.compounds.iter().filter(|it| **it != description.verb).chain(arguments).collect();
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        let mut ranges = Vec::<Range<usize>>::new();
        for range in names.into_iter().flat_map(|name| occurrences(&text, name)) {
            if ranges.iter().all(|it| it.end <= range.start || range.end <= it.start) {
                ranges.push(range);
            }
        }
        ranges.sort_by_key(|range| range.start);
        let place = |at: usize| format!("play {} {at}", description.verb);
        ranges.into_iter().enumerate().map(|(at, range)| Mention { range, place: place(at) }).collect()
    }
}

pub(super) fn name(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| is_a_name(text))
}

fn is_a_name(text: &str) -> bool {
    text.chars().count() <= LONGEST_NAME && text.contains(char::is_alphabetic)
}

pub(super) fn whole(value: &Value) -> Option<i128> {
    value.as_number()?.as_i128()
}
