//! Measures misplay against its peers. `scripts/bench` builds and runs it, and bench/results.md gives the method.

mod cases;
mod events;
mod faults;
mod fuzzer;
mod hardware;
mod jobs;
mod lab;
mod lockstep;
mod markdown;
mod pair;
mod peers;
mod process;
mod protocol;
mod race;
mod report;
mod scale;
mod stats;
mod tools;
mod unaided;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum, value_parser};

use crate::race::Language;
use crate::report::Section;

/// Measures misplay against its peers, and prints the results as Markdown.
#[derive(Parser)]
#[command(bin_name = "scripts/bench")]
struct Options {
    /// What to measure [default: everything]
    #[arg(value_enum, ignore_case = true)]
    measures: Vec<Measure>,
    /// Prove that everything runs. The figures mean little
    #[arg(long)]
    quick: bool,
    /// Search for each fault with seeds 1 to N [default: 20 for `faults`, 10 for `peers`, 3 for `unaided` and `memory`, and otherwise 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    seeds: Option<u64>,
    /// Also put the tables in bench/results.md, and the races' pictures in bench/images
    #[arg(long, conflicts_with = "quick")]
    write: bool,
    /// Be one tester of the Rust race: TESTER FAULT SEED SECONDS
    #[arg(long, hide = true, num_args = 4)]
    hunt: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Measure {
    /// Time to a fault in Rust engines, against a random loop, proptest-state-machine, Hegel and libFuzzer
    Rust,
    /// Time to a fault in Python engines, against a random loop and Hypothesis's stateful testing
    Python,
    /// Time to a fault in Node engines, against a random loop and fast-check's commands
    Node,
    /// Plays a second through the protocol, against an adapter fed from a file
    Protocol,
    /// Plays a second with a model and an engine in Python or Node, against the same pair in a bare loop
    Pair,
    /// Lockstep plays a second, against no comparison and against proptest-state-machine
    Lockstep,
    /// Two jobs against one
    Jobs,
    /// Lab games a second, against pyminion
    Lab,
    /// Cases a second of the lockstep fuzz target, against `misplay check`
    Fuzzer,
    /// Faults found and plays after shrinking, in four games that offer only openings, a view and the legal plays
    Unaided,
    /// Faults of those games that a short run finds with the memory of a long one
    Memory,
    /// Plays to find each planted fault, and its size after shrinking
    Faults,
    /// Time to a fault and plays after shrinking in Domination, with its own generators, against the same peers as `rust`
    Peers,
    /// Time and memory with ten times the cards, plays, files or cases
    Scale,
    /// Instructions that display events cost
    Events,
}

impl Options {
    /// How much work to do: `full`, or `quick` under `--quick`.
    fn size<T>(&self, full: T, quick: T) -> T {
        if self.quick { quick } else { full }
    }
}

impl Measure {
    fn name(self) -> String {
        self.to_possible_value().expect("no measure is hidden").get_name().to_owned()
    }

    /// Each builds or installs what it needs before it starts a clock.
    fn run(self, options: &Options) -> Result<Section> {
        match self {
            Self::Faults => faults::measure(options),
            Self::Unaided => unaided::measure(options),
            Self::Memory => unaided::memory::measure(options),
            Self::Rust => race::measure(&race::rust::field()?, options),
            Self::Peers => peers::race::measure(options),
            Self::Python => race::measure(&Language::python()?.field()?, options),
            Self::Node => race::measure(&Language::node()?.field()?, options),
            Self::Pair => pair::measure(options),
            Self::Lockstep => lockstep::measure(options),
            Self::Fuzzer => fuzzer::measure(options),
            Self::Lab => lab::measure(options),
            Self::Jobs => jobs::measure(options),
            Self::Protocol => protocol::measure(options),
            Self::Scale => scale::measure(options),
            Self::Events => events::measure(options),
        }
    }
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    if let [tester, fault, seed, seconds] = &options.hunt[..] {
        return race::rust::hunt(tester, fault, seed.parse()?, seconds.parse()?).map(|()| ExitCode::SUCCESS);
    }
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
        .context("cannot enter the checkout")?;
    let measures = if options.measures.is_empty() { Measure::value_variants() } else { &options.measures };
    let (mut ratios, mut failed) = (Vec::new(), Vec::new());
    for measure in measures {
        let (name, started) = (measure.name(), Instant::now());
        eprintln!("measuring `{name}`");
        // One broken tool should not cost the rest of a long run.
        match measure.run(&options) {
            Ok(section) => {
                eprintln!("`{name}` took {:.0?}", started.elapsed());
                println!("## {name}\n\n{}", section.text);
                if options.write {
                    report::write_to_docs(&name, &section)?;
                }
                ratios.extend(section.ratios);
            }
            Err(error) => {
                eprintln!("error: `{name}`: {error:#}");
                failed.push(format!("`{name}`"));
            }
        }
    }
    let mut summary = report::table_of(&ratios);
    if !failed.is_empty() {
        summary += &format!("Not measured, after an error: {}.\n\n", failed.join(", "));
    }
    let heading = if ratios.is_empty() { "" } else { "## ratios\n\n" };
    println!("{heading}{summary}Measured on {}.", hardware::describe());
    Ok(if failed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
