//! Names the machine that a run was made on.

use std::env::consts::{ARCH, OS};
use std::process::Command;

pub(crate) fn describe() -> String {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let processor = processor().unwrap_or_else(|| "unknown processor".into());
    let compiler = output_of("rustc", &["--version"]).unwrap_or_default();
    let compiler = compiler.split(" (").next().unwrap_or_default();
    format!("{processor}, {cores} cores, {OS} on {ARCH}, {compiler}")
}

fn processor() -> Option<String> {
    let Ok(info) = std::fs::read_to_string("/proc/cpuinfo") else {
        return output_of("sysctl", &["-n", "machdep.cpu.brand_string"]);
    };
    let (_, name) = info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?;
    Some(name.trim().to_owned())
}

fn output_of(program: &str, args: &[&str]) -> Option<String> {
    let output = Command::new(program).args(args).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
