//! Keeps a tester, and all that it starts, to one core.

use std::ffi::OsStr;
use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use crate::tools;

/// As [`tools::command`], on the first core that this process may use.
pub(super) fn pinned(program: impl AsRef<OsStr>, words: &str) -> Result<Command> {
    let status = fs::read_to_string("/proc/self/status").context("pinning to a core needs Linux")?;
    let core = first_core(&status).context("/proc/self/status lists no core")?;
    let mut command = tools::command("taskset", &format!("--cpu-list {core}"));
    command.arg(program).args(words.split_whitespace());
    Ok(command)
}

fn first_core(status: &str) -> Option<u32> {
    let list = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:"))?;
    list.trim().split(['-', ',']).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_core_need_not_be_core_zero() {
        assert_eq!(first_core("Cpus_allowed:\tbc00\nCpus_allowed_list:\t10-13,15\n"), Some(10));
        assert_eq!(first_core("Name:\tsh\n"), None);
    }
}
