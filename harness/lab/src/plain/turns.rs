//! How a program with no lab shows whose turn it is, and how many seats it has. Both are learnt from a few random games.

use std::collections::BTreeMap;

use itertools::Itertools;
use misplay::Stop;
use misplay::protocol::{Course, Outside, Turn};
use serde_json::Value;

use crate::winners::Told;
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
    /// Whether the sights or the movers gave the number of seats. If not, any winner may be a seat.
    are_seats_told: bool,
    has_an_unseated_winner: bool,
}

/// One decision of a trial game.
struct Decision {
    to_act: Option<usize>,
    /// The seats of its plays, if each has one.
    in_plays: Option<Vec<usize>>,
    in_view: BTreeMap<String, usize>,
}

#[derive(Default)]
struct Game {
    decisions: Vec<Decision>,
    winners: Vec<usize>,
}

#[derive(Default)]
struct Trials {
    games: Vec<Game>,
    /// The most that any moment had.
    sights: usize,
}

impl Turns {
    pub(super) fn learn(game: &Outside, bots: usize) -> Self {
        let trials = Trials::play(game);
        let mover = trials.mover();
        let movers = trials.decisions().filter_map(|decision| {
            decision.to_act.or_else(|| match &mover {
                Mover::InPlays => decision.in_plays.iter().flatten().copied().max(),
                Mover::InView(key) => decision.in_view.get(key).copied(),
                _ => None,
            })
        });
        let (told, by_winners) = (seats_for(movers).max(trials.sights), seats_for(trials.winners()));
        let are_seats_told = trials.sights > 0 || told > 0 && !matches!(mover, Mover::Untold);
        // Winners 1 and 2 are more likely two seats counted from 1 than three of which the first never wins.
        let may_count_from_1 = by_winners > told.max(bots).max(2) && !trials.winners().contains(&0);
        let seats = match (are_seats_told, may_count_from_1) {
            (true, _) => told,
            (false, true) => by_winners - 1,
            // If only seat 0 ever wins, nothing shows the others, so each bot that was named gets a seat.
            (false, false) => told.max(by_winners).max(bots),
        };
        Self {
            mover,
            seats: seats.min(Experiment::MOST_BOTS),
            has_sights: trials.sights > 0,
            are_seats_told,
            has_an_unseated_winner: by_winners > seats,
        }
    }

    /// All that was inferred, since a wrong guess gives tables that look right.
    pub(super) fn note(&self) -> Option<String> {
        let of_movers = match &self.mover {
            Mover::ToAct => None,
            Mover::Untold if self.seats == 1 => None,
            Mover::InPlays => Some("each play is taken to name the seat that makes it".into()),
            Mover::InView(key) => Some(format!("the view's `{key}` is taken for the seat that is to play")),
            Mover::Untold => Some(
                "nothing says whose turn it is, so the seats are taken to make one play each in turn, from seat 0".into(),
            ),
        };
        let seats = if self.seats == 1 { "1 seat".into() } else { format!("{} seats", self.seats) };
        let of_seats = (!self.has_sights).then(|| format!("the game is taken to have {seats}"));
        let remedy = match (&self.mover, self.has_sights) {
            (Mover::ToAct, _) => "`knows` with an entry for each seat",
            (_, true) => "`to_act`",
            (_, false) => "`to_act`, and `knows` with an entry for each seat",
        };
        let guesses = of_movers.into_iter().chain(of_seats).reduce(|a, b| format!("{a}, and {b}"));
        guesses.map(|it| format!("{it}. If that is wrong, give the adapter {remedy}"))
    }

    /// The winners in the last `view` of a game.
    pub(super) fn winners(&self, view: &Value) -> Result<Vec<usize>, Told> {
        let winners = winners::read(&view["winners"])?;
        let is_unseated = self.are_seats_told && winners.iter().any(|&seat| seat >= self.seats);
        if is_unseated || self.has_an_unseated_winner { Err(Told::Unseated) } else { Ok(winners) }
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
            let mut trial = Game::default();
            let course = Course { setup, plays: &[], onward: None, is_checked: false };
            let (made, outcome) = game.play_guided(course, &mut |turn, made| {
                let (mut plays, odds) = (turn.plays()?, turn.odds()?);
                trials.sights = trials.sights.max(turn.sights()?.len());
                if plays.is_empty() {
                    trial.winners = winners::read(&turn.view()?["winners"]).unwrap_or_default();
                }
                if plays.is_empty() || made == plays_left {
                    return Ok(None);
                }
                if odds.is_none() {
                    let seats = plays.iter().map(|play| game.describe(play).seat).dedup();
                    let in_view = turn.likely_movers()?.into_iter().collect();
                    trial.decisions.push(Decision {
                        to_act: turn.to_act()?,
                        in_plays: seats.collect(),
                        in_view,
                    });
                }
                Ok(Some(plays.swap_remove(dice.pick(plays.len(), odds.as_deref()))))
            });
            trials.games.push(trial);
            plays_left -= made.len();
            if outcome.is_err() || plays_left == 0 {
                break;
            }
        }
        trials
    }

    fn decisions(&self) -> impl Iterator<Item = &Decision> {
        self.games.iter().flat_map(|game| &game.decisions)
    }

    fn winners(&self) -> impl Iterator<Item = usize> {
        self.games.iter().flat_map(|game| game.winners.iter().copied())
    }

    fn mover(&self) -> Mover {
        let untold = || self.decisions().filter(|decision| decision.to_act.is_none());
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

    /// A `turn` that never goes down counts turns or rounds if it stays at 0, passes the last seat, or has not
    /// got to the winner by the end of a game.
    fn holds_the_mover(&self, key: &str) -> bool {
        let of_a_game = |game: &Game| game.decisions.iter().map(|it| it.in_view.get(key).copied()).collect();
        let Some(games) = self.games.iter().map(of_a_game).collect::<Option<Vec<Vec<_>>>>() else {
            return false;
        };
        let all = games.iter().flatten().copied();
        let reached = seats_for(all.clone());
        let misses_a_winner = self.games.iter().zip(&games).any(|(game, movers)| {
            game.winners.iter().any(|winner| *winner < reached && !movers.contains(winner))
        });
        let passes_the_seats = reached > seats_for(self.winners()).max(self.sights).max(2);
        let is_a_count = games.iter().all(|game| game.is_sorted())
            && (reached == 1 || passes_the_seats || misses_a_winner);
        are_seats(all) && !is_a_count
    }
}

/// How many seats it takes to have all of these.
fn seats_for(seats: impl Iterator<Item = usize>) -> usize {
    seats.max().map_or(0, |last| last.saturating_add(1))
}

fn are_seats(numbers: impl Iterator<Item = usize>) -> bool {
    numbers.minmax().into_option().is_some_and(|(least, most)| least == 0 && most < Experiment::MOST_BOTS)
}
