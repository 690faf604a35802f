//! Reads features off the views of one game, knowing nothing of what they mean.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use crate::policy::{Offer, Parts};
use crate::random::hash;

/// Larger numbers are told apart only roughly.
const EXACT_UP_TO: f64 = 128.0;
const MOST_FIELDS: usize = 16;
const MOST_OF_A_KIND: u32 = 5;
const MOST_MOVED: usize = 4;
/// Longer text is no name. It is read as fields, and a long field by how many it has of each character.
const LONGEST_NAME: usize = 24;
const LONGEST_FIELD: usize = 6;
/// The rest of a huge view is passed over.
const MOST_VALUES: usize = 4_000;

/// Something that a game can show: a value at a path, or a play with what it changed.
#[derive(Clone, Copy)]
pub(crate) struct Feature {
    pub(crate) id: u64,
    /// The features of one family compete for attention, so that a path with endless values cannot take it all.
    pub(crate) family: u64,
    /// For a value that can set a record, and otherwise NaN.
    pub(crate) number: f32,
    /// Whether it tells what a play did or what is on offer, and not how things stand.
    pub(crate) is_an_event: bool,
}

/// A path: as it is, without its indices, and also without the keys that are data.
#[derive(Clone, Copy)]
struct Place {
    exact: u64,
    general: u64,
    family: u64,
}

/// All that stands under one general path.
#[derive(Clone, Copy, Default, PartialEq)]
struct Digest {
    hash: u64,
    size: f64,
    family: u64,
}

#[derive(Default)]
struct Glance {
    digests: FxHashMap<u64, Digest>,
    /// The general paths of empty lists and of zeros.
    edges: Vec<u64>,
    /// The family and the content of each name and character, by its exact path.
    cells: FxHashMap<u64, (u64, u64)>,
}

#[derive(Default)]
pub(crate) struct Observer {
    /// Those of the last look. Some are there more than once.
    pub(crate) features: Vec<Feature>,
    /// The whole numbers of the last view, sorted.
    pub(crate) numbers: Vec<i64>,
    /// What the last play changed: each path, and which route.
    pub(crate) changes: Vec<u64>,
    /// Each exact path of the last view, with its value, if those are wanted.
    pub(crate) facts: Option<Vec<u64>>,
    before: Glance,
    now: Glance,
    /// How many there are of each item or character, in each list and in all lists of one general path.
    counts: FxHashMap<(u64, u64), (Place, u32)>,
    values: usize,
    has_read: bool,
}

impl Observer {
    /// Looks at a decision that the plays `made` led to. A position may show counters that the view hides.
    pub(crate) fn look(&mut self, view: &Value, position: Option<&Value>, made: &[&Parts]) {
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.clear();
        self.features.clear();
        self.numbers.clear();
        self.changes.clear();
        self.has_read = false;
        if let Some(position) = position {
            self.read(position, 1);
            // Only some decisions have a position, so it cannot tell what a play changed.
            self.now.clear();
        }
        self.facts.iter_mut().for_each(Vec::clear);
        self.read(view, 0);
        self.has_read = true;
        self.numbers.sort_unstable();
        self.now.edges.sort_unstable();
        self.now.edges.dedup();
        if let [play, earlier @ ..] = made
            && !self.before.digests.is_empty()
        {
            self.note_play(play, earlier);
        }
    }

    /// `forms` stands for the set of forms on offer.
    pub(crate) fn note_offers(&mut self, offers: &[Offer], forms: u64, after: Option<&Parts>) {
        self.note("offered", (forms, offers.len().min(4)));
        self.note(
            "offered after",
            (forms, offers.len().min(2), after.and_then(|play| play.phrases().next())),
        );
    }

