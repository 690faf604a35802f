//! Rollouts that the programs play by themselves, and only sum up. A summary judges nothing: a rollout that it
//! doubts is played again in full.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Mutex;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Program;
use super::forms::Plays;
use super::pool::Wait;
use super::process::lock;
use crate::case::Step;
use crate::checks::unrepeatable;
use crate::error::Error;
use crate::executor::{Batch, Executor, Rollout, Trace};
use crate::failure::{Failure, Stop};
use crate::game::{DynGame, Play, Who};
use crate::json::plain;
use crate::text;

/// Summaries end once more than this many, and this share, were doubted in vain, as with partial views.
const MOST_DOUBTS: u64 = 3;
const SHARE_IN_DOUBT: f64 = 0.1;
const REPEATS_OF_STEADY_DIGESTS: u32 = 32;
/// A program shows that it is alive so many times within the limit for one reply, or the short one of a shrink.
const SIGNS_OF_LIFE: u32 = 4;
const MOST_SECONDS_TO_A_SIGN: f64 = 0.1;

/// How a game's summaries have fared.
#[derive(Default)]
pub(crate) struct Record {
    now: Mutex<Counts>,
    /// A search goes by these, so that its threads do not steer each other.
    before_the_round: Mutex<Counts>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    rollouts: u64,
    /// From the first doubt in vain on. Only those of careful summaries are counted.
    is_careful: bool,
    doubts_in_vain: u64,
}

impl Record {
    pub(crate) fn end_round(&self) {
        *lock(&self.before_the_round) = *lock(&self.now);
    }

    pub(crate) fn are_in_vain(&self) -> bool {
        lock(&self.now).are_in_vain()
    }

    fn count_in_vain(&self, was_quick: bool) {
        let mut counts = lock(&self.now);
        counts.is_careful = true;
        counts.doubts_in_vain += u64::from(!was_quick);
    }
}

impl Counts {
    fn are_in_vain(self) -> bool {
        self.doubts_in_vain > MOST_DOUBTS.max((SHARE_IN_DOUBT * self.rollouts as f64) as u64)
    }
}

/// With none of these, the programs cannot sum the batch up.
#[derive(Default)]
pub(crate) struct Summarized {
    /// The first of the batch.
    pub(crate) passed: Vec<Trace>,
    /// Of the next.
    pub(crate) doubt: Option<Doubt>,
    pub(crate) loss: Option<Loss>,
}

/// How a program failed somewhere in a batch, so that none of its summaries came.
pub(crate) struct Loss(Box<Failure>);

/// Why a summary does not show that its rollout passes.
pub(crate) struct Doubt {
    why: Why,
    was_quick: bool,
}

enum Why {
    /// With the program's reason.
    Stopped(String),
    /// The sides were compared in one process, or a rule's fields with the view.
    Unequal,
    Digests,
    /// A side declined the setup.
    Unsupported,
}

