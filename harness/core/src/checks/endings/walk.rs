//! The walk, and the map that it draws.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::case::Step;
use crate::executor::{Claim, Fixed, Next, Pair, Source};
use crate::failure::{Comparison, Failure, Kind, Stop};
use crate::game::{DynGame, Listing, Play, Snapshot};
use crate::random::Dice;
use crate::text::counted;

/// What a walk showed, short of a failure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Reached,
    OutOfPlays,
    /// Each line that is left draws chance.
    UpToChance,
    /// A list of plays was not complete.
    Unlisted,
    /// One play led from one state to two.
    StateIsNotWhole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Untried,
    To(usize),
    ByChance,
}

struct Place {
    exits: Vec<(Play, Exit)>,
    is_complete: bool,
}

pub(super) struct Walk<'w> {
    beginning: &'w [Step],
    /// By the digest of each state.
    numbers: FxHashMap<u64, usize>,
    places: Vec<Place>,
    /// The places of this walk, the exit that it has just taken, and those that it means to take, last first.
    pub(super) visited: Vec<usize>,
    taken: usize,
    route: Vec<usize>,
    pub(super) plays_left: usize,
    /// How many plays to make at random once none is untried.
    pub(super) stroll: usize,
    dice: Dice,
    pub(super) ending: Option<Ending>,
}

impl Place {
    fn can_be_closed(&self) -> bool {
        self.is_complete && self.exits.iter().all(|(_, exit)| *exit != Exit::ByChance)
    }

    fn leads_to(&self) -> impl Iterator<Item = (usize, usize)> {
        let exits = self.exits.iter().enumerate();
        exits.filter_map(
            |(number, (_, exit))| if let Exit::To(place) = exit { Some((number, *place)) } else { None },
        )
    }

    fn untried(&self) -> impl Iterator<Item = usize> {
        (0..self.exits.len()).filter(|&number| self.exits[number].1 == Exit::Untried)
    }
}

impl<'w> Walk<'w> {
    pub(super) fn new(beginning: &'w [Step], plays_left: usize, seed: u64) -> Self {
        let (numbers, places, visited, route) = Default::default();
        Self {
            beginning,
            numbers,
            places,
            visited,
            taken: 0,
            route,
            plays_left,
            stroll: 0,
            dice: Dice::new(seed, 0),
            ending: None,
        }
    }

    pub(super) fn can_be_closed(&self) -> bool {
        self.places.iter().all(Place::can_be_closed)
    }

    pub(super) fn has_only_complete_lists(&self) -> bool {
        self.places.iter().all(|place| place.is_complete)
    }

    fn arrive(&mut self, lead: &Pair<'_>) -> Result<usize, Stop> {
        let state = lead.ask(|leader| match leader.position() {
            Some(position) => !Snapshot::of_json(position.json()).digest(Comparison::EXACT),
            None => leader.view().digest(Comparison::EXACT),
        })?;
        let here = *self.numbers.entry(state).or_insert(self.places.len());
        let is_complete = lead.listing == Listing::All;
        match self.places.get(here) {
            None => self.places.push(Place {
                exits: lead.plays().iter().map(|it| (it, Exit::Untried)).collect(),
                is_complete,
            }),
            Some(Place { exits, .. }) => {
                let is_as_before = exits.iter().map(|(play, _)| play.clone()).eq(lead.plays().iter())
                    || exits.len() == lead.plays().len()
                        && exits.iter().all(|(play, _)| lead.plays().contains(play));
                if !is_as_before {
                    self.ending = Some(if is_complete { Ending::StateIsNotWhole } else { Ending::Unlisted });
                }
            }
        }
        if let Some(&before) = self.visited.last() {
            let (exit, now) = (
                &mut self.places[before].exits[self.taken].1,
                if !lead.drew().is_empty() { Exit::ByChance } else { Exit::To(here) },
            );
            if ![Exit::Untried, now].contains(&std::mem::replace(exit, now)) {
                self.ending = Some(Ending::StateIsNotWhole);
            }
        }
        self.visited.push(here);
        Ok(here)
    }