    fn note_play(&mut self, play: &Parts, earlier: &[&Parts]) {
        let mut effect = 0u64;
        let changes: Vec<_> = (self.now.digests.iter())
            .map(|(path, now)| (path, now, self.before.digests.get(path).copied().unwrap_or_default()))
            .filter(|(_, now, before)| now.hash != before.hash)
            .map(|(_, now, before)| hash((now.family, now.size.partial_cmp(&before.size))))
            .collect();
        for &change in &changes {
            effect = effect.wrapping_add(change);
            self.note("verb changed", (play.verb, change));
            play.phrases().for_each(|phrase| self.note("play changed", (phrase, change)));
        }
        self.note("effect", (play.verb, effect));
        self.note_amounts();
        self.note_moves();
        self.changes = changes;
        for at in 0..self.before.edges.len() {
            self.note("at an edge", (play.key, self.before.edges[at]));
        }
        let first = |play: &&Parts| play.phrases().next();
        self.note("two plays", (first(&play), earlier.first().map(first)));
        self.note("verbs", (play.verb, earlier.iter().map(|it| it.verb).collect::<Vec<_>>()));
    }

    /// By how much each number changed, as with the length of a capture or the size of a penalty.
    fn note_amounts(&mut self) {
        for (path, now) in &self.now.digests {
            let gain = now.size - self.before.digests.get(path).map_or(now.size, |before| before.size);
            if gain != 0.0 {
                let family = hash((path, "gained"));
                self.features.push(Feature {
                    id: hash((family, told(gain))),
                    family,
                    number: gain as f32,
                    is_an_event: true,
                });
            }
        }
    }

    /// What became what, as when a pawn takes a rook. Where much has shifted, as in a deck, that says nothing.
    fn note_moves(&mut self) {
        let mut moves = FxHashMap::<u64, (usize, u64)>::default();
        let gone = self.before.cells.iter().filter(|(path, _)| !self.now.cells.contains_key(path));
        for (path, (family, _)) in self.now.cells.iter().chain(gone) {
            let [before, now] = [&self.before, &self.now].map(|it| it.cells.get(path).map(|(_, name)| name));
            if before != now {
                let (count, sum) = moves.entry(*family).or_default();
                (*count, *sum) = (*count + 1, sum.wrapping_add(hash((before, now))));
            }
        }
        for (family, (count, sum)) in moves.into_iter().filter(|(_, (count, _))| *count <= MOST_MOVED) {
            self.note((family, "moved", count), sum);
        }
    }

    fn note(&mut self, family: impl std::hash::Hash, what: impl std::hash::Hash) {
        let family = hash(family);
        self.features.push(Feature {
            id: hash((family, what)),
            family,
            number: f32::NAN,
            is_an_event: self.has_read,
        });
    }

    fn read(&mut self, value: &Value, root: u64) {
        self.values = 0;
        self.walk(value, Place { exact: root, general: root, family: root });
        let mut counts = std::mem::take(&mut self.counts);
        for ((scope, item), (place, count)) in counts.drain() {
            if scope == place.general {
                self.number(place.key(item, false), count.into());
            } else {
                self.note((place.family, "holds"), (item, count.min(MOST_OF_A_KIND)));
            }
        }
        self.counts = counts;
    }

    fn walk(&mut self, value: &Value, place: Place) {
        self.values += 1;
        match value {
            _ if self.values > MOST_VALUES => {}
            Value::Null => self.name(place, 0),
            Value::Bool(flag) => self.name(place, 1 + u64::from(*flag)),
            Value::Number(number) => self.number(place, number.as_f64().unwrap_or_default()),
            Value::String(text) if is_a_name(text) => self.name(place, hash(text)),
            Value::String(text) => self.fields(text, place),
            Value::Array(items) => {
                self.number(place.key(0, false), items.len() as f64);
                for (at, item) in items.iter().enumerate() {
                    if let Some(text) = item.as_str().filter(|text| is_a_name(text)) {
                        self.count(place.exact.wrapping_add(1), place, hash(text));
                        // Pieces on a board, and not cards in a pile.
                        if text.len() <= 2 {
                            self.count(place.general, place, hash(text));
                        }
                    }
                    self.walk(item, Place { exact: hash((place.exact, at)), ..place.key(1, false) });
                }
            }
            Value::Object(table) => {
                self.number(place.key(0, false), table.len() as f64);
                let holds_data = holds_data(table);
                for (key, value) in table {
                    let is_data = holds_data && is_data(key);
                    if let Some(text) = value.as_str().filter(|text| is_data && is_a_name(text)) {
                        self.count(place.general, place, hash(text));
                    }
                    self.walk(value, place.key(hash(key), is_data));
                }
            }
        }
    }

