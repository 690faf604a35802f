//! Ctrl-C, and the signals that CI systems send.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use misplay::Monitor;

const INTERRUPTED: i32 = 130;

static MONITOR: Monitor = Monitor::new();
static WINDS_DOWN: AtomicBool = AtomicBool::new(false);

/// A signal ends misplay and its programs at once, unless a command has asked for the [`monitor`].
pub(crate) fn install() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| {
        if WINDS_DOWN.swap(false, SeqCst) {
            MONITOR.stop();
        } else {
            misplay::protocol::kill_all_and_exit(INTERRUPTED);
        }
    })?)
}

/// From here on, the first signal only stops this monitor, so that the command can report what it has.
pub(crate) fn monitor() -> &'static Monitor {
    WINDS_DOWN.store(true, SeqCst);
    &MONITOR
}
