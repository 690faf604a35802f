//! Runs the command of `build`.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, ensure};
use misplay::protocol::Limits;

use crate::interrupt;

const LINES_QUOTED: usize = 30;
const GLANCE: Duration = Duration::from_millis(5);

/// In the folder and with the variables that `limits` gives a program. Its output is shown only if it fails.
pub(crate) fn run(line: &str, limits: &Limits) -> anyhow::Result<()> {
    let (mut command, mut log) = (shell(line), tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
    limits.apply_to(&mut command);
    let mut child = command.spawn().with_context(|| format!("the build `{line}` cannot be started"))?;
    let status = loop {
        match child.try_wait()? {
            Some(status) => break status,
            None if interrupt::has_come() => child.kill()?,
            None => {}
        }
        std::thread::sleep(GLANCE);
    };
    let mut output = Vec::new();
    log.rewind().and_then(|()| log.read_to_end(&mut output))?;
    let output = String::from_utf8_lossy(&output);
    let quoted = output
        .lines()
        .skip(output.lines().count().saturating_sub(LINES_QUOTED))
        .map(|it| format!("\n  {it}"));
    ensure!(status.success(), "the build `{line}` failed ({status}){}", quoted.collect::<String>());
    Ok(())
}

#[cfg(not(windows))]
fn shell(line: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", line]);
    command
}

#[cfg(windows)]
fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/S /C \"{line}\""));
    command
}