    fn fields(&mut self, text: &str, place: Place) {
        for (at, field) in text.split_whitespace().take(MOST_FIELDS).enumerate() {
            let place = place.key(at as u64, false);
            match field.parse::<i64>() {
                Ok(number) if field.len() <= LONGEST_FIELD => self.number(place, number as f64),
                _ => self.name(place, hash(field)),
            }
            if !is_a_name(field) {
                let characters = field.chars().take(MOST_VALUES).filter(|c| !c.is_ascii_digit());
                characters.for_each(|c| self.count(place.general, place, c.into()));
                for (at, character) in field.chars().enumerate().take(MOST_VALUES) {
                    self.cell(
                        Place { exact: hash((place.exact, at)), ..place.key(1, false) },
                        character.into(),
                    );
                }
            }
        }
    }

    fn count(&mut self, scope: u64, place: Place, item: u64) {
        self.counts.entry((scope, item)).or_insert((place, 0)).1 += 1;
    }

    fn name(&mut self, place: Place, name: u64) {
        self.digest(place, name, 0.0);
        self.note(place.family, (place.general, name));
        self.cell(place, name);
    }

    fn cell(&mut self, place: Place, content: u64) {
        self.note((place.family, "just there"), (place.exact, content));
        self.facts.iter_mut().for_each(|facts| facts.push(hash((place.exact, content))));
        self.now.cells.insert(place.exact, (place.family, content));
    }

    fn number(&mut self, place: Place, number: f64) {
        self.digest(place, number.to_bits(), number);
        self.now.edges.extend((number == 0.0).then_some(place.family));
        self.numbers.push(number as i64);
        let told = told(number);
        self.facts.iter_mut().for_each(|facts| facts.push(hash((place.exact, told))));
        let (id, family) = (hash((place.family, told)), place.family);
        self.features.push(Feature { id, family, number: number as f32, is_an_event: false });
        if place.general != family {
            self.note((family, "by key"), (place.general, told));
        }
    }

    fn digest(&mut self, place: Place, value: u64, size: f64) {
        let digest = self.now.digests.entry(place.family).or_default();
        digest.hash = digest.hash.wrapping_add(hash((place.exact, value)));
        (digest.size, digest.family) = (digest.size + size, place.family);
    }
}

impl Glance {
    fn clear(&mut self) {
        self.digests.clear();
        self.edges.clear();
        self.cells.clear();
    }
}

impl Place {
    fn key(self, key: u64, is_data: bool) -> Self {
        let family = hash((self.family, if is_data { 2 } else { key }));
        Self { exact: hash((self.exact, key)), general: hash((self.general, key)), family }
    }
}

fn told(number: f64) -> u64 {
    let is_exact = number.abs() <= EXACT_UP_TO && number.fract() == 0.0;
    // The sign, the exponent and two more bits.
    if is_exact { number.to_bits() } else { number.to_bits() >> 50 }
}

/// Whether the table holds one kind of thing, such as piles or squares. Some languages give fields capitals too.
pub(crate) fn holds_data(table: &Map<String, Value>) -> bool {
    let mut kinds = table.values().filter(|value| !value.is_null()).map(std::mem::discriminant);
    kinds.next().is_none_or(|first| kinds.all(|kind| kind == first))
}

/// Names, squares and numbers are data, and the fields of a struct are not.
pub(crate) fn is_data(key: &str) -> bool {
    let is_a_field =
        key.starts_with(char::is_lowercase) && key.chars().all(|c| c.is_alphanumeric() || c == '_');
    !is_a_field || key.len() <= 3 && key.contains(|c: char| c.is_ascii_digit())
}

/// A word or a few, as opposed to a row of a board or a whole position.
pub(crate) fn is_a_name(text: &str) -> bool {
    let is_wordy = || text.chars().all(|c| c.is_alphabetic() || matches!(c, ' ' | '-' | '_' | '\''));
    let has_gaps = || text.contains('.') || ["--", "__", "  "].iter().any(|gap| text.contains(gap));
    text.len() <= 2
        || (text.len() <= LONGEST_FIELD || text.len() <= LONGEST_NAME && is_wordy()) && !has_gaps()
}