#[derive(Deserialize)]
struct Reply {
    /// `None` in a sign of life.
    games: Option<Vec<Summary>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Summary {
    /// If it generated that.
    setup: Option<Value>,
    /// Those that it chose.
    plays: Plays,
    /// For each goal and rule, the indices of its plays.
    reached: BTreeMap<String, Vec<usize>>,
    digest: Option<Value>,
    over: bool,
    stopped: Option<Value>,
    differ: bool,
    unsupported: Option<Value>,
}

impl Summary {
    fn doubt(&self) -> Option<Why> {
        match self {
            Self { unsupported: Some(_), .. } => Some(Why::Unsupported),
            Self { stopped: Some(why), .. } => Some(Why::Stopped(plain(why))),
            _ => self.differ.then_some(Why::Unequal),
        }
    }
}

pub(crate) fn summarize(executor: &mut Executor<'_>, batch: Batch<'_>) -> Result<Summarized, Error> {
    let Some(programs) = executor.game.programs.filter(|it| it.can_summarize()) else {
        return Ok(Summarized::default());
    };
    let Record { now, before_the_round } = &programs.summaries;
    let counts = *lock(if batch.is_a_search { before_the_round } else { now });
    if counts.are_in_vain() {
        return Ok(Summarized::default());
    }
    let summarized = sum_up(executor, batch, !counts.is_careful)?;
    lock(now).rollouts += summarized.passed.len() as u64;
    Ok(summarized)
}

impl Loss {
    /// Once all of the batch has passed in full. A hang may have been the machine's.
    pub(crate) fn settle(self, game: DynGame<'_>) -> Result<(), Stop> {
        game.programs.inspect(|programs| programs.summaries.count_in_vain(false));
        let when = "while this game was played in a batch of rollouts, which all pass one by one";
        if self.0.hangs { Ok(()) } else { Err(only(when, &self.0.summary)) }
    }
}

fn only(when: &str, what: &str) -> Stop {
    unrepeatable().detail(format!("{when}: {}", text::shorten(what.trim(), 4_000))).into()
}

impl Doubt {
    /// For the one rollout of `batch`, which has since passed in full.
    pub(crate) fn settle(self, executor: &mut Executor<'_>, batch: Batch<'_>) -> Result<(), Stop> {
        let (game, passes_now) = (executor.game, !sum_up(executor, batch, self.was_quick)?.passed.is_empty());
        let programs = game.programs.expect("only programs sum up");
        programs.summaries.count_in_vain(self.was_quick);
        // Views that agree may have two digests, in one run and not in the next.
        let differed = passes_now && programs.compares_exactly(game);
        let what = match self.why {
            Why::Stopped(why) if passes_now || !self.was_quick => why,
            Why::Stopped(_) => match sum_up(executor, batch, false)?.doubt {
                Some(Doubt { why: Why::Stopped(why), .. }) => why,
                _ => return Ok(()),
            },
            Why::Digests if differed && self.was_quick && !has_steady_digests(executor, batch)? => {
                return Ok(());
            }
            Why::Unequal | Why::Digests if differed => {
                "model and engine differed somewhere in this game".into()
            }
            _ => return Ok(()),
        };
        let when = if passes_now {
            "in one run only"
        } else {
            "only when the case is played as a rollout, which calls fewer callbacks; make sure that \
             only `play` changes the state"
        };
        Err(only(when, &what))
    }
}

/// A quick digest may depend on the order of keys, and so on where objects lie in memory.
fn has_steady_digests(executor: &mut Executor<'_>, batch: Batch<'_>) -> Result<bool, Error> {
    for _ in 0..REPEATS_OF_STEADY_DIGESTS {
        if sum_up(executor, batch, true)?.passed.is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A summary that `is_quick` may doubt more.
fn sum_up(executor: &mut Executor<'_>, batch: Batch<'_>, is_quick: bool) -> Result<Summarized, Error> {
    match lead_and_follow(executor, batch, is_quick) {
        Ok(summarized) => Ok(summarized),
        Err(Stop::Failed(failure)) => Ok(Summarized { loss: Some(Loss(failure)), ..Summarized::default() }),
        Err(Stop::Unsupported(_)) => Ok(Summarized::default()),
        Err(Stop::Unusable(error)) => Err(error),
    }
}

/// The leader plays by the weights, and the engine follows.
fn lead_and_follow(
    executor: &mut Executor<'_>,
    batch: Batch<'_>,
    is_quick: bool,
) -> Result<Summarized, Stop> {
    let game = executor.game;
    let (Some(leader), Some(engine)) = (game.program(game.leader()), game.program(Who::Engine)) else {
        return Ok(Summarized::default());
    };
    let have_lists = leader.handshake().all_plays && engine.handshake().all_plays || game.compares_samples();
    let compared = match (game.has_a_model, have_lists) {
        (false, _) => "nothing",
        (true, true) => "plays",
        (true, false) => "view",
    };
    let is_a_pair = is_quick && game.has_a_model && leader.pool.shares_processes_with(&engine.pool);
    let (first, side) = if is_a_pair { (engine, r#","side":"both""#) } else { (leader, leader.side_key()) };
    let keys = format!(r#","compare":"{compared}","quick":{is_quick}"#);
    let generates = leader.handshake().generate && !game.has_a_generator();
    let (mut rollouts, mut games) = (batch.rollouts.to_vec(), Vec::new());
    for rollout in &mut rollouts {
        if !generates {
            rollout.setup = rollout.setup(game)?;
        }
        games.extend(request_for(leader, rollout).filter(|_| generates || rollout.setup.is_some()));
    }
    let more = format!(r#"{keys}{side},"room":{},"policy":{}"#, batch.room, to_text(batch.weights));
    if games.len() < rollouts.len() {
        return Ok(Summarized::default());
    }
    let mut led = ask(executor, (first, leader), &games, &more, &mut rollouts)?;
    let mut why = led.last().and_then(Summary::doubt);
    led.truncate(led.len() - usize::from(why.is_some()));
    if game.has_a_model && !is_a_pair && !led.is_empty() {
        let games = rollouts[..led.len()]
            .iter()
            .zip(batch.rollouts)
            .map(|(played, asked)| request_with(engine, played, asked.passed()));
        let Some(games) = games.collect::<Option<Vec<_>>>() else { return Ok(Summarized::default()) };
        let followed = ask(executor, (engine, engine), &games, &keys, &mut rollouts)?;
        let agree = |(own, its): &(&Summary, &Summary)| its.digest.is_some() && its.digest == own.digest;
        let agreed = led.iter().zip(&followed).take_while(agree).count();
        if agreed < led.len() {
            why = followed.get(agreed).map(|its| its.doubt().unwrap_or(Why::Digests));
            led.truncate(agreed);
        }
        led.iter_mut().zip(followed).for_each(|(own, its)| own.reached.extend(its.reached));
    }
    let passed = rollouts.into_iter().zip(led).map(|(rollout, summary)| trace_of(executor, rollout, summary));
    let doubt = why.map(|why| Doubt { why, was_quick: is_quick });
    Ok(Summarized { passed: passed.collect(), doubt, loss: None })
}

fn to_text(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it serializes into memory")
}

fn request_for(leader: &Program, rollout: &Rollout) -> Option<String> {
    let mut request = request_with(leader, rollout, rollout.passed())?;
    request.pop();
    let (Rollout { seed, most, .. }, prefer) = (rollout, written(leader, rollout.prefer.iter())?);
    let _ = write!(request, r#","seed":{seed},"most":{most},"prefer":[{prefer}]}}"#);
    Some(request)
}

/// `None` until the program has shown how it writes such plays.
fn request_with(program: &Program, Rollout { setup, steps, .. }: &Rollout, passed: usize) -> Option<String> {
    let plays = written(program, steps.iter().map(|step| &step.play))?;
    let setup = setup.as_ref().map(|setup| format!(r#""setup":{},"#, setup.json())).unwrap_or_default();
    Some(format!(r#"{{{setup}"plays":[{plays}],"passed":{passed}}}"#))
}

fn written<'p>(program: &Program, plays: impl Iterator<Item = &'p Play>) -> Option<String> {
    let (mut all, mut text) = (String::new(), String::new());
    for play in plays {
        text.clear();
        let _ = write!(text, "{play}");
        program.is_settled(&text).then_some(())?;
        all.extend([if all.is_empty() { "" } else { "," }, &program.pool.forms.written(&text)]);
    }
    Some(all)
}

/// The setups and the plays that `leader` has chosen are added to `rollouts`.
fn ask(
    executor: &mut Executor<'_>,
    (program, leader): (&Program, &Program),
    games: &[String],
    more: &str,
    rollouts: &mut [Rollout],
) -> Result<Vec<Summary>, Stop> {
    let (game, pool) = (executor.game, &program.pool);
    let wait = Wait { time: program.timeout(game), patience: executor.host.patience };
    let interval = (wait.time / SIGNS_OF_LIFE).as_secs_f64().min(MOST_SECONDS_TO_A_SIGN);
    let request =
        format!(r#"{{"op":"summarize","interval":{}{more},"games":[{}]}}"#, json!(interval), games.join(","));
    let link = executor.host.link(program)?;
    let (_, history) = link.send(&request)?;
    let summaries = loop {
        let reply: Reply =
            pool.receive(&mut link.slot(), "summarize", wait, |it: &Reply| it.games.is_some())?;
        if let Some(summaries) = reply.games {
            break summaries;
        }
    };
    if summaries.len() > games.len() {
        return Err(pool.unusable("answered `summarize` with more `games` than it was given", ""));
    }
    for ((summary, rollout), request) in summaries.iter().zip(rollouts).zip(games) {
        take_in(game, leader, summary, rollout)
            .map_err(|flaw| pool.unusable(format_args!("answered `summarize` wrongly: {flaw}"), ""))?;
        if let Some(setup) = rollout.setup.as_ref().filter(|_| pool.who == Who::Engine) {
            history.begin(setup, request.len());
            rollout.steps.iter().for_each(|step| history.note(&step.play));
        }
    }
    Ok(summaries)
}

fn take_in(
    game: DynGame<'_>,
    leader: &Program,
    summary: &Summary,
    rollout: &mut Rollout,
) -> Result<(), String> {
    if rollout.setup.is_none() {
        let setup = summary.setup.as_ref().ok_or("a game that it generated has no `setup`")?;
        rollout.setup = Some(game.read_valid_setup(setup).map_err(|why| format!("a bad setup: {why}"))?);
    }
    leader.pool.forms.learn(&summary.plays)?;
    let chosen = game.native.parse_plays(&summary.plays.texts);
    let chosen = chosen.map_err(|(text, why)| format!("`{text}` is not a play: {why}"))?;
    rollout.steps.extend(chosen.iter().map(Step::legal));
    Ok(())
}

fn trace_of(executor: &mut Executor<'_>, rollout: Rollout, summary: Summary) -> Trace {
    let (game, reached) = (executor.game, &mut executor.reached);
    reached.marks.clear();
    for (name, steps) in &summary.reached {
        for &step in steps.iter().filter(|step| **step < rollout.steps.len()) {
            reached.step = step;
            reached.mark(name);
        }
    }
    reached.marks.sort_by_key(|mark| mark.step);
    executor.spent += rollout.steps.len();
    let guesses_over = game.program(game.leader()).is_some_and(|it| it.handshake().says("guesses_over"));
    Trace {
        steps: rollout.steps,
        marks: reached.marks.clone(),
        alone: !game.has_a_model,
        goes_on: Some(!summary.over),
        is_over: summary.over && !guesses_over,
        ..Trace::new(rollout.setup.expect("it was given or generated"))
    }
}
