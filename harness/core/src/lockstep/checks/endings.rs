//! From every position, some line of play ends the game.
//!
//! A walk goes on from the end of a case, always to the nearest play that it has not tried, and draws a map. In a
//! sound game it soon ends. In a trap it runs out of plays to try, and the map is the proof.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashMap;

use crate::failure::{Failure, Kind, Stop, to_json};
use crate::game::{Case, Game, Listing, Step, item_name};
use crate::lockstep::{Claim, Depth, Fixed, Found, Lead, Next, Runner, Source};
use crate::random::Dice;
use crate::text::counted;

/// For a case that has failed so, and for any other.
const PLAYS_TO_BE_SURE: usize = 40_000;
const PLAYS_OF_A_GLANCE: usize = 2_000;
/// Around a trap that a search has mapped, in case a counter or a die that the state leaves out ends the game.
const PLAYS_OF_A_STROLL: usize = 1_000;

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

struct Place<P> {
    exits: Vec<(P, Exit)>,
    is_complete: bool,
}

struct Walk<'w, G: Game> {
    beginning: &'w [Step<G::Play>],
    /// By the digest of each state.
    numbers: FxHashMap<u64, usize>,
    places: Vec<Place<G::Play>>,
    /// The places of this walk, the exit that it has just taken, and those that it means to take, last first.
    visited: Vec<usize>,
    taken: usize,
    route: Vec<usize>,
    plays_left: usize,
    /// How many plays to make at random once none is untried.
    stroll: usize,
    dice: Dice,
    ending: Option<Ending>,
}

impl<G: Game> Runner<'_, G> {
    /// Whether the game can be shown never to end from where the case stops. Its steps must have passed.
    pub(crate) fn check_ending(&mut self, case: &Case<G>) -> Found<G> {
        let has_failed_so = case.has_failed_as(Kind::CannotEnd);
        let mut walk =
            Walk::new(&case.steps, if has_failed_so { PLAYS_TO_BE_SURE } else { PLAYS_OF_A_GLANCE }, 0);
        // A walk cannot go back, so each starts anew, until the map is whole or there is no hope of that.
        while walk.ending.is_none() && walk.places.iter().all(Place::can_be_closed) {
            if let Err(stop) = self.drive(&case.setup, &mut walk, Depth::Quick, &mut |_, _| Ok(())) {
                return if let Stop::Unusable(error) = stop { Err(error) } else { Ok(None) };
            } else if walk.hopeful().first() == Some(&false) {
                return Ok(Some((
                    Case::new(case.setup.clone(), case.steps.clone()),
                    walk.failure(self.game, 0),
                )));
            }
            walk.plays_left = walk.plays_left.saturating_sub(case.steps.len() + 1);
            walk.visited.clear();
        }
        Ok(None)
    }

    /// One walk of at most so many `plays`. A trap is found wherever it lies along the way.
    pub(crate) fn look_for_an_ending(
        &mut self,
        case: &Case<G>,
        plays: usize,
        seed: u64,
    ) -> (Ending, Found<G>) {
        let mut walk = Walk { stroll: PLAYS_OF_A_STROLL, ..Walk::new(&case.steps, plays, seed) };
        let outcome = self.drive(&case.setup, &mut walk, Depth::Quick, &mut |_, _| Ok(()));
        if let Some(ending) = walk.ending.or(outcome.is_err().then_some(Ending::Reached)) {
            return (ending, self.found(&case.setup, outcome));
        }
        let hopeful = walk.hopeful();
        let trapped = walk.visited.iter().position(|&place| !hopeful[place]).map(|at| {
            let steps = self.steps[..case.steps.len() + at].to_vec();
            let failure = walk.failure(self.game, walk.visited[at]);
            (Case { signature: Some(failure.signature()), ..Case::new(case.setup.clone(), steps) }, failure)
        });
        let is_unlisted = walk.places.iter().any(|place| !place.is_complete);
        (if is_unlisted { Ending::Unlisted } else { Ending::UpToChance }, Ok(trapped))
    }
}

impl<P> Place<P> {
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

impl<'w, G: Game> Walk<'w, G> {
    fn new(beginning: &'w [Step<G::Play>], plays_left: usize, seed: u64) -> Self {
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

    fn arrive(&mut self, lead: &Lead<'_, G>) -> Result<usize, Stop> {
        let state = lead.ask(|leader| match leader.position() {
            Some(position) => format!("position {}", item_name(&to_json(&position))),
            None => item_name(&to_json(&leader.view())),
        })?;
        let here = *self
            .numbers
            .entry(BuildHasherDefault::<DefaultHasher>::default().hash_one(state))
            .or_insert(self.places.len());
        let is_complete = lead.listing == Listing::All;
        match self.places.get(here) {
            None => self.places.push(Place {
                exits: lead.plays.iter().map(|it| (it.clone(), Exit::Untried)).collect(),
                is_complete,
            }),
            Some(Place { exits, .. }) => {
                let is_as_before = exits.iter().map(|(play, _)| play).eq(lead.plays)
                    || exits.len() == lead.plays.len()
                        && exits.iter().all(|(play, _)| lead.plays.contains(play));
                if !is_as_before {
                    self.ending = Some(if is_complete { Ending::StateIsNotWhole } else { Ending::Unlisted });
                }
            }
        }
        if let Some(&before) = self.visited.last() {
            let (exit, now) = (
                &mut self.places[before].exits[self.taken].1,
                if lead.drew { Exit::ByChance } else { Exit::To(here) },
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
    fn hopeful(&self) -> Vec<bool> {
        let is_open =
            |it: &Place<_>| it.exits.is_empty() || !it.can_be_closed() || it.untried().next().is_some();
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
    fn failure(&self, game: &G, from: usize) -> Failure {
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
        let assumed =
            "this takes `position`, or else the view, for the whole state, and `drew` for all chance";
        Failure::new(Kind::CannotEnd, "no line of play from here ends the game")
            .detail(format!(
                "every line was followed; they keep to {states}, with the plays `{verbs}`\n{assumed}"
            ))
            .of_a_follow_up(game)
    }
}

impl<G: Game> Source<G> for Walk<'_, G> {
    fn next(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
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
            .plays
            .is_empty()
            .then_some(Ending::Reached)
            .or(self.ending)
            .or(is_out_of_plays.then_some(Ending::OutOfPlays));
        let Some(exit) = self.route.pop().filter(|_| self.ending.is_none()) else { return Ok(None) };
        (self.taken, self.plays_left) = (exit, self.plays_left - 1);
        Ok(Some((self.places[here].exits[exit].0.clone(), Claim::Legal)))
    }

    fn foreseen(&self) -> &[Step<G::Play>] {
        self.beginning
    }
}
