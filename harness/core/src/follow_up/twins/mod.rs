//! Makes up second games that some seat should not be able to tell from a case's own.
//!
//! The first game is recorded once. Each second game then *shadows* it, from an edited setup, from another setup that
//! starts alike for some seat, or with one other play by another seat. Most stop at once, where every seat can tell.

mod grafts;
mod items;
mod shadow;
mod swaps;

use std::cell::RefCell;

use arbitrary::Unstructured;
use rustc_hash::FxHashMap;
use serde_json::Value;

use self::shadow::{Forks, Probing, Shadow};
pub(crate) use self::swaps::transplant;
use crate::failure::{Kind, Stop, guard};
use crate::game::{Case, Game, Start, read_valid_setup};
use crate::json;
use crate::lockstep::{Depth, Fixed, Found, Owner, Runner, Sitting, Twins, draw_setup};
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
pub(crate) struct Lore<G: Game> {
    /// Setups, by a seat and what it knows as they start.
    starts: FxHashMap<u64, Vec<G::Setup>>,
    kept: usize,
    /// For each verb, how often another play was tried in its place, and how often some seat could not tell.
    hidden: FxHashMap<u64, (f64, f64)>,
}

/// What one case adds to that.
pub(crate) struct Sighting<G: Game> {
    /// Pairs of games that were twins for some seat, and those of them that had different setups.
    pub(crate) compared: u64,
    pub(crate) of_two_setups: u64,
    pub(crate) setups_vary: bool,
    starts: Vec<(Vec<u64>, G::Setup)>,
    forks: Vec<(u64, bool)>,
}

/// A second game to try.
struct Second<G: Game> {
    setup: G::Setup,
    forks: Forks<G::Play>,
    /// It may be no position of the game, so a failure of its own proves nothing.
    is_edited: bool,
}

impl<G: Game> Default for Lore<G> {
    fn default() -> Self {
        Self { starts: FxHashMap::default(), kept: 0, hidden: FxHashMap::default() }
    }
}

impl<G: Game> Default for Sighting<G> {
    fn default() -> Self {
        Self { compared: 0, of_two_setups: 0, setups_vary: false, starts: Vec::new(), forks: Vec::new() }
    }
}

