//! No child, and no child of a child, outlives misplay.
//!
//! Each mock holds a connection to the test, which only its death closes.

use std::io::Read;
use std::os::unix::net::{UnixListener, UnixStream};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::mock::mock;
use crate::support::{Run, Running, Sandbox, in_workspace, quoted, wait_for};

pub(crate) const SOCKET: &str = "alive.sock";

struct Family {
    sandbox: Sandbox,
    listener: UnixListener,
    members: Vec<UnixStream>,
    misplay: Running,
}

impl Family {
    fn start(command: &str, quirks: &str) -> Self {
        let sandbox = Sandbox::new();
        let listener = UnixListener::bind(sandbox.path(SOCKET)).unwrap();
        listener.set_nonblocking(true).unwrap();
        let misplay = sandbox.spawn(&format!("{command} --engine {}", mock(quirks)));
        Self { sandbox, listener, members: Vec::new(), misplay }
    }

    fn once_it_has(mut self, members: usize) -> Self {
        wait_for("the mocks to start", || {
            self.members.extend(self.listener.incoming().map_while(Result::ok));
            self.members.len() >= members
        });
        self
    }

    fn once_it_hangs(self) -> Self {
        wait_for("the mock to hang", || self.sandbox.path("hanging").exists());
        self
    }

    fn signal(mut self, signal: Signal) -> Self {
        kill_process(Pid::from_child(self.misplay.child()), signal).unwrap();
        self
    }

    #[track_caller]
    fn dies_out(mut self) -> Run {
        let run = self.misplay.finish();
        self.members.extend(self.listener.incoming().map_while(Result::ok));
        assert!(!self.members.is_empty(), "no mock started{run}");
        for mut member in self.members {
            member.set_nonblocking(false).unwrap();
            // Some systems refuse this once the other end has gone.
            let _ = member.set_read_timeout(Some(Duration::from_secs(30)));
            assert!(matches!(member.read(&mut [0]), Ok(0)), "a process outlived misplay{run}");
        }
        run
    }
}

fn replay() -> String {
    format!("replay {} --timeout 1000", quoted(in_workspace("corpus/moat-blocks-witch.toml")))
}

fn after_a_clean_run_with_a_process_for_each_job() {
    let family = Family::start("check --seed 1 --time 1000 --jobs 3", "family").once_it_has(6);
    let run = family.signal(Signal::INT).dies_out();
    // The signal may come before the first case has ended, and then there is only an error.
    let run = run.exits(130);
    assert!((run.stdout + &run.stderr).contains("interrupted"));
}

fn after_an_ordinary_end() {
    Family::start("check --seed 1 --cases 5", "family").dies_out().exits(0);
}

fn after_an_error() {
    Family::start("check --seed 1", "family babble=start").dies_out().exits(2);
}

fn after_the_engine_has_died_and_left_its_child() {
    Family::start(&replay(), "family exit=react").dies_out().exits(1);
}

fn after_a_signal_to_a_search() {
    // Under `nohup`, misplay would inherit an ignored SIGHUP and keep it so. It does not inherit a handler.
    signal_hook::flag::register(Signal::HUP.as_raw(), Default::default()).unwrap();
    for signal in [Signal::TERM, Signal::HUP] {
        let family = Family::start("check --seed 1 --time 1000 --jobs 2", "family").once_it_has(4);
        let run = family.signal(signal).dies_out();
        assert!(run.status != Some(0) && (run.stdout + &run.stderr).contains("interrupted"));
    }
}

fn after_a_signal_while_the_engine_hangs() {
    for signal in [Signal::INT, Signal::TERM] {
        let run = Family::start(&replay(), "family hang=react").once_it_hangs().signal(signal).dies_out();
        assert_eq!(run.exits(130).stdout, "", "killing the engine must not pass for its crash");
        Family::start("check --timeout 1000", "family hang=hello")
            .once_it_hangs()
            .signal(signal)
            .dies_out()
            .exits(130);
    }
}

fn after_misplay_is_killed_outright() {
    if cfg!(target_os = "linux") {
        Family::start(&replay(), "watched hang=react").once_it_hangs().signal(Signal::KILL).dies_out();
    }
}

crate::tests![
    after_a_clean_run_with_a_process_for_each_job,
    after_an_ordinary_end,
    after_an_error,
    after_the_engine_has_died_and_left_its_child,
    after_a_signal_to_a_search,
    after_a_signal_while_the_engine_hangs,
    after_misplay_is_killed_outright,
];
