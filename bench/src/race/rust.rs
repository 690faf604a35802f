//! The testers of engines in Rust. Each is a process of its own, so that it is timed as the others are.

use std::env;
use std::panic::{self, AssertUnwindSafe};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use misplay::Check;
use misplay_bench_subjects::{Aid, Unaided, raced};
use serde_json::json;

use super::{FOUND, Fault, Field, Heat, Tester, rust_peers};

/// What `misplay check` gives a failure of a program.
const TIME_TO_SHRINK: Duration = Duration::from_secs(20);

pub(crate) fn field() -> Result<Field> {
    let mut faults = Vec::new();
    for subject in raced() {
        let held_out = subject.faults.iter().filter(|(_, is_held_out)| *is_held_out);
        faults.extend(held_out.map(|(name, _)| Fault {
            game: subject.name.into(),
            name: (*name).into(),
            is_deep: subject.is_deep,
        }));
    }
    let in_this_program = |name: &'static str| {
        let command = move |Heat { fault, seed, seconds, .. }: &Heat<'_>| {
            let mut command = Command::new(env::current_exe()?);
            command.args(["--hunt", name, &fault.name, &seed.to_string(), &seconds.to_string()]);
            Ok(command)
        };
        Tester { name, is_a_peer: name != "misplay", command: Box::new(command) }
    };
    let names = ["misplay", "random loop", "proptest-state-machine"].into_iter();
    let mut testers: Vec<_> =
        names.chain(cfg!(feature = "hegel").then_some("Hegel")).map(in_this_program).collect();
    let fuzzer = rust_peers::build_the_fuzzer()?;
    let command = Box::new(move |heat: &Heat<'_>| rust_peers::fuzzer(&fuzzer, heat));
    testers.push(Tester { name: "libFuzzer", is_a_peer: true, command });
    Ok(Field { language: "Rust", faults, testers })
}

/// Searches for one fault, and tells of it as `misplay check --json` does.
pub(crate) fn hunt(tester: &str, fault: &str, seed: u64, seconds: f64) -> Result<()> {
    let (subjects, budget) = (raced(), Duration::from_secs_f64(seconds));
    let game = &Unaided::with_the_fault(&subjects, fault, Aid::Nothing).context("there is no such fault")?;
    let has_found = match tester {
        "misplay" => {
            let check = Check::new(game).seed(seed).time(budget).shrink_time(TIME_TO_SHRINK);
            let findings = check.news(|line| eprintln!("{line}")).run()?.findings;
            let plays = |it: &misplay::Finding<_>| json!({"plays": Vec::from_iter(it.case.steps.iter().map(|it| &it.play))});
            println!("{}", json!({"failures": Vec::from_iter(findings.iter().map(plays))}));
            return Ok(());
        }
        // Some faults are crashes.
        "random loop" => {
            panic::set_hook(Box::new(|_| ()));
            panic::catch_unwind(AssertUnwindSafe(|| rust_peers::random_loop(game, seed, budget)))
                .unwrap_or(true)
        }
        "proptest-state-machine" => rust_peers::proptest(game, seed, budget)?.is_some(),
        #[cfg(feature = "hegel")]
        "Hegel" => rust_peers::hegel(game, seed, budget)?.is_some(),
        _ => bail!("there is no tester `{tester}`"),
    };
    if has_found {
        eprintln!("{FOUND}");
    }
    Ok(())
}
