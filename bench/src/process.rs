//! Runs testers side by side, each on a core of its own, and reads their processor time.

use std::fs;
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result};
use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
use nix::time::clock_getcpuclockid;
use nix::unistd::Pid;

/// The unit of the times in `/proc/PID/stat`.
const TICK: Duration = Duration::from_millis(10);

/// Runs the jobs in order, on a thread for each core. All that a job starts stays on its core.
pub(crate) fn on_every_core<J: Sync, T: Send>(
    jobs: &[J],
    run: impl Fn(&J) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let (this_thread, waiting) = (Pid::from_raw(0), Mutex::new(jobs.iter().enumerate()));
    let allowed = sched_getaffinity(this_thread)?;
    let next = || waiting.lock().expect("no job runs under this lock").next();
    let work = |core| {
        let mut own = CpuSet::new();
        own.set(core)?;
        sched_setaffinity(this_thread, &own)?;
        std::iter::from_fn(next).map(|(at, job)| Ok((at, run(job)?))).collect::<Result<Vec<_>>>()
    };
    let done = std::thread::scope(|scope| {
        let cores = (0..CpuSet::count()).filter(|&core| allowed.is_set(core) == Ok(true));
        let threads: Vec<_> = cores.map(|core| scope.spawn(move || work(core))).collect();
        threads.into_iter().map(|thread| thread.join().expect("no job panics")).collect::<Result<Vec<_>>>()
    })?;
    let mut done: Vec<_> = done.into_iter().flatten().collect();
    done.sort_by_key(|(at, _)| *at);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}

/// So far, of a process that has not been waited for, and of all that it has started.
pub(crate) fn processor_time(pid: u32) -> Result<Duration> {
    let own = Duration::from(clock_getcpuclockid(Pid::from_raw(pid.cast_signed()))?.now()?);
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).context("processor times need Linux")?;
    let fields = stat.rsplit_once(')').context("the process has no name")?.1.split_whitespace();
    let ticks_of_the_ended = fields.skip(13).take(2).map(str::parse::<u32>).sum::<Result<u32, _>>()?;
    let mut time = own + TICK * ticks_of_the_ended;
    for thread in fs::read_dir(format!("/proc/{pid}/task"))? {
        let children = fs::read_to_string(thread?.path().join("children")).unwrap_or_default();
        // One may end meanwhile.
        time +=
            children.split_whitespace().filter_map(|child| processor_time(child.parse().ok()?).ok()).sum();
    }
    Ok(time)
}

/// What a command prints, and the processor time that it has taken by the end of that.
pub(crate) fn output_and_time(command: &mut Command) -> Result<(String, Duration)> {
    let mut child = command.stdout(std::process::Stdio::piped()).spawn()?;
    let output = std::io::read_to_string(child.stdout.take().expect("it is piped"))?;
    let (time, status) = (processor_time(child.id()), child.wait()?);
    anyhow::ensure!(status.success(), "{command:?} ended with {status}:\n{output}");
    Ok((output, time?))
}
