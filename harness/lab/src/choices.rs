//! Which verbs and names were offered and chosen, and how those who chose them fared.

use std::collections::BTreeMap;

use itertools::Itertools;
use misplay::Description;
use serde::Serialize;

use crate::Experiment;
use crate::counter::Outcome;
use crate::seating::Table;
use crate::stats::rate;
use crate::totals::Totals;

/// A game may invent verbs and names without end. These bound what one bot keeps under one rule set, and a whole run.
const MOST_VERBS: usize = 100;
const MOST_NAMES: usize = 500;
const MOST_NAMES_OF_A_RUN: usize = 20_000;
const LONGEST_WORD: usize = 80;

/// One verb, or one verb with one name, for one bot under one rule set.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// The rule set's name.
    pub rule_set: String,
    /// The bot's name.
    pub bot: String,
    /// What the plays do, such as `buy`.
    pub verb: String,
    /// A card, a square or an amount. With `None`, this is about every play of the verb.
    pub name: Option<String>,
    /// The decisions at which such a play was legal.
    pub offered: u64,
    /// The decisions at which one was made.
    pub chosen: u64,
    /// The players who made one at least once, each game's counted apart.
    pub choosers: u64,
    /// The share of those who won outright.
    pub wins: Option<f64>,
    /// The longer arm of its 95% interval.
    pub wins_margin: Option<f64>,
    /// The share of the same games that the bot won, whatever it chose.
    pub usual_wins: Option<f64>,
}

/// The choices of one game, by seat.
#[derive(Debug)]
pub(crate) struct Log {
    seats: Vec<Words>,
    decisions: u64,
}

/// The choices of a run, by rule set and by the first bot of each name.
pub(crate) struct ChoiceTotals {
    bots: BTreeMap<(usize, usize), BotTotals>,
    first_namesakes: Vec<usize>,
    most_names: usize,
}

struct BotTotals {
    games: u64,
    wins: u64,
    words: Words,
}

/// By verb and then by name. The empty name stands for the verb as a whole.
#[derive(Debug)]
struct Words {
    tallies: BTreeMap<String, BTreeMap<String, Tally>>,
    names_left: usize,
    has_dropped_some: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    offered: u64,
    chosen: u64,
    choosers: u64,
    wins: u64,
    /// So that a word which many plays of one decision share counts once.
    last_offered: u64,
}

impl Words {
    fn new(most_names: usize) -> Self {
        Self { tallies: BTreeMap::new(), names_left: most_names, has_dropped_some: false }
    }

    /// `None` for a new word that there is no room for.
    fn tally(&mut self, verb: &str, name: &str) -> Option<&mut Tally> {
        if !self.tallies.contains_key(verb) && self.tallies.len() < MOST_VERBS {
            self.tallies.insert(verb.into(), BTreeMap::from([(String::new(), Tally::default())]));
        }
        let tally = self.tallies.get_mut(verb).and_then(|names| {
            if !names.contains_key(name) && self.names_left > 0 {
                self.names_left -= 1;
                names.insert(name.into(), Tally::default());
            }
            names.get_mut(name)
        });
        self.has_dropped_some |= tally.is_none();
        tally
    }

    fn for_each_of(&mut self, play: &Description, mut count: impl FnMut(&mut Tally)) {
        let mut count = |name: &str| self.tally(clipped(&play.verb), clipped(name)).map(&mut count);
        count("");
        // Numbers beside a name are amounts. With no name, they are all that tells one play from another.
        let mut names = play.arguments.iter().filter(|it| it.parse::<f64>().is_err()).dedup().peekable();
        if names.peek().is_none() && !play.arguments.is_empty() {
            count(&play.arguments.join(" "));
        }
        names.for_each(|name| _ = count(name));
    }

    fn iter(&self) -> impl Iterator<Item = (&str, &str, &Tally)> {
        self.tallies
            .iter()
            .flat_map(|(verb, names)| names.iter().map(move |(name, it)| (&**verb, &**name, it)))
    }
}

fn clipped(word: &str) -> &str {
    word.char_indices().nth(LONGEST_WORD).map_or(word, |(end, _)| &word[..end])
}

impl Log {
    pub(crate) fn new(seats: usize) -> Self {
        Self { seats: (0..seats).map(|_| Words::new(MOST_NAMES)).collect(), decisions: 0 }
    }

