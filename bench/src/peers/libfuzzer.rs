//! libFuzzer, on the `lockstep` target of fuzz/.
//!
//! The process also starts up, and shrinks what it finds. Neither should count, so its time is read from its
//! log: the number of inputs that it ran, at the pace that its progress lines show.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use misplay_domination::Fault;
use tempfile::TempDir;

use super::Find;
use crate::tools;

const CORPUS_FILES: usize = 256;
/// A position and a few dozen plays.
const CORPUS_FILE_BYTES: usize = 256;
pub(crate) const FLAGS: &str = "-len_control=0 -detect_leaks=0 -reload=0 -print_funcs=0 -print_final_stats=1";

/// As in fuzz/common.sh: without these, its bookkeeping takes longer than the cases do.
const FOR_SHORT_CASES: &str = "-entropic=0 -use_counters=0";

pub(crate) struct LibFuzzer {
    target: PathBuf,
    /// One starting corpus for each seed.
    corpora: TempDir,
    /// For a search that ends before its first progress line.
    first_pace: Duration,
}

#[derive(Default)]
struct Log {
    /// The time to an input, up to the last progress line.
    pace: Option<Duration>,
    inputs: u32,
    /// Whether lockstep failed, and saved a case.
    found: bool,
}

impl LibFuzzer {
    pub(crate) fn build() -> Result<Self> {
        let (target, corpora) = (fs::canonicalize(tools::fuzz_target()?)?, tempfile::tempdir()?);
        let fuzzer = Self { target, corpora, first_pace: Duration::ZERO };
        let logs = (1..=5).map(|seed| fuzzer.fuzz("", seed, "-runs=0")).collect::<Result<Vec<_>>>()?;
        let first_pace =
            logs.iter().filter_map(|log| log.pace).min().context("libFuzzer printed no progress")?;
        Ok(Self { first_pace, ..fuzzer })
    }

    /// `None` if the budget ran out first.
    pub(crate) fn hunt(&self, fault: Fault, seed: u64, budget: Duration) -> Result<Option<Find>> {
        let limit = format!("-max_total_time={}", budget.as_secs_f64().ceil());
        let log = self.fuzz(fault.name(), seed, &limit)?;
        let after = log.pace.unwrap_or(self.first_pace) * log.inputs;
        Ok((log.found && after <= budget).then_some(Find { after, shrunk_plays: None }))
    }

    fn fuzz(&self, fault: &str, seed: u64, limit: &str) -> Result<Log> {
        let folder = tempfile::tempdir()?;
        let (corpus, saved) = (self.corpora.path().join(seed.to_string()), folder.path().join("saved"));
        if !corpus.exists() {
            write_corpus(&corpus, seed, CORPUS_FILES, CORPUS_FILE_BYTES)?;
        }
        // New inputs go to the first folder named, so no search learns from another.
        let mut child =
            tools::command(&self.target, &format!("{FLAGS} {FOR_SHORT_CASES} -seed={seed} {limit} ."))
                .arg(corpus)
                .current_dir(&folder)
                .env("MISPLAY_FAULT", fault)
                .env("MISPLAY_SAVE", &saved)
                .env("RUST_BACKTRACE", "0")
                .stderr(Stdio::piped())
                .spawn()?;
        let (mut log, mut started, mut text) = (Log::default(), None, String::new());
        for line in BufReader::new(child.stderr.take().expect("it is piped")).split(b'\n') {
            let line = String::from_utf8_lossy(&line?).into_owned();
            if line.starts_with("INFO: seed corpus:") {
                started = Some(Instant::now());
            } else if let Some((started, inputs)) = started.zip(number_after("#", &line)) {
                log.pace = Some(started.elapsed() / inputs);
            } else if let Some(inputs) = number_after("stat::number_of_executed_units:", &line) {
                log.inputs = inputs;
            } else {
                text += &(line + "\n");
            }
        }
        let status = child.wait()?;
        log.found = saved.exists();
        ensure!(log.inputs > 0 && log.found != status.success(), "libFuzzer ended with {status}:\n{text}");
        Ok(log)
    }
}

/// From an empty corpus, libFuzzer spends its start on inputs too short to hold a position.
pub(crate) fn write_corpus(folder: &Path, seed: u64, files: usize, bytes: usize) -> Result<()> {
    fs::create_dir(folder)?;
    let mut random = fastrand::Rng::with_seed(seed);
    let mut bytes = vec![0; bytes];
    for number in 0..files {
        random.fill(&mut bytes);
        fs::write(folder.join(number.to_string()), &bytes)?;
    }
    Ok(())
}

fn number_after(prefix: &str, line: &str) -> Option<u32> {
    line.strip_prefix(prefix)?.split_whitespace().next()?.parse().ok()
}