    /// The exits that lead to the nearest untried play, and then that one, last first.
    fn route_from(&mut self, start: usize) -> Vec<usize> {
        let (mut came_by, mut queue) = (FxHashMap::from_iter([(start, None)]), VecDeque::from([start]));
        while let Some(place) = queue.pop_front() {
            if let Some(&untried) = self.dice.any(&self.places[place].untried().collect::<Vec<_>>()) {
                let back = std::iter::successors(came_by[&place], |(before, _)| came_by[before]);
                return [untried].into_iter().chain(back.map(|(_, exit)| exit)).collect();
            }
            for (exit, next) in self.places[place].leads_to() {
                came_by.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some((place, exit))
                });
            }
        }
        Vec::new()
    }

    /// For each place, whether some line from it has ended or has not been followed.
    pub(super) fn hopeful(&self) -> Vec<bool> {
        let is_open =
            |it: &Place| it.exits.is_empty() || !it.can_be_closed() || it.untried().next().is_some();
        let mut hopeful: Vec<_> = self.places.iter().map(|it| is_open(it) || self.ending.is_some()).collect();
        let mut ways_in = vec![Vec::new(); self.places.len()];
        for (from, place) in self.places.iter().enumerate() {
            place.leads_to().for_each(|(_, to)| ways_in[to].push(from));
        }
        let mut news: Vec<_> = (0..hopeful.len()).filter(|&place| hopeful[place]).collect();
        while let Some(place) = news.pop() {
            news.extend(ways_in[place].iter().filter(|&&from| !std::mem::replace(&mut hopeful[from], true)));
        }
        hopeful
    }

    #[cold]
    pub(super) fn failure(&self, game: DynGame<'_>, from: usize) -> Failure {
        let (mut seen, mut news) = (vec![false; self.places.len()], vec![from]);
        let mut verbs = std::collections::BTreeSet::new();
        while let Some(place) = news.pop() {
            if !std::mem::replace(&mut seen[place], true) {
                news.extend(self.places[place].leads_to().map(|(_, to)| to));
                verbs.extend(self.places[place].exits.iter().map(|(play, _)| game.describe(play).verb));
            }
        }
        let states = counted(seen.iter().filter(|seen| **seen).count() as u64, "state");
        let verbs = crate::text::shorten(&Vec::from_iter(verbs).join("`, `"), 200);
        let assumed = "this assumes that `position`, or else the view, holds the whole state, and that \
            `drew` reports all chance";
        Failure::new(Kind::CannotEnd, "no line of play from here ends the game")
            .detail(format!(
                "every line was followed; they keep to {states}, with the plays `{verbs}`\n{assumed}"
            ))
            .of_a_follow_up(game)
    }
}

impl Source for Walk<'_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        if so_far.len() < self.beginning.len() {
            return Fixed(self.beginning).next(lead, so_far);
        }
        let here = self.arrive(lead)?;
        if self.route.is_empty() {
            self.route = self.route_from(here);
        }
        if self.route.is_empty() && self.stroll > 0 {
            (self.stroll, self.plays_left) = (self.stroll - 1, self.plays_left + 1);
            self.route.push(self.dice.below(self.places[here].exits.len()));
        }
        let is_out_of_plays = self.plays_left == 0 && !self.route.is_empty();
        self.ending = lead
            .plays()
            .is_empty()
            .then_some(Ending::Reached)
            .or(self.ending)
            .or(is_out_of_plays.then_some(Ending::OutOfPlays));
        let Some(exit) = self.route.pop().filter(|_| self.ending.is_none()) else { return Ok(None) };
        (self.taken, self.plays_left) = (exit, self.plays_left - 1);
        Ok(Some((self.places[here].exits[exit].0.clone(), Claim::Legal)))
    }

    fn beginning(&self) -> &[Step] {
        self.beginning
    }
}
