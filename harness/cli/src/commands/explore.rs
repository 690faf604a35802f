//! `misplay explore`: every line of play from a position.

use std::path::PathBuf;
use std::sync::Arc;

use misplay::protocol::Outside;
use misplay::{Case, Explore, Explored, Kind};
use serde_json::json;

use crate::output::{Output, counted};
use crate::subject::{Needs, Subject};
use crate::summary::{Entry, explain};
use crate::verdict::{Ending, Verdict};

/// Each state costs a replay for every play that is tried from it.
const USUAL_STATES_BY_REPLAY: usize = 2_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The case whose plays lead to the position
    case: PathBuf,
    /// Follow each line for at most this many plays
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Stop at about this many states. A run that reaches the default limit counts as unfinished [default: 200000; 2000 with --engine, --model or --no-model]
    #[arg(long, value_name = "N")]
    max_states: Option<usize>,
    /// Where to save the shortest failure
    #[arg(long, value_name = "DIR", default_value = misplay::FAILURES_FOLDER)]
    save: PathBuf,
    #[command(flatten)]
    pub(crate) subject: Subject,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    let needs = Needs { long_lists: true, ..Needs::default() };
    let game = &Arc::new(args.subject.open(needs)?);
    let case = Case::load(&**game, &args.case)?;
    // The search itself does not read the file's expectations.
    let replay = case.replay(game)?;
    if let Some(why) = replay.skipped {
        anyhow::bail!("{}: the setup is unsupported: {why}", args.case.display());
    }
    if let Some(failure) = replay.failure.filter(|failure| failure.kind == Kind::Expectation) {
        output.line(failure.explain(&case).after(replay.steps).coloured());
        let failures = [Entry::new(&failure, &case, replay.steps)];
        let document = json!({
            "states": 0, "complete": false, "met_depth": false, "met_cap": false, "failures": failures,
        });
        return Ok(Ending::failed().tell(
            output,
            "the case itself fails, so nothing was explored; fix that failure first",
            &document,
        ));
    }
    let explore = Explore::new(game.clone(), case).depth(args.depth.unwrap_or(usize::MAX));
    let mut explored = match args.subject.own_game(needs) {
        Some(own) => {
            own.explore(explore.most_states(args.max_states.unwrap_or(Explore::<Outside>::DEFAULT_STATES)))
        }
        None => explore.most_states(args.max_states.unwrap_or(USUAL_STATES_BY_REPLAY)).run_by_replay(),
    }?;
    let (never_compared, warnings) = (game.never_compared()?, game.warnings()?);
    if let Some(finding) = &mut explored.finding {
        let saved = finding.save(game, &args.save).map(drop);
        output.line(explain(finding, &args.subject).coloured());
        saved?;
    }
    output.warnings(&warnings);
    let failures: Vec<_> = explored.finding.iter().map(Entry::of).collect();
    let states = counted(explored.states as u64, "state");
    // Within a depth that was asked for, every line was still tried.
    let complete = failures.is_empty() && !explored.met_cap && !explored.sampled;
    let document = json!({
        "states": explored.states,
        "complete": complete,
        "met_depth": explored.met_depth,
        "met_cap": explored.met_cap,
        "never_compared": never_compared,
        "warnings": warnings,
        "failures": failures,
    });
    let untested = Vec::from_iter(untested(&explored, args).map(String::from));
    let ending = Ending { failed: !failures.is_empty(), untested: &untested, ..Ending::default() };
    Ok(ending.tell(output, format_args!("{states}; {}", extent(&explored)), &document))
}

/// A limit that the user set is part of what was asked for.
fn untested(explored: &Explored, args: &Args) -> Option<&'static str> {
    match explored {
        Explored { finding: Some(_), .. } => None,
        Explored { states: ..=1, .. } => {
            Some("no play led on from the end of the case; explore from a case whose game is not over")
        }
        Explored { sampled: true, .. } => {
            Some("a list of plays was not complete (`all_plays`); list every legal play, and set `all_plays`")
        }
        Explored { met_cap: true, .. } if args.max_states.is_none() => {
            Some("there are too many states to try every line; give --depth or --max-states")
        }
        _ => None,
    }
}

fn extent(explored: &Explored) -> &'static str {
    match explored {
        Explored { finding: Some(_), .. } => "no failure is shorter",
        Explored { met_cap: true, .. } => "not finished: the search met --max-states",
        Explored { sampled: true, .. } => "only the listed plays were tried",
        Explored { met_depth: true, .. } => "finished: every line was tried as far as --depth",
        _ => "finished: every line was tried to the end of the game",
    }
}
