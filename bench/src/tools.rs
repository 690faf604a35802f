//! Builds, installs and runs the programs that a measurement needs. Paths are relative to the checkout.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Where tools are installed. Git ignores it.
const TOOLS: &str = "bench/target/tools";
const REQUIREMENTS: [&str; 2] = ["examples/pyminion/requirements.txt", "bench/python/requirements.txt"];

/// `$MISPLAY`, or else a release build.
pub(crate) fn misplay() -> Result<PathBuf> {
    match env::var_os("MISPLAY") {
        Some(binary) => Ok(binary.into()),
        None => build(command("cargo", "build --release --package misplay-cli")),
    }
}

/// A Python that has the adapter library, pyminion and Hypothesis.
pub(crate) fn python() -> Result<PathBuf> {
    let venv = Path::new(TOOLS).join("venv");
    let python = venv.join("bin/python");
    let installed = venv.join("requirements.txt");
    let wanted = REQUIREMENTS.iter().map(fs::read_to_string).collect::<Result<String, _>>()?;
    if fs::read_to_string(&installed).ok().as_ref() != Some(&wanted) {
        run(command("python3", "-m venv").arg(&venv))?;
        let files = REQUIREMENTS.join(" -r ");
        run(&mut command(&python, &format!("-m pip install -r {files} -e harness/adapters/python")))?;
        fs::write(installed, wanted)?;
    }
    // As an install would, so that no tester's start-up includes compiling.
    run(&mut command(&python, "-m compileall -q harness/adapters/python/src bench/python"))?;
    Ok(python)
}

/// A Node that finds the adapter library and fast-check from bench/node.
pub(crate) fn node() -> Result<PathBuf> {
    run(Command::new("scripts/install").arg("node"))?;
    Ok("node".into())
}

/// The `lockstep` target of fuzz/, as fast as cargo-fuzz can make it: no sanitizer and no debug assertions.
pub(crate) fn fuzz_target() -> Result<PathBuf> {
    let mut cargo_fuzz = PathBuf::from("cargo-fuzz");
    if run(&mut command(&cargo_fuzz, "--version")).is_err() {
        run(&mut command(
            "cargo",
            &format!("install cargo-fuzz --version ^0.13 --locked --debug --root {TOOLS}"),
        ))?;
        cargo_fuzz = Path::new(TOOLS).join("bin/cargo-fuzz");
    }
    let host = stdout(&mut command("rustc", "--print host-tuple"))?;
    let (host, folder) = (host.trim(), format!("{TOOLS}/fuzz"));
    let args = format!(
        "build lockstep --release --sanitizer none --no-trace-compares --target {host} --target-dir {folder}"
    );
    run(&mut command(cargo_fuzz, &args))?;
    Ok(format!("{folder}/{host}/release/lockstep").into())
}

/// Runs a `cargo build` of one binary, and says where that is.
pub(crate) fn build(mut cargo: Command) -> Result<PathBuf> {
    let messages = stdout(cargo.arg("--message-format=json-render-diagnostics"))?;
    let executable = |line| Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into());
    messages.lines().rev().find_map(executable).with_context(|| format!("{cargo:?} built no binary"))
}

/// A command whose first arguments are `words`, split at spaces.
pub(crate) fn command(program: impl AsRef<OsStr>, words: &str) -> Command {
    let mut command = Command::new(program);
    command.args(words.split_whitespace());
    command
}

/// Runs a command that must succeed.
pub(crate) fn run(command: &mut Command) -> Result<Output> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start `{program}`; is it installed?"))?;
    let printed = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(output.status.success(), "{command:?} ended with {}:\n{}", output.status, printed.concat());
    Ok(output)
}

pub(crate) fn stdout(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(run(command)?.stdout)?)
}

/// The seconds that a command takes, from start to exit.
pub(crate) fn timed(command: &mut Command) -> Result<f64> {
    let started = Instant::now();
    run(command)?;
    Ok(started.elapsed().as_secs_f64())
}

pub(crate) fn json(command: &mut Command) -> Result<Value> {
    Ok(serde_json::from_str(&stdout(command)?)?)
}

/// A report's count under `key`, for each of its `seconds`.
pub(crate) fn rate(report: &Value, key: &str) -> Result<f64> {
    Ok(number(report, key)? / number(report, "seconds")?)
}

pub(crate) fn number(report: &Value, key: &str) -> Result<f64> {
    report[key].as_f64().with_context(|| format!("there is no number `{key}` in {report}"))
}
