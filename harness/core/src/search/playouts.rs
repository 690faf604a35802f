//! Gives half of a timed run to playouts: random games that programs play by themselves.
//!
//! A game with cheap plays spends most of a case on round trips and JSON. A playout has neither, so it finds sooner what
//! needs only a great many plays. It judges nothing: one that went wrong is played again as a case.

use std::time::{Duration, Instant};

use arbitrary::Unstructured;

use super::Check;
use crate::error::Error;
use crate::failure::Stop;
use crate::game::{Case, Doubt, Game, Lehmer, PlayedOut, Playout, Start, Step};
use crate::json;
use crate::lockstep::{Claim, Depth, Halt, Lead, Next, Runner, Source, draw_setup, unrepeatable};
use crate::random::{Dice, hash};

/// So that playouts need not wait for a first case, which may be a long game.
const HEAD_START: Duration = Duration::from_millis(100);
/// Playouts grow from this length while they take less than this long, which keeps them well within `--timeout`.
const FIRST_LENGTH: usize = 16;
const QUICK: Duration = Duration::from_millis(50);
/// After this much time, they go on only if they make so many times the plays a second that cases do.
const TRIAL: Duration = Duration::from_secs(1);
const LEAST_GAIN: f64 = 2.0;
/// They also end once more than this many, and this share, went wrong, as with partial views or a known fault.
/// Each takes the place of a case, so they would crowd out the search.
const MOST_DOUBTS: u64 = 3;
const SHARE_IN_DOUBT: f64 = 0.1;

const ONCE: &str = "in one playout only";
const AS_A_PLAYOUT: &str = "only as a playout, which calls fewer callbacks than a case";

/// The part of a run that has playouts.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    seed: u64,
    start: Start,
    max_plays: usize,
    deadline: Instant,
}

/// Those of one worker.
#[derive(Default)]
pub(super) struct Playouts {
    began: Option<Instant>,
    time: Duration,
    games: u64,
    plays: u64,
    plays_of_cases: u64,
    length: usize,
    doubts: u64,
    have_ended: bool,
    doubted: Option<Doubted>,
    /// Since the last case.
    new_plays: u64,
}

/// The playout that is being played as a case.
struct Doubted {
    playout: Playout,
    plays: Option<Vec<String>>,
    doubt: Doubt,
    since: Instant,
}

impl Schedule {
    /// Their share goes by the clock, so a run that is to depend only on its seed and budget has none.
    pub(super) fn of<G: Game>(check: &Check<'_, G>) -> Option<Self> {
        let time = check.time.filter(|_| check.cases.is_none() && check.plays.is_none())?;
        let (seed, start) = (hash((check.seed, check.shard)), check.start.unwrap_or(Start::Opening));
        Some(Self {
            seed,
            start,
            max_plays: check.longest_case(),
            deadline: Instant::now().checked_add(time)?,
        })
    }
}

impl Playouts {
    /// Runs those that are due before the `ordinal`th case. The first that goes wrong is to take its place, and
    /// the runner is then left with nothing to halt it.
    pub(super) fn until_in_doubt<G: Game>(
        &mut self,
        runner: &mut Runner<'_, G>,
        schedule: Schedule,
        ordinal: u64,
    ) -> Result<Option<Case<G>>, Error> {
        let (game, dice) = (runner.game, &mut Dice::new(hash((schedule.seed, "playouts")), ordinal));
        let Some(programs) = game.hosting().playouts else { return Ok(None) };
        let began = *self.began.get_or_insert_with(Instant::now);
        while self.are_due(began.elapsed()) && Instant::now() < schedule.deadline && !runner.halt.is_due() {
            let started = Instant::now();
            let Some(setup) =
                draw_setup(game, &mut Unstructured::new(&dice.bytes::<2048>()), schedule.start)?
            else {
                break;
            };
            let playout = Playout {
                setup: json::to_value(&setup).unwrap_or_default(),
                dice: Lehmer::new(dice.number()),
                most_plays: self.length.max(FIRST_LENGTH).min(schedule.max_plays),
            };
            let PlayedOut { plays, doubt } = programs.play_out(&playout)?;
            self.count(plays.as_ref().map_or(0, Vec::len), playout.most_plays, started.elapsed());
            let Some(doubt) = doubt else { continue };
            // An interruption must not lose what has been seen.
            runner.halt = Halt::default();
            let since = Instant::now();
            let steps = match &plays {
                Some(plays) => plays.iter().map_while(|play| play.parse().ok()).map(Step::legal).collect(),
                None => retraced(
                    runner.aside(),
                    &setup,
                    Blindly { choices: playout.dice, length: playout.most_plays },
                )?,
            };
            self.doubted = Some(Doubted { playout, plays, doubt, since });
            return Ok(Some(Case::new(setup, steps)));
        }
        Ok(None)
    }

