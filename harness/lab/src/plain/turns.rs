//! How a program with no lab shows whose turn it is, and how many seats it has. Both are learnt from a few random games.

use std::collections::BTreeMap;

use itertools::Itertools;
use misplay::Stop;
use misplay::protocol::{Course, Outside, Turn};

use crate::{Dice, Experiment, winners};

const TRIAL_GAMES: u32 = 24;
/// For all of them together.
const TRIAL_PLAYS: usize = 3_000;

/// Wherever a state has `to_act`, that comes first.
enum Mover {
    ToAct,
    /// Each play names its seat.
    InPlays,
    /// The view has it under this key.
    InView(String),
    /// Nothing tells, so the seats are taken to make one play each in turn.
    Untold,
}

pub(super) struct Turns {
    mover: Mover,
    pub(super) seats: usize,
    /// Whether the game says what each seat knows.
    pub(super) has_sights: bool,
}

/// One decision of a trial game.
struct Decision {
    to_act: Option<usize>,
    /// The seats of its plays, if each has one.
    in_plays: Option<Vec<usize>>,
    in_view: BTreeMap<String, usize>,
}

#[derive(Default)]
struct Trials {
    games: Vec<Vec<Decision>>,
    /// By the winners and the sights.
    seats: usize,
    has_sights: bool,
    has_a_game_without_a_winner: bool,
}

impl Turns {
    pub(super) fn learn(game: &Outside, bots: usize) -> Self {
        let trials = Trials::play(game);
        let mover = trials.mover();
        let movers = trials.games.iter().flatten().filter_map(|decision| {
            decision.to_act.or_else(|| match &mover {
                Mover::InPlays => decision.in_plays.iter().flatten().copied().max(),
                Mover::InView(key) => decision.in_view.get(key).copied(),
                _ => None,
            })
        });
        let seats = movers.map(|seat| seat.saturating_add(1)).fold(trials.seats, usize::max);
        // If seat 0 always wins, nothing shows the others. If it can lose with no winner, it plays alone.
        let is_alone = seats == 1 && (trials.has_a_game_without_a_winner || trials.has_sights);
        let is_sure = is_alone || seats > 1 && !matches!(mover, Mover::Untold);
        let seats = if is_sure { seats } else { seats.max(bots) };
        Self { mover, seats: seats.min(Experiment::MOST_BOTS), has_sights: trials.has_sights }
    }

    /// Whether it is only a guess who makes each play.
    pub(super) fn are_guessed(&self) -> bool {
        matches!(self.mover, Mover::Untold) && self.seats > 1
    }

    /// Who is to play after `made` plays. Where several seats have `plays`, only those of the first are left.
    pub(super) fn mover(
        &self,
        game: &Outside,
        turn: &Turn<'_, '_>,
        plays: &mut Vec<String>,
        made: usize,
    ) -> Result<usize, Stop> {
        let told = match (turn.to_act()?, &self.mover) {
            (None, Mover::InPlays) => {
                plays.first().and_then(|play| game.describe(play).seat).inspect(|&seat| {
                    plays.retain(|play| game.describe(play).seat.is_none_or(|its| its == seat));
                })
            }
            (None, Mover::InView(key)) => turn.view()?[key].as_u64().map(|seat| seat as usize),
            (to_act, _) => to_act,
        };
        Ok(told.unwrap_or(made) % self.seats)
    }
}

impl Trials {
    /// The first trouble ends them. The run itself will meet it, and tell it with its game.
    fn play(game: &Outside) -> Self {
        let (mut trials, mut dice, mut plays_left) = (Self::default(), Dice::new(0), TRIAL_PLAYS);
        for _ in 0..TRIAL_GAMES {
            let Ok(setup) = &game.opening(dice.seed()) else { break };
            let mut decisions = Vec::new();
            let course = Course { setup, plays: &[], onward: None, is_checked: false };
            let (made, outcome) = game.play_guided(course, &mut |turn, made| {
                let (mut plays, odds) = (turn.plays()?, turn.odds()?);
                trials.look(turn, plays.is_empty())?;
                if plays.is_empty() || made == plays_left {
                    return Ok(None);
                }
                if odds.is_none() {
                    let seats = plays.iter().map(|play| game.describe(play).seat).dedup();
                    let in_view = turn.likely_movers()?.into_iter().collect();
                    decisions.push(Decision { to_act: turn.to_act()?, in_plays: seats.collect(), in_view });
                }
                Ok(Some(plays.swap_remove(dice.pick(plays.len(), odds.as_deref()))))
            });
            trials.games.push(decisions);
            plays_left -= made.len();
            if outcome.is_err() || plays_left == 0 {
                break;
            }
        }
        trials
    }

    fn look(&mut self, turn: &Turn<'_, '_>, is_the_end: bool) -> Result<(), Stop> {
        let sights = turn.sights()?.len();
        (self.seats, self.has_sights) = (self.seats.max(sights), self.has_sights || sights > 0);
        if is_the_end {
            let winners = winners::read(&turn.view()?["winners"]).unwrap_or_default();
            self.has_a_game_without_a_winner |= winners.is_empty();
            self.seats = winners.iter().map(|seat| seat.saturating_add(1)).fold(self.seats, usize::max);
        }
        Ok(())
    }

    fn mover(&self) -> Mover {
        let untold = || self.games.iter().flatten().filter(|decision| decision.to_act.is_none());
        let Some(first) = untold().next() else { return Mover::ToAct };
        // In `3 spades` the number is no seat, so it is not enough that each play starts with one.
        let in_plays: Option<Vec<_>> = untold().map(|decision| decision.in_plays.as_deref()).collect();
        let in_plays = in_plays.filter(|all| are_seats(all.iter().copied().flatten().copied()));
        let is_one_at_a_time = in_plays.as_ref().is_some_and(|all| all.iter().all(|seats| seats.len() == 1));
        match first.in_view.keys().find(|key| self.holds_the_mover(key)) {
            Some(key) if !is_one_at_a_time => Mover::InView(key.clone()),
            _ if in_plays.is_some() => Mover::InPlays,
            _ => Mover::Untold,
        }
    }

    /// A `turn` that only ever goes up counts the turns.
    fn holds_the_mover(&self, key: &str) -> bool {
        let of_a_game = |game: &Vec<Decision>| game.iter().map(|it| it.in_view.get(key).copied()).collect();
        let Some(games) = self.games.iter().map(of_a_game).collect::<Option<Vec<Vec<_>>>>() else {
            return false;
        };
        let all = games.iter().flatten().copied();
        let is_a_count =
            games.iter().all(|game| game.is_sorted()) && all.clone().any(|seat| seat >= self.seats.max(2));
        are_seats(all) && !is_a_count
    }
}

fn are_seats(numbers: impl Iterator<Item = usize>) -> bool {
    numbers.minmax().into_option().is_some_and(|(least, most)| least == 0 && most < Experiment::MOST_BOTS)
}
