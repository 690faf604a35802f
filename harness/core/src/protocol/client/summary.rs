//! A case that its programs answer with one line each, and no view.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Program;
use super::forms::Plays;
use crate::case::{Case, Move, Step};
use crate::error::Error;
use crate::executor::{Executor, Trace};
use crate::failure::Stop;
use crate::game::Who;
use crate::json::plain;
use crate::policy::Weights;

/// Why a summary does not show that its case passes.
pub(crate) enum Doubt {
    /// With the program's reason.
    Stopped(String),
    SidesDiffer,
    /// Nothing is known: a side declined the setup, or the whole game took longer than one reply may.
    Unsupported,
}

#[derive(Deserialize)]
struct Summary {
    /// Those that it chose.
    #[serde(default)]
    plays: Plays,
    /// For each rule, the indices of the plays that it applied to.
    #[serde(default)]
    applied: BTreeMap<String, Vec<usize>>,
    digest: Option<Value>,
    over: Option<bool>,
    stopped: Option<Value>,
    differ: Option<bool>,
    unsupported: Option<Value>,
}

/// The leader goes on from `beginning` by `policy`, and the engine follows.
pub(crate) fn summarize(
    executor: &mut Executor<'_>,
    beginning: &Case,
    policy: &Weights,
) -> Result<Result<Trace, Doubt>, Error> {
    let (game, mut trace) = (executor.game, Trace::new(beginning.setup.clone()));
    trace.steps.clone_from(&beginning.steps);
    let (Some(leader), Some(engine)) = (game.program(game.leader()), game.program(Who::Engine)) else {
        return Ok(Err(Doubt::Unsupported));
    };
    let have_lists = leader.handshake().all_plays && engine.handshake().all_plays || game.compares_samples();
    let compared = if !game.has_a_model {
        "nothing"
    } else if have_lists {
        "plays"
    } else {
        "view"
    };
    let mut ask = |program, trace: &mut Trace, more: &str| {
        ask(executor, program, trace, &format!(r#","summary":"{compared}"{more}"#))
    };
    let (policy, is_a_pair) = (
        format!(r#","policy":{}"#, json!(policy)),
        game.has_a_model && leader.pool.shares_processes_with(&engine.pool),
    );
    let led = if is_a_pair {
        ask(engine, &mut trace, &format!(r#"{policy},"side":"both""#))
    } else {
        ask(leader, &mut trace, &policy)
    }?;
    let mut led = match led {
        Ok(led) => led,
        Err(doubt) => return Ok(Err(doubt)),
    };
    if game.has_a_model && !is_a_pair {
        match ask(engine, &mut trace, "")? {
            Ok(followed) if followed.digest.is_some() && followed.digest == led.digest => {
                led.applied.extend(followed.applied)
            }
            other => return Ok(Err(other.err().unwrap_or(Doubt::SidesDiffer))),
        }
    }
    executor.spent += trace.steps.len();
    executor.reached.marks.clear();
    for (name, &step) in
        led.applied.iter().flat_map(|(name, steps)| steps.iter().map(move |step| (name, step)))
    {
        executor.reached.step = step;
        executor.reached.mark(name);
    }
    trace.marks.clone_from(&executor.reached.marks);
    trace.marks.sort_by_key(|mark| mark.step);
    let is_over = led.over == Some(true);
    Ok(Ok(Trace {
        alone: !game.has_a_model,
        goes_on: Some(!is_over),
        is_over: is_over && !leader.handshake().says("guesses_over"),
        ..trace
    }))
}

/// The plays that the program chooses are added to `trace`.
fn ask(
    executor: &mut Executor<'_>,
    program: &Program,
    trace: &mut Trace,
    more: &str,
) -> Result<Result<Summary, Doubt>, Error> {
    let (game, pool) = (executor.game, &program.pool);
    let (script, true) = program.sendable(&Vec::from_iter(trace.steps.iter().cloned().map(Move::Play)))
    else {
        return Ok(Err(Doubt::Unsupported));
    };
    let setup = trace.setup.json().to_string();
    let request = format!(
        r#"{{"op":"case","setup":{setup}{}{}{more}}}"#,
        program.side_key(),
        program.steps_key(&script)
    );
    let answer = executor.host.link(program).and_then(|link| {
        let (_, history) = link.send(&request)?;
        let summary: Summary =
            pool.receive(&mut link.slot(), "case", program.timeout(game).into(), |it: &Summary| {
                it.over.is_some()
            })?;
        let wrongly = |flaw: &str| pool.unusable(format_args!("answered `case` wrongly: {flaw}"), "");
        pool.forms.learn(&summary.plays).map_err(|flaw| wrongly(&flaw))?;
        let chosen = game
            .native
            .parse_plays(&summary.plays.texts)
            .map_err(|(text, why)| wrongly(&format!("`{text}` is not a play: {why}")))?;
        trace.steps.extend(chosen.iter().map(Step::legal));
        history.begin(&trace.setup, setup.len());
        trace.steps.iter().for_each(|step| history.note(&step.play));
        Ok(summary)
    });
    Ok(match answer {
        Err(Stop::Unusable(error)) => return Err(error),
        Err(Stop::Failed(failure)) if !failure.hangs => Err(Doubt::Stopped(failure.summary)),
        Err(_) | Ok(Summary { unsupported: Some(_), .. }) => Err(Doubt::Unsupported),
        Ok(Summary { stopped: Some(why), .. }) => Err(Doubt::Stopped(plain(&why))),
        Ok(Summary { differ: Some(true), .. }) => Err(Doubt::SidesDiffer),
        Ok(Summary { over: None, .. }) => {
            return Err(Error::new(pool.unusable("answered `case` wrongly: its summary has no `over`", "")));
        }
        Ok(summary) => Ok(summary),
    })
}
