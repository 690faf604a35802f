//! A child process and all that it starts, out of reach of the terminal's Ctrl-C.
//!
//! That would kill it in the middle of a case, and so invent a fault. The whole group is killed in the end, since
//! a command may be a wrapper around the real program.

use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::{env, io};

pub(super) use self::system::Group;
use super::Limits;
use super::pipes::{Listener, Streams};

const COVER_VARIABLE: &str = "MISPLAY_COVER";

type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

/// Without these, each process orders its sets and tables in a way of its own. The user's own values stay.
const HASH_SEEDS: [&str; 2] = ["PYTHONHASHSEED", "PERL_HASH_SEED"];

impl Group {
    /// `cover` has the paths of which it is to report the lines that it runs.
    pub(super) fn start(words: &[String], limits: &Limits, cover: &[String]) -> io::Result<(Self, Streams)> {
        let folder = limits.folder.as_deref().unwrap_or(".".as_ref());
        let mut command = Command::new(system::program(&words[0], &std::path::absolute(folder)?));
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (listener, is_unset) =
            (Listener::new()?, |name: &&str| env::var_os(name).is_none_or(|it| it.is_empty()));
        command
            .envs(listener.variables()?)
            .envs(HASH_SEEDS.into_iter().filter(is_unset).map(|name| (name, "0")));
        limits.apply_to(&mut command);
        match cover {
            [] => command.env_remove(COVER_VARIABLE),
            paths => command.env(COVER_VARIABLE, serde_json::json!(paths).to_string()),
        };
        let (child, (Some(stdin), Some(stdout), Some(stderr))) = Self::spawn(command)? else {
            unreachable!("all three were piped")
        };
        Ok((child, (stdin, stdout, stderr, listener)))
    }

    pub(super) fn status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::path::{Path, PathBuf};
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, kill_process_group};

    pub(crate) struct Group(pub(super) Child);

    /// Whether a relative path goes by the child's folder or by ours is left open by `Command`.
    pub(super) fn program(name: &str, folder: &Path) -> PathBuf {
        if name.contains('/') { folder.join(name) } else { name.into() }
    }

    impl Group {
        pub(super) fn spawn(mut command: Command) -> io::Result<(Self, super::Pipes)> {
            command.process_group(0);
            #[cfg(target_os = "linux")]
            #[expect(unsafe_code, reason = "only the kernel can end a child after we are killed outright")]
            // SAFETY: the closure makes one system call, and neither allocates nor takes a lock.
            unsafe {
                command
                    .pre_exec(|| Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?));
            }
            let mut child = command.spawn()?;
            let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
            Ok((Self(child), pipes))
        }

        pub(crate) fn kill(&mut self) {
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::path::{Path, PathBuf};
    use std::process::Command;

    use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

    /// Windows sends no Ctrl-C to such a group.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    pub(crate) struct Group(pub(super) Box<dyn ChildWrapper>);

    /// `Command` looks only for `.exe`, and `npx` is a `.cmd`.
    pub(super) fn program(name: &str, folder: &Path) -> PathBuf {
        which::which_in(name, std::env::var_os("PATH"), folder).unwrap_or_else(|_| name.into())
    }

    impl Group {
        pub(super) fn spawn(command: Command) -> io::Result<(Self, super::Pipes)> {
            let mut command = CommandWrap::from(command);
            command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(KillOnDrop).wrap(JobObject);
            let mut child = command.spawn()?;
            let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
            Ok((Self(child), pipes))
        }

        pub(crate) fn kill(&mut self) {
            let _ = self.0.kill();
        }
    }
}
