//! The race to a fault in one language: misplay and its peers, on the held-out faults, by processor time.

mod language;
mod picture;
mod results;
pub(crate) mod rust;
mod rust_peers;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub(crate) use self::language::{Language, PROCESSES};
use self::results::Results;
use crate::Options;
use crate::process::{on_every_core, processor_time};
use crate::report::Section;

/// Every tester begins a line of its standard error so, the moment that it meets a failure.
const FOUND: &str = "found";

pub(crate) struct Field {
    language: &'static str,
    faults: Vec<Fault>,
    /// The first is misplay as the docs would have it used.
    testers: Vec<Tester>,
}

struct Fault {
    game: String,
    name: String,
    /// Whether it was written to take a random loop some seconds.
    is_deep: bool,
}

struct Tester {
    name: &'static str,
    is_a_peer: bool,
    #[expect(clippy::type_complexity, reason = "the signature is clearer in place than behind an alias")]
    command: Box<dyn Fn(&Heat<'_>) -> Result<Command> + Sync>,
}

/// One search for one fault.
struct Heat<'h> {
    fault: &'h Fault,
    seed: u64,
    seconds: f64,
    /// An empty one, for the tester's files.
    folder: &'h Path,
}

#[derive(Clone, Copy)]
struct Find {
    seconds: f64,
    /// The plays of the case as it was met and after shrinking, if it was left to shrink.
    plays: Option<[f64; 2]>,
}

pub(crate) fn measure(field: &Field, options: &Options) -> Result<Section> {
    let (seeds, budget) = (options.seeds.unwrap_or(1), options.size(60.0, 0.5));
    let faults = field.faults.iter().step_by(options.size(1, 7));
    let heats: Vec<_> = faults.flat_map(|fault| (1..=seeds).map(move |seed| (fault, seed))).collect();
    let jobs: Vec<_> =
        heats.iter().flat_map(|heat| (0..field.testers.len()).map(move |at| (*heat, at))).collect();
    let finds = on_every_core(&jobs, |&((fault, seed), at)| {
        let (tester, folder) = (&field.testers[at], tempfile::tempdir()?);
        let command = (tester.command)(&Heat { fault, seed, seconds: budget, folder: folder.path() })?;
        let find =
            run(command, at == 0 && fault.is_deep && !options.quick)?.filter(|it| it.seconds <= budget);
        eprintln!(
            "{}, seed {seed}, {}: {:?}",
            fault.name,
            tester.name,
            find.map(|it| (it.seconds, it.plays))
        );
        Ok(find)
    })?;
    let heats = heats.iter().map(|(fault, _)| fault.is_deep).zip(finds.chunks(field.testers.len())).collect();
    let results = Results { field, heats, budget };
    if options.write {
        picture::draw(&results, format!("bench/images/race-{}.svg", field.language.to_lowercase()).as_ref())?;
    }
    Ok(Section { text: results.text(seeds), ratios: results.ratios() })
}

/// `None` if the tester ends with no failure. One that finds it is ended there, unless it is to shrink it.
fn run(mut command: Command, shrinks: bool) -> Result<Option<Find>> {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (mut log, mut said) =
        (BufReader::new(child.stderr.take().expect("it is piped")).lines(), String::new());
    let Some(line) =
        log.by_ref().map_while(Result::ok).inspect(|line| said += line).find(|it| it.starts_with(FOUND))
    else {
        let status = child.wait()?;
        ensure!(status.success(), "{command:?} ended with {status}:\n{said}");
        return Ok(None);
    };
    let seconds = processor_time(child.id())?.as_secs_f64();
    if !shrinks {
        child.kill().and_then(|()| child.wait())?;
        return Ok(Some(Find { seconds, plays: None }));
    }
    let report: Value = serde_json::from_slice(&child.wait_with_output()?.stdout)?;
    let met = line
        .split("a case of ")
        .nth(1)
        .and_then(|rest| rest.split(' ').next()?.replace(',', "").parse().ok());
    let shrunk = report["failures"][0]["plays"].as_array().map(|plays| plays.len() as f64);
    let plays = met.zip(shrunk).with_context(|| format!("{command:?} told no length:\n{line}\n{report}"))?;
    Ok(Some(Find { seconds, plays: Some(plays.into()) }))
}
