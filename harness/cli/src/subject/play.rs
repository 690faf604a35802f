//! The options of a search that mean the same in `check` and in `diff`.

use std::hash::{BuildHasher, RandomState};

use clap::{ValueEnum, value_parser};
use misplay::protocol::Outside;
use misplay::{Check, Start};

/// With its refused plays, a longer game might not fit in a case file.
const MOST_MAX_PLAYS: u64 = 49_000;

#[derive(clap::Args)]
pub(crate) struct PlayOptions {
    /// Seed the search. The same seed with the same --cases or --plays gives the same result [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop each game after this many legal plays [default: 2000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_MAX_PLAYS))]
    max_plays: Option<u64>,
    /// How many threads, and processes of each program, to use [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Where cases start
    #[arg(long, value_enum, ignore_case = true, default_value_t = Starts::Mixed)]
    start: Starts,
}

#[derive(Clone, Copy, ValueEnum)]
enum Starts {
    /// Whole games, and positions where the game offers them
    Mixed,
    /// Only positions that real play reaches
    Opening,
    /// Only mid-game positions
    Position,
}

impl PlayOptions {
    /// A random one is short enough to type, and exact in every language's JSON.
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }

    pub(crate) fn max_plays(&self) -> u64 {
        self.max_plays.unwrap_or(Check::<Outside>::DEFAULT_MAX_PLAYS)
    }

    pub(crate) fn apply<'g>(&self, check: Check<'g, Outside>, seed: u64) -> Check<'g, Outside> {
        let jobs =
            self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, Into::into), Into::into);
        let check = check.seed(seed).jobs(jobs).max_plays(self.max_plays());
        match self.start {
            Starts::Mixed => check,
            Starts::Opening => check.start(Start::Opening),
            Starts::Position => check.start(Start::Position),
        }
    }

    /// Those that the shards of one run must have in common.
    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        let start = self.start.to_possible_value().map(|start| format!("--start={}", start.get_name()));
        self.max_plays.map(|plays| format!("--max-plays={plays}")).into_iter().chain(start)
    }
}
