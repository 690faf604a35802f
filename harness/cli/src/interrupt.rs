//! Ctrl-C, and the signals that CI systems send.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use misplay::Monitor;

use crate::output::Output;

pub(crate) const STATUS: u8 = 130;
/// `timeout` signals a process and then its group. That is one request to stop, and not a second one.
const ECHO: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_millis(500);

static MONITOR: Monitor = Monitor::new();
static WINDS_DOWN: AtomicBool = AtomicBool::new(false);
static HAS_COME: AtomicBool = AtomicBool::new(false);

/// A signal ends misplay and its programs at once, unless a command has asked for the [`monitor`].
/// A command with a job to finish gives its `output`, to say there that it did not.
#[cfg(unix)]
pub(crate) fn install(output: Option<Output>) -> anyhow::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // `nohup` starts a run with hang-ups ignored, and a handler would undo that.
    let wanted = [SIGINT, SIGTERM].into_iter().chain(Some(SIGHUP).filter(|&signal| !is_ignored(signal)));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::spawn(move || signals.forever().for_each(|_| on_signal(output)));
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn install(output: Option<Output>) -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(move || on_signal(output))?)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe call says what a signal is set to")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: a zeroed `sigaction` is valid, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

fn on_signal(output: Option<Output>) {
    static FIRST: OnceLock<Instant> = OnceLock::new();
    HAS_COME.store(true, SeqCst);
    if !WINDS_DOWN.load(SeqCst) || FIRST.get_or_init(Instant::now).elapsed() > ECHO {
        // On a thread of its own, since a reader that has stalled must not keep misplay alive.
        let (said, is_said) = mpsc::channel();
        std::thread::spawn(move || {
            output.inspect(|output| output.give_up("interrupted: the run did not get to its end"));
            said.send(())
        });
        let _ = is_said.recv_timeout(PATIENCE);
        misplay::protocol::kill_all_and_exit(STATUS.into());
    }
    MONITOR.stop();
}

/// From here on, the first signal only stops this monitor, so that the command can report what it has.
pub(crate) fn monitor() -> &'static Monitor {
    WINDS_DOWN.store(true, SeqCst);
    &MONITOR
}

/// Whether any signal has asked the command to stop.
pub(crate) fn has_come() -> bool {
    HAS_COME.load(SeqCst)
}
