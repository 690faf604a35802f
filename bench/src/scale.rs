//! The command's time and peak memory as one part of its input grows tenfold, and tenfold again.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use domination_model::{Card, Players, Seat, Setup, Verb};
use misplay::arbitrary::Unstructured;
use misplay::{Case, Rules, Step};

use crate::cases::{PLAY_BYTES, SOUND, model_of};
use crate::markdown::{figure, table, time};
use crate::report::{Ratio, Section};
use crate::stats::best_rates;
use crate::{Options, tools};

/// None of these gains or trashes, so a long game keeps its number of cards.
const KINDS: [Card; 8] = {
    use Card::*;
    [Village, Smithy, Militia, Moat, Cellar, Market, Copper, Estate]
};

/// Writes an input of some size into a folder, and gives the arguments that run it.
type Input = fn(&Path, usize) -> Result<Vec<OsString>>;

const INPUTS: [(&str, usize, Input); 5] = [
    ("cards in a case", 300, |folder, cards| replay(folder, 1, cards, 200)),
    ("plays in a case", 1000, |folder, plays| replay(folder, 1, 40, plays)),
    ("corpus files", 100, |folder, files| replay(folder, files, 20, 10)),
    ("cases in a search", 2000, |_, cases| {
        Ok(format!("check --seed 1 --jobs 1 --cases {cases}").split(' ').map(Into::into).collect())
    }),
    ("squares in a view", 10, |_, squares| {
        let python = tools::python()?;
        let engine =
            shlex::try_join([&python.to_string_lossy(), "bench/python/wide.py", &squares.to_string()])?;
        Ok(["check", "--seed=1", "--jobs=1", "--plays=100000", "--engine", &engine].map(Into::into).into())
    }),
];

pub(crate) fn measure(options: &Options) -> Result<Section> {
    let misplay = tools::misplay()?;
    let (mut rows, mut ratios) = (Vec::new(), Vec::new());
    for (name, usual, input) in INPUTS {
        let mut costs = Vec::new();
        for size in [usual, usual * 10, usual * 100].into_iter().take(options.size(3, 2)) {
            let folder = tempfile::tempdir()?;
            let cost @ [seconds, bytes] = cost(&misplay, &input(folder.path(), size)?, options.size(3, 1))?;
            let count = format!("{} {name}", figure(size as f64));
            rows.push(vec![count, time(seconds), format!("{} MB", figure(bytes / 1e6))]);
            costs.push(cost);
        }
        for (at, what) in ["time", "memory"].into_iter().enumerate() {
            let (measure, against) =
                (format!("{what} for ten times as many"), format!("{} {name}", figure(usual as f64)));
            ratios.push(Ratio::new(measure, against, costs[1][at] / costs[0][at]));
        }
    }
    Ok(Section { text: table(&["input", "time", "peak memory"], rows), ratios })
}

/// Seconds and bytes.
fn cost(misplay: &Path, arguments: &[OsString], rounds: usize) -> Result<[f64; 2]> {
    let mut runs_a_second = || Ok(tools::timed(tools::command(misplay, "").args(arguments))?.recip());
    let [runs_a_second] = best_rates(rounds, [&mut runs_a_second])?;
    // A child's peak starts at its parent's size, so the parent must be as small as GNU time is.
    let log = tools::run(tools::command("time", "--format %M").arg(misplay).args(arguments))?.stderr;
    let kibibytes: Option<f64> = String::from_utf8(log)?.lines().last().and_then(|line| line.parse().ok());
    Ok([runs_a_second.recip(), kibibytes.context("GNU time printed no size")? * 1024.0])
}

fn replay(folder: &Path, files: usize, cards: usize, plays: usize) -> Result<Vec<OsString>> {
    for number in 0..files {
        let case = steady_game(number as u64, cards, plays)?;
        fs::write(folder.join(format!("{number}.toml")), case.to_toml(&SOUND)?)?;
    }
    Ok(vec!["replay".into(), folder.into()])
}

/// Two players who buy nothing, with a third of their cards in each of hand, deck and discard pile.
fn steady_game(seed: u64, cards: usize, plays: usize) -> Result<Case<misplay_domination::Domination>> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut seat = || {
        let mut seat = Seat::default();
        for zone in [&mut seat.hand, &mut seat.deck, &mut seat.discard] {
            zone.extend((0..cards / 6).map(|_| KINDS[random.usize(..KINDS.len())]));
        }
        seat
    };
    let setup = Setup::new(Players::Seats(vec![seat(), seat()]));
    let (mut model, mut steps, mut legal) = (model_of(&setup), Vec::new(), Vec::new());
    for _ in 0..plays {
        let mut bytes = [0; PLAY_BYTES];
        random.fill(&mut bytes);
        legal.clear();
        model.plays(&mut legal);
        let mut play = model.choose(&legal, &mut Unstructured::new(&bytes))?;
        if matches!(play.verb, Verb::Buy(_)) {
            play.verb = Verb::End;
        }
        ensure!(model.play(&play).is_ok(), "the model refuses its own `{play}`");
        steps.push(Step::legal(play));
    }
    Ok(Case::new(setup, steps))
}