    pub(crate) fn note(
        &mut self,
        seat: usize,
        offered: impl Iterator<Item = Description>,
        chosen: &Description,
    ) {
        self.decisions += 1;
        let (Some(words), now) = (self.seats.get_mut(seat), self.decisions) else { return };
        let is_new = |tally: &mut Tally| u64::from(std::mem::replace(&mut tally.last_offered, now) != now);
        // The chosen play goes first: it must find room, and a list that is only a sample may lack it.
        words.for_each_of(chosen, |tally| {
            let once = is_new(tally);
            (tally.offered, tally.chosen) = (tally.offered + once, tally.chosen + once);
        });
        offered.for_each(|play| words.for_each_of(&play, |tally| tally.offered += is_new(tally)));
    }
}

impl ChoiceTotals {
    pub(crate) fn new(Experiment { bots, rule_sets, .. }: &Experiment) -> Self {
        Self {
            bots: BTreeMap::new(),
            first_namesakes: bots.iter().filter_map(|bot| bots.iter().position(|it| it == bot)).collect(),
            most_names: MOST_NAMES.min(MOST_NAMES_OF_A_RUN / (bots.len() * rule_sets.len())),
        }
    }

    pub(crate) fn add(&mut self, table: &Table, game: u64, outcome: &Outcome) {
        for (seat, words) in outcome.log.iter().flat_map(|log| log.seats.iter().enumerate()) {
            let (bot, won) =
                (self.first_namesakes[table.bot_in(seat, game)], u64::from(outcome.is_won_by(seat)));
            let blank = || BotTotals { games: 0, wins: 0, words: Words::new(self.most_names) };
            let totals = self.bots.entry((table.rule_set, bot)).or_insert_with(blank);
            (totals.games, totals.wins) = (totals.games + 1, totals.wins + won);
            totals.words.has_dropped_some |= words.has_dropped_some;
            for (verb, name, its) in words.iter() {
                let Some(total) = totals.words.tally(verb, name) else { continue };
                let chose = u64::from(its.chosen > 0);
                (total.offered, total.chosen) = (total.offered + its.offered, total.chosen + its.chosen);
                (total.choosers, total.wins) = (total.choosers + chose, total.wins + chose * won);
            }
        }
    }

    pub(crate) fn report(&self, experiment: &Experiment, totals: &Totals) -> Vec<Choice> {
        let mut choices = Vec::new();
        for (&(rule_set, bot), its) in &self.bots {
            let known = |trials| if totals.knows_wins(rule_set) { trials } else { 0 };
            choices.extend(its.words.iter().map(|(verb, name, tally)| {
                let [wins, low, high] = rate(tally.wins, known(tally.choosers));
                Choice {
                    rule_set: experiment.rule_sets[rule_set].clone(),
                    bot: experiment.bots[bot].clone(),
                    verb: verb.into(),
                    name: (!name.is_empty()).then(|| name.into()),
                    offered: tally.offered,
                    chosen: tally.chosen,
                    choosers: tally.choosers,
                    wins,
                    wins_margin: (|| Some(f64::max(wins? - low?, high? - wins?)))(),
                    usual_wins: rate(its.wins, known(its.games))[0],
                }
            }));
        }
        choices.sort_by(|a, b| b.surprise().total_cmp(&a.surprise()).then(b.chosen.cmp(&a.chosen)));
        choices
    }

    pub(crate) fn note(&self) -> Option<String> {
        self.bots.values().any(|it| it.words.has_dropped_some).then(|| {
            format!(
                "the plays have too many words to count, so each bot's choices hold only the first {MOST_VERBS} \
                 verbs and {} names that came up. Give the game a `describe` that groups its plays",
                self.most_names
            )
        })
    }
}

impl Choice {
    /// Whether its choosers' wins differ from the bot's usual ones by more than the margin.
    pub fn stands_out(&self) -> bool {
        self.surprise() > 1.0
    }

    /// By how many margins its choosers' wins differ from the bot's usual ones.
    fn surprise(&self) -> f64 {
        let gap = self.wins.zip(self.usual_wins).map(|(wins, usual)| (wins - usual).abs());
        gap.zip(self.wins_margin).map_or(0.0, |(gap, margin)| gap / margin)
    }
}