    /// Call it with the result of each case, which it may turn into a failure. Returns the plays made since the last.
    pub(super) fn after_a_case<G: Game>(
        &mut self,
        runner: &Runner<'_, G>,
        result: &mut Result<(), Stop>,
    ) -> Result<u64, Error> {
        match self.doubted.take().zip(runner.game.hosting().playouts) {
            None => self.plays_of_cases += runner.steps.len() as u64,
            Some((Doubted { playout, plays, doubt, since }, programs)) => {
                if result.is_ok() {
                    let again = programs.play_out(&playout)?;
                    let is_the_same =
                        again.plays.is_some_and(|its| its.starts_with(&plays.unwrap_or_default()));
                    let is_exact = runner.game.hosting().programs.is_some_and(|it| it.compares_exactly());
                    match (doubt, is_the_same && again.doubt.is_none()) {
                        (Doubt::Stopped(why), true) => *result = Err(failure(ONCE, &why)),
                        (Doubt::Stopped(why), false) => *result = Err(failure(AS_A_PLAYOUT, &why)),
                        (Doubt::TimedOut, true) => *result = Err(failure(ONCE, "a program hung")),
                        (Doubt::TimedOut, false) => self.have_ended = true,
                        // Otherwise views that agree may have two digests, in one run and not in the next.
                        (Doubt::DigestsDiffer, true) if is_exact => {
                            *result = Err(failure(ONCE, "model and engine differed somewhere in this game"));
                        }
                        (Doubt::DigestsDiffer, _) => {}
                    }
                }
                self.doubts += 1;
                self.have_ended |= self.doubts > MOST_DOUBTS.max((SHARE_IN_DOUBT * self.games as f64) as u64);
                self.time += since.elapsed();
            }
        }
        Ok(std::mem::take(&mut self.new_plays))
    }

    fn are_due(&self, elapsed: Duration) -> bool {
        let of_cases = elapsed.saturating_sub(self.time);
        let rate = |plays: u64, time: Duration| plays as f64 / time.as_secs_f64();
        let pay = self.time < TRIAL
            || rate(self.plays, self.time) > LEAST_GAIN * rate(self.plays_of_cases, of_cases);
        !self.have_ended && pay && self.time < of_cases + HEAD_START
    }

    fn count(&mut self, plays: usize, length: usize, time: Duration) {
        (self.games, self.plays, self.time) = (self.games + 1, self.plays + plays as u64, self.time + time);
        self.new_plays += plays as u64;
        if plays == length && time < QUICK {
            self.length = 2 * length;
        } else if time > 4 * QUICK {
            self.length = length / 2;
        }
    }
}

/// For a playout that went wrong, and then passed as a case.
fn failure(when: &str, what: &str) -> Stop {
    unrepeatable().detail(format!("{when}: {}", crate::text::shorten(what.trim(), 4_000))).into()
}

/// The plays of a leader that was lost, up to the one at which it is lost again.
fn retraced<G: Game>(
    mut runner: Runner<'_, G>,
    setup: &G::Setup,
    mut source: Blindly,
) -> Result<Vec<Step<G::Play>>, Error> {
    match runner.drive(setup, &mut source, Depth::Plan, &mut |_, _| Ok(())) {
        Err(Stop::Unusable(error)) => Err(error),
        _ => Ok(runner.steps),
    }
}

/// Chooses as the leader of a playout does.
struct Blindly {
    choices: Lehmer,
    length: usize,
}

impl<G: Game> Source<G> for Blindly {
    fn next(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        let weights = lead.ask(|leader| leader.weights(lead.plays))?.unwrap_or_default();
        let play = lead.plays.get(self.choices.choose(lead.plays.len(), &weights));
        Ok(play.filter(|_| so_far.len() < self.length).map(|play| (play.clone(), Claim::Legal)))
    }
}
