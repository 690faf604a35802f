//! Makes up second games that some seat should not be able to tell from a case's own.
//!
//! The first game is recorded once. Each second game then *shadows* it, from an edited setup, from another setup that
//! starts alike for some seat, or with one other play by another seat. Most stop at once, where every seat can tell.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::seat_log::{Owner, SeatLog};
use super::shadow::{Forks, Probing, Shadow};
use super::twins::Twins;
use super::{grafts, swaps, twins};
use crate::case::Case;
use crate::checks::Found;
use crate::executor::{Executor, Fixed, Options};
use crate::failure::{Comparison, Kind, failure_of};
use crate::game::{DynGame, Play, Setup, Start};
use crate::random::{Dice, hash};

const SWAPS: usize = 3;
const GRAFTS: usize = 2;
const FORKS: usize = 2;
/// How far apart two plays may be for their seats to exchange them.
const EXCHANGE_WITHIN: usize = 12;
const OTHER_SETUPS: usize = 2;
const MEETINGS: usize = 2;
const SETUPS_FOR_ONE_START: usize = 4;
const MOST_SETUPS_KEPT: usize = 20_000;

/// What the earlier rounds of a search have learnt about a game's secrets.
#[derive(Default)]
pub(super) struct Hints {
    /// Setups, by a seat and what it knows as they start.
    starts: FxHashMap<u64, Vec<Setup>>,
    kept: usize,
    /// For each verb, how often another play was tried in its place, and how often some seat could not tell.
    hidden: FxHashMap<u64, (f64, f64)>,
}

/// What one case adds to that.
#[derive(Default)]
pub(super) struct Notes {
    /// Pairs of games that were twins for some seat, and those of them that had different setups.
    pub(super) compared: u64,
    pub(super) of_two_setups: u64,
    pub(super) setups_vary: bool,
    starts: Vec<(Vec<u64>, Setup)>,
    forks: Vec<(u64, bool)>,
}

/// A second game to try.
struct Second {
    setup: Setup,
    forks: Forks,
    /// It may be no position of the game, so a failure of its own proves nothing.
    is_edited: bool,
}

impl Hints {
    pub(super) fn learn(&mut self, notes: Notes) {
        for (verb, was_hidden) in notes.forks {
            let (tries, hidden) = self.hidden.entry(verb).or_default();
            (*tries, *hidden) = (*tries + 1.0, *hidden + f64::from(u8::from(was_hidden)));
        }
        for (keys, setup) in notes.starts {
            if self.kept >= MOST_SETUPS_KEPT {
                (self.starts, self.kept) = Default::default();
            }
            for key in keys {
                let alike = self.starts.entry(key).or_default();
                self.kept += 1 - alike.drain(..usize::from(alike.len() == SETUPS_FOR_ONE_START)).count();
                alike.push(setup.clone());
            }
        }
    }