impl<G: Game> Lore<G> {
    pub(crate) fn learn(&mut self, sighting: Sighting<G>) {
        for (verb, was_hidden) in sighting.forks {
            let (tries, hidden) = self.hidden.entry(verb).or_default();
            (*tries, *hidden) = (*tries + 1.0, *hidden + f64::from(u8::from(was_hidden)));
        }
        for (keys, setup) in sighting.starts {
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
        runner: &mut Runner<'_, G>,
        case: &Case<G>,
        may_edit: bool,
        dice: &mut Dice,
        sighting: &mut Sighting<G>,
    ) -> Found<G> {
        let mut others = Vec::new();
        for _ in 0..if may_edit { OTHER_SETUPS } else { 0 } {
            others.extend(draw_setup(
                runner.game,
                &mut Unstructured::new(&dice.bytes::<2048>()),
                Start::Opening,
            )?);
        }
        sighting.setups_vary = others.iter().any(|other| tree(other) != tree(&case.setup));
        // A position spells out the deal that a seed stands for.
        let spelt = (may_edit && dice.chance(0.5)).then(|| opening(runner, &case.setup)).flatten();
        let samples: Vec<_> = match spelt {
            Some(_) => others.iter().filter_map(|other| opening(runner, other)).map(|it| tree(&it)).collect(),
            None => others.iter().map(tree).collect(),
        };
        let setup = spelt.as_ref().unwrap_or(&case.setup);
        let own = tree(setup);
        let swaps =
            if may_edit { swaps::draw(&own, &samples, &case.plays(), SWAPS, dice) } else { Vec::new() };
        let words = swaps.iter().flat_map(|swap| swap.words.clone()).collect();

        let (game, first) = (runner.game, RefCell::new(Sitting::new(setup.clone())));
        let mut source = Probing::new(game, &case.steps, &first, words, dice);
        let outcome = runner
            .run_noting(setup, &mut source, &mut |pair, play| first.borrow_mut().note(game, pair, play));
        match outcome {
            Err(Stop::Unusable(error)) => return Err(error),
            // A position may lose the generator's state, and the case's plays then no longer fit.
            Err(Stop::Failed(failure))
                if spelt.is_some()
                    && !source.has_probed
                    && matches!(failure.kind, Kind::RefusedLegal | Kind::AcceptedIllegal) => {}
            Err(Stop::Failed(_)) if !(source.has_probed && source.may_be_malformed) => {
                return failed_again(runner, setup);
            }
            _ => {}
        }
        let first = first.into_inner();
        if first.moments.is_empty() {
            return Ok(None);
        }
        let grafts = grafts::draw(&own, &samples, GRAFTS, dice);
        let edited = swaps.into_iter().map(|swap| swap.setup).chain(grafts);
        let edited = edited.filter_map(|setup| guard("game", || read_valid_setup(game, &setup).ok()).ok()?);
        let mut seconds: Vec<_> =
            edited.map(|setup| Second { setup, forks: Vec::new(), is_edited: true }).collect();
        seconds.extend((0..FORKS).filter_map(|_| self.fork(game, &first, dice)));
        if may_edit && spelt.is_none() {
            let keys = starts_of(&first);
            let met: Vec<_> = keys.iter().filter_map(|key| self.starts.get(key)).flatten().collect();
            others
                .extend((0..MEETINGS.min(met.len())).filter_map(|_| dice.any(&met)).map(|it| (*it).clone()));
            others.retain(|other| tree(other) != own);
            seconds.extend(others.into_iter().map(|setup| Second {
                setup,
                forks: Vec::new(),
                is_edited: false,
            }));
            sighting.starts.push((keys, setup.clone()));
        }
        for second in seconds {
            if let found @ Some(_) = compare(runner, &first, second, dice, sighting)? {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// Another play at one decision, most likely of a verb whose plays have gone unseen before.
    fn fork(&self, game: &G, first: &Sitting<G>, dice: &mut Dice) -> Option<Second<G>> {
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
fn exchange<G: Game>(game: &G, first: &Sitting<G>, at: usize, dice: &mut Dice) -> Option<Forks<G::Play>> {
    let step = |at: usize| first.moments.get(at + 1)?.step.as_ref().filter(|(step, _)| !step.illegal);
    let as_made_at = |made: usize, at: usize| {
        let (wanted, (own, owner), before) =
            (game.describe(&step(made)?.0.play), step(at)?, &first.moments[at]);
        let fits = |play: &&G::Play| {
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

impl<G: Game> Runner<'_, G> {
    /// The leak, if any, between a case and a game from `setup` that keeps to its plays but for the `forks`.
    pub(crate) fn shadow(&mut self, case: &Case<G>, setup: G::Setup, forks: Forks<G::Play>) -> Found<G> {
        let (first, outcome) = self.sit(&case.setup, &mut Fixed(&case.steps));
        if outcome.is_err() {
            return self.check_twin(&beside_itself(case.clone()));
        }
        compare(
            self,
            &first,
            Second { setup, forks, is_edited: true },
            &mut Dice::new(0, 0),
            &mut Sighting::default(),
        )
    }
}

fn compare<G: Game>(
    runner: &mut Runner<'_, G>,
    first: &Sitting<G>,
    Second { setup, forks, is_edited }: Second<G>,
    dice: &mut Dice,
    sighting: &mut Sighting<G>,
) -> Found<G> {
    let (game, twins) = (runner.game, RefCell::new(Twins::new(runner.game, first, setup.clone())));
    let mut source = Shadow { game, first, twins: &twins, forks: &forks, dice };
    let outcome =
        runner.run_noting(&setup, &mut source, &mut |pair, play| twins.borrow_mut().note(pair, play));
    let twins = twins.borrow();
    sighting.compared += u64::from(twins.were_compared);
    match forks.first().and_then(|(at, _)| first.moments.get(at + 1)?.step.as_ref()) {
        Some((step, _)) => sighting.forks.push((verb(game, &step.play), twins.were_compared)),
        None => sighting.of_two_setups += u64::from(twins.were_compared),
    }
    if forks.is_empty() && !is_edited {
        sighting.starts.push((starts_of(&twins.second), setup));
    }
    Ok(runner.judge_twins(&twins, outcome)?.filter(|(_, failure)| !is_edited || failure.kind == Kind::Leak))
}

/// The first game has failed: by itself, by chance, or in `knows` or `shown`, which only twins ask for.
fn failed_again<G: Game>(runner: &mut Runner<'_, G>, setup: &G::Setup) -> Found<G> {
    let case = runner.case(setup);
    match runner.run(setup, &mut Fixed(&case.steps)) {
        Ok(()) => runner.check_twin(&beside_itself(case)),
        outcome => runner.found(setup, outcome),
    }
}

fn beside_itself<G: Game>(case: Case<G>) -> Case<G> {
    Case { twin: Some(Box::new((case.setup.clone(), case.steps.clone()))), ..case }
}

/// The leader's position before any play.
fn opening<G: Game>(runner: &mut Runner<'_, G>, setup: &G::Setup) -> Option<G::Setup> {
    let mut position = None;
    let _ = runner.drive(setup, &mut Fixed(&[]), Depth::Plan, &mut |pair, _| {
        pair.lead().ask(|leader| position = leader.position())
    });
    position.filter(|position| tree(position) != tree(setup))
}

fn starts_of<G: Game>(sitting: &Sitting<G>) -> Vec<u64> {
    let knows = sitting.moments.first().map_or(&[][..], |start| &start.knows);
    knows.iter().enumerate().map(|(seat, known)| hash((seat, known.digest()))).collect()
}

fn verb<G: Game>(game: &G, play: &G::Play) -> u64 {
    hash(game.describe(play).verb)
}

fn tree(setup: &impl serde::Serialize) -> Value {
    json::to_value(setup).unwrap_or_default()
}
