//! Plays a second with no fault planted: misplay's search, the same cases with no checks, and a peer.

// The ceiling drives the bare engine, which the binding keeps to itself.
#[path = "../../harness/domination/src/translate.rs"]
#[expect(dead_code, reason = "only the way from the model to the engine is needed")]
mod translate;

use std::hint::black_box;

use anyhow::{Result, ensure};
use misplay::arbitrary::Unstructured;
use misplay::{Check, Rules, Start};
use nix::time::ClockId;

use crate::Options;
use crate::cases::{PLAY_BYTES, SETUP_BYTES, SOUND, draw_play, draw_setup, model_of};
use crate::markdown::{figure, table};
use crate::peers::state_machine::{self, Shape, Source};
use crate::report::{Ratio, Section};
use crate::stats::best_rates;

const CEILING: &str = "model and engine stepping with no comparison";
const PEER: &str = "proptest-state-machine on the same pair";

pub(crate) fn measure(options: &Options) -> Result<Section> {
    let cases = options.size(30_000, 3_000);
    // The others get cases as long as the search's are on average, since a setup costs as much as several plays.
    let plays = search(cases)?.div_ceil(cases.into()) as usize;
    let shape = Shape { source: Source::OurPositions, plays };
    let [ours, ceiling, peer] = best_rates(
        options.size(5, 1),
        [&mut || per_second(|| search(cases)), &mut || per_second(|| unchecked(cases, plays)), &mut || {
            per_second(|| state_machine::plays_in(&SOUND, shape, cases))
        }],
    )?;
    let rows = [("misplay's search", ours), (CEILING, ceiling), (PEER, peer)];
    let rows = rows.map(|(name, rate)| vec![name.to_owned(), figure(rate)]);
    let text = format!(
        "{}{} cases of about {plays} plays.\n",
        table(&["driver", "plays a second"], rows),
        figure(cases.into())
    );
    let ratios = vec![
        Ratio::new("lockstep plays a second", CEILING, ours / ceiling),
        Ratio::new("lockstep plays a second", PEER, ours / peer),
    ];
    Ok(Section { text, ratios })
}

fn search(cases: u32) -> Result<u64> {
    let report = Check::new(&*SOUND).seed(1).cases(cases.into()).run()?;
    ensure!(report.findings.is_empty(), "the engine fails with no fault planted:\n{:?}", report.findings);
    Ok(report.plays)
}

/// Draws cases and plays them on both sides: no view, no invariant, and no list of the engine's plays.
fn unchecked(cases: u32, plays: usize) -> Result<u64> {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut bytes, mut legal, mut played) = (vec![0; SETUP_BYTES + plays * PLAY_BYTES], Vec::new(), 0);
    for _ in 0..cases {
        random.fill(&mut bytes);
        let u = &mut Unstructured::new(&bytes);
        let setup = draw_setup(u, Start::Position);
        let mut engine = domination_engine::Game::new(&translate::engine_setup(&setup))?;
        let (mut model, mut has_moved) = (model_of(&setup), true);
        for _ in 0..plays {
            if has_moved {
                legal.clear();
                model.plays(&mut legal);
            }
            let play = draw_play(&model, &legal, u);
            has_moved = model.play(&play).is_ok();
            let _ = black_box(engine.play(&translate::engine_play(&play)));
            played += 1;
            if legal.is_empty() {
                break;
            }
        }
    }
    Ok(played)
}

/// By processor time, which other work on the machine disturbs least.
fn per_second(count: impl FnOnce() -> Result<u64>) -> Result<f64> {
    let now = || ClockId::CLOCK_PROCESS_CPUTIME_ID.now().map(std::time::Duration::from);
    let started = now()?;
    Ok(count()? as f64 / (now()? - started).as_secs_f64())
}