    /// Compares a case that passed with a few second games.
    pub(super) fn look(
        &self,
        executor: &mut Executor<'_>,
        case: &Case,
        may_edit: bool,
        dice: &mut Dice,
        notes: &mut Notes,
    ) -> Found {
        let mut others = Vec::new();
        for _ in 0..if may_edit { OTHER_SETUPS } else { 0 } {
            others.extend(executor.game.roll_setup(dice, Start::Opening)?);
        }
        notes.setups_vary = others.iter().any(|other| other.json() != case.setup.json());
        // A position spells out the deal that a seed stands for.
        let spelt = (may_edit && dice.chance(0.5)).then(|| opening(executor, &case.setup)).flatten();
        let samples: Vec<_> = match spelt {
            Some(_) => {
                others.iter().filter_map(|other| opening(executor, other)).map(|it| it.json()).collect()
            }
            None => others.iter().map(Setup::json).collect(),
        };
        let setup = spelt.as_ref().unwrap_or(&case.setup);
        let own = setup.json();
        let swaps =
            if may_edit { swaps::draw(&own, &samples, &case.plays(), SWAPS, dice) } else { Vec::new() };
        let words = swaps.iter().flat_map(|swap| swap.words.clone()).collect();

        let (game, first) = (executor.game, RefCell::new(SeatLog::new(setup.clone())));
        let mut source = Probing::new(game, &case.steps, &first, words, dice);
        let trace = executor.execute(setup, &mut source, Options::default(), &mut |pair, steps| {
            first.borrow_mut().note(game, pair, steps)
        });
        match failure_of(trace.outcome.clone())? {
            // A position may lose the generator's state, and the case's plays then no longer fit.
            Some(failure) if spelt.is_some() && !source.has_probed && failure.is_a_wrong_answer() => {}
            Some(_) if !(source.has_probed && source.may_be_malformed) => {
                return failed_again(executor, trace.case());
            }
            _ => {}
        }
        let first = first.into_inner();
        if first.moments.is_empty() {
            return Ok(None);
        }
        let grafts = grafts::draw(&own, &samples, GRAFTS, dice);
        let edited = swaps.into_iter().map(|swap| swap.setup).chain(grafts);
        let edited = edited.filter_map(|setup| game.read_edited_setup(&setup));
        let mut seconds: Vec<_> =
            edited.map(|setup| Second { setup, forks: Vec::new(), is_edited: true }).collect();
        seconds.extend((0..FORKS).filter_map(|_| self.fork(game, &first, dice)));
        if may_edit && spelt.is_none() {
            let keys = starts_of(&first);
            let met: Vec<_> = keys.iter().filter_map(|key| self.starts.get(key)).flatten().collect();
            others
                .extend((0..MEETINGS.min(met.len())).filter_map(|_| dice.any(&met)).map(|it| (*it).clone()));
            others.retain(|other| other.json() != own);
            seconds.extend(others.into_iter().map(|setup| Second {
                setup,
                forks: Vec::new(),
                is_edited: false,
            }));
            notes.starts.push((keys, setup.clone()));
        }
        for second in seconds {
            if let found @ Some(_) = compare(executor, &first, second, dice, notes)? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Another play at one decision, most likely of a verb whose plays have gone unseen before.
    fn fork(&self, game: DynGame<'_>, first: &SeatLog, dice: &mut Dice) -> Option<Second> {
        let choices = first.moments.windows(2).enumerate().filter_map(|(at, pair)| {
            let (step, owner) = pair[1].step.as_ref().filter(|(step, _)| !step.illegal)?;
            (*owner != Owner::Unknown && pair[0].offered.len() > 1).then(|| (at, verb(game, &step.play)))
        });
        let choices: Vec<_> = choices.collect();
        let mut counts = FxHashMap::<u64, f64>::default();
        choices.iter().for_each(|(_, verb)| *counts.entry(*verb).or_default() += 1.0);
        let weights = choices.iter().map(|(_, verb)| {
            let (tries, hidden) = self.hidden.get(verb).copied().unwrap_or_default();
            (0.02 + (hidden + 1.0) / (tries + 1.0)) / counts[verb]
        });
        let (at, _) = choices[dice.weighted(weights)?];
        let ((step, owner), before) = (first.moments[at + 1].step.as_ref()?, &first.moments[at]);
        let others =
            before.offered.iter().filter(|play| **play != step.play && before.owner(game, play) == *owner);
        let other = (*dice.any(&others.collect::<Vec<_>>())?).clone();
        let forks = dice.chance(0.4).then(|| exchange(game, first, at, dice)).flatten();
        Some(Second {
            setup: first.setup.clone(),
            forks: forks.unwrap_or(vec![(at, other)]),
            is_edited: false,
        })
    }
}

/// Two seats make each other's plays, which leaves the count of a secret ballot as it is.
fn exchange(game: DynGame<'_>, first: &SeatLog, at: usize, dice: &mut Dice) -> Option<Forks> {
    let step = |at: usize| first.moments.get(at + 1)?.step.as_ref().filter(|(step, _)| !step.illegal);
    let as_made_at = |made: usize, at: usize| {
        let (wanted, (own, owner), before) =
            (game.describe(&step(made)?.0.play), step(at)?, &first.moments[at]);
        let fits = |play: &&Play| {
            let its = game.describe(play);
            (&its.verb, &its.arguments) == (&wanted.verb, &wanted.arguments)
                && before.owner(game, play) == *owner
        };
        Some((at, before.offered.iter().find(fits).filter(|play| **play != own.play)?.clone()))
    };
    let near = at.saturating_sub(EXCHANGE_WITHIN)..=at + EXCHANGE_WITHIN;
    let others = near.filter(|&other| step(other).zip(step(at)).is_some_and(|(its, ours)| its.1 != ours.1));
    let pairs = others.filter_map(|other| Some(vec![as_made_at(other, at)?, as_made_at(at, other)?]));
    dice.any(&pairs.collect::<Vec<_>>()).cloned()
}

/// The leak, if any, between a case and a game from `setup` that keeps to its plays but for the `forks`.
pub(super) fn shadow(executor: &mut Executor<'_>, case: &Case, setup: Setup, forks: Forks) -> Found {
    let (first, trace) = SeatLog::of(executor, &case.setup, &mut Fixed(&case.steps));
    if trace.outcome.is_err() {
        return twins::verify(executor, &case.clone().beside_itself(), &mut None);
    }
    compare(
        executor,
        &first,
        Second { setup, forks, is_edited: true },
        &mut Dice::new(0, 0),
        &mut Notes::default(),
    )
}

fn compare(
    executor: &mut Executor<'_>,
    first: &SeatLog,
    Second { setup, forks, is_edited }: Second,
    dice: &mut Dice,
    notes: &mut Notes,
) -> Found {
    let (game, twins) = (executor.game, RefCell::new(Twins::new(executor.game, first, setup.clone())));
    let mut source = Shadow { game, first, twins: &twins, forks: &forks, dice };
    let trace = executor.execute(&setup, &mut source, Options::default(), &mut |pair, steps| {
        twins.borrow_mut().note(pair, steps)
    });
    let twins = twins.borrow();
    notes.compared += u64::from(twins.were_compared);
    match forks.first().and_then(|(at, _)| first.moments.get(at + 1)?.step.as_ref()) {
        Some((step, _)) => notes.forks.push((verb(game, &step.play), twins.were_compared)),
        None => notes.of_two_setups += u64::from(twins.were_compared),
    }
    if forks.is_empty() && !is_edited {
        notes.starts.push((starts_of(&twins.second), setup));
    }
    Ok(twins.judge(executor, &trace)?.filter(|(_, failure)| !is_edited || failure.kind == Kind::Leak))
}

/// The first game has failed: by itself, by chance, or in `knows` or `shown`, which only twins ask for.
fn failed_again(executor: &mut Executor<'_>, case: Case) -> Found {
    let trace = executor.play(&case);
    if trace.outcome.is_ok() {
        twins::verify(executor, &case.beside_itself(), &mut None)
    } else {
        trace.found()
    }
}

/// The leader's position before any play.
fn opening(executor: &mut Executor<'_>, setup: &Setup) -> Option<Setup> {
    let mut position = None;
    executor.lead(setup, &mut Fixed(&[]), &mut |pair, _| pair.ask(|leader| position = leader.position()));
    position.filter(|position| position.json() != setup.json())
}

fn starts_of(log: &SeatLog) -> Vec<u64> {
    let knows = log.moments.first().map_or(&[][..], |start| &start.knows);
    knows.iter().enumerate().map(|(seat, known)| hash((seat, known.digest(Comparison::EXACT)))).collect()
}

fn verb(game: DynGame<'_>, play: &Play) -> u64 {
    hash(game.describe(play).verb)
}
